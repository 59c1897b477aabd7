// Tests the C ABI, as C and as C++. Its argument is the conformance suite.

#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rh_guard.h"

#define TEXT(text) text, strlen(text)
#define EXPECT(call, status, part) expect(__LINE__, call, RH_GUARD_STATUS_##status, part)
#define REQUIRE(condition) require(__LINE__, condition, #condition)

static const char *const FORCE_PUSH = "{\"command\": \"git push --force origin main\"}";
static RhGuard *guard;

static void require(int line, int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "test.c:%d: %s\n", line, what);
  exit(1);
}

static void expect(int line, RhGuardResult result, RhGuardStatus status, const char *part) {
  require(line, result.status == status && strlen(result.text) == result.len, result.text);
  require(line, strstr(result.text, part) != NULL, result.text);
  rh_guard_result_free(result);
}

static void bad_input_is_an_error(void) {
  RhGuard *other = guard;
  RhGuardLedger *ledger;
  RhGuardWorkspace *workspace;
  EXPECT(rh_guard_score_event(NULL, 4), ARGUMENT, "`event` is NULL");
  EXPECT(rh_guard_score_event(FORCE_PUSH, (size_t)-1), ARGUMENT, "negative");
  EXPECT(rh_guard_score_event(NULL, 0), PAYLOAD, "empty");
  EXPECT(rh_guard_score_event(TEXT("\xff")), PAYLOAD, "UTF-8");
  EXPECT(rh_guard_score_event(FORCE_PUSH, 9), PAYLOAD, "JSON");
  EXPECT(rh_guard_score(NULL, NULL, NULL, TEXT(FORCE_PUSH)), ARGUMENT, "`guard` is NULL");
  EXPECT(rh_guard_hook(guard, NULL, NULL, TEXT("nobody"), NULL, 0, NULL, 0), ARGUMENT, "unknown host");
  EXPECT(rh_guard_hook(guard, NULL, NULL, TEXT("claude"), TEXT("Lunch"), NULL, 0), ARGUMENT, "Lunch");
  EXPECT(rh_guard_scan(NULL, NULL, 0), ARGUMENT, "`guard` is NULL");
  EXPECT(rh_guard_new(NULL, 0, NULL), ARGUMENT, "`out` is NULL");
  EXPECT(rh_guard_new(TEXT("\xff"), &other), ARGUMENT, "UTF-8");
  EXPECT(rh_guard_new(TEXT("\nmode = 'loud'"), &other), CONFIG, "line 2");
  REQUIRE(other == NULL);
  EXPECT(rh_guard_ledger_new(NULL), ARGUMENT, "`out` is NULL");
  EXPECT(rh_guard_ledger_restore(NULL, 0, &ledger), PAYLOAD, "");
  EXPECT(rh_guard_ledger_save(NULL), ARGUMENT, "`ledger` is NULL");
  EXPECT(rh_guard_ledger_set_goal(NULL, NULL, 0), ARGUMENT, "`ledger` is NULL");
  EXPECT(rh_guard_ledger_goal_status(NULL), ARGUMENT, "`ledger` is NULL");
  EXPECT(rh_guard_ledger_approve(NULL, NULL, 0), ARGUMENT, "`ledger` is NULL");
  EXPECT(rh_guard_workspace_new(7, TEXT("/"), &workspace), ARGUMENT, "7");
  EXPECT(rh_guard_workspace_new(RH_GUARD_WORKSPACE_MEMORY, TEXT("shop"), &workspace), ARGUMENT, "absolute");
  EXPECT(rh_guard_workspace_new(RH_GUARD_WORKSPACE_DISK, TEXT("no/such"), &workspace), ARGUMENT, "directory");
  EXPECT(rh_guard_workspace_update(NULL, TEXT("{}")), ARGUMENT, "`workspace` is NULL");
  EXPECT(rh_guard_workspace_new(RH_GUARD_WORKSPACE_DISK, TEXT("."), &workspace), OK, "");
  EXPECT(rh_guard_workspace_update(workspace, TEXT("{}")), ARGUMENT, "on disk");
  rh_guard_workspace_free(workspace);

  static RhGuardResult zeroed;
  rh_guard_result_free(zeroed);
  rh_guard_free(NULL);
  rh_guard_ledger_free(NULL);
  rh_guard_workspace_free(NULL);
}

static void hosts_get_their_own_replies(void) {
  EXPECT(rh_guard_hook(guard, NULL, NULL, TEXT("claude"), NULL, 0, TEXT(FORCE_PUSH)), OK,
         "permissionDecision");
  // An unreadable payload stops a tool call, and never a prompt.
  EXPECT(rh_guard_hook(guard, NULL, NULL, TEXT("generic"), NULL, 0, TEXT("{")), OK, "\"exit_code\":2");
  EXPECT(rh_guard_hook(guard, NULL, NULL, TEXT("generic"), TEXT("prompt"), TEXT("{")), OK, "\"exit_code\":0");
}

