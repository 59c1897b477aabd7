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

int main(int argc, char **argv) {
  enum { MOST_EVENTS = 4096 };
  static char *events[MOST_EVENTS];
  size_t count = 0, capacity = 0;
  FILE *file = fopen(argv[argc - 1], "r");
  while (count < MOST_EVENTS && getline(&events[count], &capacity, file) > 0) count++, capacity = 0;

  double best = 1e9;
  for (int pass = 0; pass < 500; pass++) {
    double start = now_us();
    for (size_t i = 0; i < count; i++) take(rh_guard_score_event(events[i], strlen(events[i])));
    double each = (now_us() - start) / count;
    if (each < best) best = each;
  }
  printf("%f 0", best);

  RhGuard *guard;
  RhGuardLedger *ledger, *other;
  take(rh_guard_new(NULL, 0, &guard));
  take(rh_guard_ledger_new(&ledger));
  for (size_t call = 1; call <= 1000000; call++) {
    take(rh_guard_score(guard, ledger, NULL, events[call % count], strlen(events[call % count])));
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
  return 0;
}
