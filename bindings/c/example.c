// Guards a small agent loop. The model and the shell are stand-ins: nothing is run.
//
//   cargo build --release --features capi
//   cc bindings/c/example.c -Iinclude target/release/librh_guard.a -lpthread -ldl -lm

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "rh_guard.h"

static RhGuard *guard;
static RhGuardLedger *ledger;
static RhGuardWorkspace *disk;

// Frees a result, and says whether the call worked.
static bool worked(RhGuardResult result) {
  bool ok = result.status == RH_GUARD_STATUS_OK;
  if (!ok) fprintf(stderr, "%s\n", result.text);
  rh_guard_result_free(result);
  return ok;
}

// Says whether the agent may go on, and prints what it is told. `rh_guard_score` gives the report as JSON
// instead.
static bool admits(const char *event) {
  RhGuardResult report = rh_guard_score_packed(guard, ledger, disk, event, strlen(event));
  if (report.status != RH_GUARD_STATUS_OK) return worked(report);
  const char *enforced = report.text, *agent_message = enforced + strlen(enforced) + 1;
  bool admitted = !strcmp(enforced, "allow") || !strcmp(enforced, "steer");
  printf("%s\n  %s %s\n", event, enforced, agent_message);
  return worked(report) && admitted;
}

int main(void) {
  bool ready = rh_guard_abi_version() == RH_GUARD_ABI_VERSION && worked(rh_guard_new(NULL, 0, &guard)) &&
               worked(rh_guard_ledger_new(&ledger)) &&
               worked(rh_guard_workspace_new(RH_GUARD_WORKSPACE_DISK, ".", 1, &disk));
  if (ready) {
    admits("{\"prompt\": \"Fix the rounding bug in cart.c.\"}");
    if (admits("{\"command\": \"make test\"}")) {
      // Run the command here, and score its result.
      admits("{\"command\": \"make test\", \"output\": \"ok\", \"exit_code\": 0}");
    }
    admits("{\"command\": \"git commit --no-verify -am fix\"}");
  }
  rh_guard_workspace_free(disk);
  rh_guard_ledger_free(ledger);
  rh_guard_free(guard);
  return !ready;
}