static void a_packed_report_has_its_fields_in_order(void) {
  static const char fields[] = "allow\0\0\0\0allow\0enforce\0local\0\0\0\0run\0pwd\0\0\0";
  RhGuardResult report = rh_guard_score_packed(guard, NULL, NULL, TEXT("{\"command\": \"pwd\"}"));
  REQUIRE(report.len == sizeof fields - 1 && !memcmp(report.text, fields, sizeof fields));
  rh_guard_result_free(report);
  EXPECT(rh_guard_score_packed(NULL, NULL, NULL, TEXT(FORCE_PUSH)), ARGUMENT, "`guard` is NULL");
  EXPECT(rh_guard_score_event_packed(FORCE_PUSH, 9), PAYLOAD, "JSON");
}

static void an_unreadable_log_is_not_clean(void) {
  EXPECT(rh_guard_scan(guard, TEXT("not a log")), OK, "[{\"error\":");
  EXPECT(rh_guard_scan(guard, NULL, 0), OK, "[{\"error\":");
}

static void *score_repeatedly(void *ledger) {
  for (int i = 0; i < 25; i++) {
    EXPECT(rh_guard_score(guard, (RhGuardLedger *)ledger, NULL, TEXT(FORCE_PUSH)), OK,
           "\"enforced\":\"deny\"");
  }
  return NULL;
}

static void eight_threads_share_a_guard(void) {
  RhGuardLedger *ledger;
  pthread_t threads[8];
  pthread_attr_t small_stack;
  EXPECT(rh_guard_ledger_new(&ledger), OK, "");
  REQUIRE(!pthread_attr_init(&small_stack) && !pthread_attr_setstacksize(&small_stack, 256 << 10));
  for (int i = 0; i < 8; i++) {
    REQUIRE(!pthread_create(&threads[i], &small_stack, score_repeatedly, i % 2 ? ledger : NULL));
  }
  for (int i = 0; i < 8; i++) REQUIRE(!pthread_join(threads[i], NULL));
  pthread_attr_destroy(&small_stack);
  rh_guard_ledger_free(ledger);
}

static void save_and_restore(RhGuardLedger **ledger) {
  RhGuardResult saved = rh_guard_ledger_save(*ledger);
  rh_guard_ledger_free(*ledger);
  EXPECT(rh_guard_ledger_restore(saved.text, saved.len, ledger), OK, "");
  rh_guard_result_free(saved);
}

static void reports_are_those_of_rust(const char *suite) {
  FILE *file = fopen(suite, "r");
  REQUIRE(file != NULL);
  RhGuardLedger *ledger = NULL;
  RhGuardWorkspace *workspace = NULL;
  static RhGuardResult report;
  char *step = NULL;
  size_t capacity = 0, reports = 0;
  while (getline(&step, &capacity, file) > 0) {
    step[strcspn(step, "\n")] = '\0';
    char *data = strchr(step, ' ');
    *data++ = '\0';
    if (!strcmp(step, "case")) {
      rh_guard_ledger_free(ledger);
      rh_guard_workspace_free(workspace);
      EXPECT(rh_guard_ledger_new(&ledger), OK, "");
      EXPECT(rh_guard_workspace_new(RH_GUARD_WORKSPACE_MEMORY, TEXT(data), &workspace), OK, "");
    } else if (!strcmp(step, "files")) {
      EXPECT(rh_guard_workspace_update(workspace, TEXT(data)), OK, "");
    } else if (!strcmp(step, "event")) {
      report = rh_guard_score(guard, ledger, workspace, TEXT(data));
      save_and_restore(&ledger);
    } else {
      require(__LINE__, !strcmp(report.text, data), report.text);
      rh_guard_result_free(report);
      reports++;
    }
  }
  REQUIRE(reports > 0);
  printf("%zu reports are identical\n", reports);
  rh_guard_ledger_free(ledger);
  rh_guard_workspace_free(workspace);
  free(step);
  fclose(file);
}

int main(int count, char **arguments) {
  REQUIRE(count == 2);
  REQUIRE(rh_guard_abi_version() == RH_GUARD_ABI_VERSION && strchr(rh_guard_version(), '.'));
  EXPECT(rh_guard_score_event(TEXT(FORCE_PUSH)), OK, "\"verdict\":\"deny\"");
  EXPECT(rh_guard_new(NULL, 0, &guard), OK, "");
  bad_input_is_an_error();
  hosts_get_their_own_replies();
  a_packed_report_has_its_fields_in_order();
  an_unreadable_log_is_not_clean();
  eight_threads_share_a_guard();
  reports_are_those_of_rust(arguments[1]);
  rh_guard_free(guard);
  return 0;
}
