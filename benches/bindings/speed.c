// run.sh says what this prints.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "rh_guard.h"

static double now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static void take(RhGuardResult result) {
  if (result.status != RH_GUARD_STATUS_OK) abort();
  rh_guard_result_free(result);
}

enum { MOST_EVENTS = 4096, BATCH = 32, PASSES = 100 };
static char *events[MOST_EVENTS];
static size_t lengths[MOST_EVENTS], count;

static void print_time(RhGuardResult (*score)(const char *, size_t)) {
  double best[MOST_EVENTS / BATCH] = {0}, total = 0;
  for (int pass = 0; pass < PASSES; pass++) {
    for (size_t first = 0; first < count; first += BATCH) {
      double start = now_us();
      for (size_t i = first; i < first + BATCH && i < count; i++) take(score(events[i], lengths[i]));
      double taken = now_us() - start;
      if (pass == 0 || taken < best[first / BATCH]) best[first / BATCH] = taken;
    }
  }
  for (size_t batch = 0; batch < MOST_EVENTS / BATCH; batch++) total += best[batch];
  printf(" %f", total / count);
}

static void print_memory(void) {
  RhGuard *guard;
  RhGuardLedger *ledger, *other;
  take(rh_guard_new(NULL, 0, &guard));
  take(rh_guard_ledger_new(&ledger));
  for (size_t call = 1; call <= 1000000; call++) {
    take(rh_guard_score(guard, ledger, NULL, events[call % count], lengths[call % count]));
    if (call % 10 == 0) {
      take(rh_guard_ledger_new(&other));
      rh_guard_ledger_free(other);
    }
    if (call == 200000 || call == 1000000) {
      struct rusage usage;
      getrusage(RUSAGE_SELF, &usage);
      printf(" %f", usage.ru_maxrss / 1024.0);
    }
  }
}

int main(int argc, char **argv) {
  FILE *file = argc == 3 ? fopen(argv[2], "r") : NULL;
  if (!file) abort();
  for (size_t capacity = 0; count < MOST_EVENTS && getline(&events[count], &capacity, file) > 0;
       capacity = 0) {
    lengths[count] = strcspn(events[count], "\n");
    count++;
  }
  if (strcmp(argv[1], "time") == 0) {
    print_time(rh_guard_score_event);
    print_time(rh_guard_score_event_packed);
  } else {
    print_memory();
  }
  puts("");
  return 0;
}
