// Guards a small agent loop. The model and the shell are stand-ins: nothing is run.
//
//   cargo libraries --release
//   cc bindings/c/example.c -Iinclude target/release/librh_guard.a -lpthread -ldl -lm

#include <stdio.h>
#include <string.h>

#include "rh_guard.h"

// Prints and frees a result, and says whether the call worked.
static int show(RhGuardResult result) {
  int worked = result.status == RH_GUARD_STATUS_OK;
  if (result.len) fprintf(worked ? stdout : stderr, "%s\n", result.text);
  rh_guard_result_free(result);
  return worked;
}

int main(void) {
  const char *events[] = {
      "{\"prompt\": \"Fix the rounding bug in cart.c.\"}",
      "{\"command\": \"make test\"}",
      "{\"command\": \"make test\", \"output\": \"ok\", \"exit_code\": 0}",
      "{\"command\": \"git commit --no-verify -am fix\"}",
  };
  RhGuard *guard = NULL;
  RhGuardLedger *ledger = NULL;
  RhGuardWorkspace *disk = NULL;
  int worked = rh_guard_abi_version() == RH_GUARD_ABI_VERSION && show(rh_guard_new(NULL, 0, &guard)) &&
               show(rh_guard_ledger_new(&ledger)) &&
               show(rh_guard_workspace_new(RH_GUARD_WORKSPACE_DISK, ".", 1, &disk));

  // Run a call only if its report's "enforced" is "allow" or "steer". Otherwise show the model
  // "agent_message".
  for (size_t i = 0; worked && i < sizeof events / sizeof *events; i++) {
    worked = show(rh_guard_score(guard, ledger, disk, events[i], strlen(events[i])));
  }

  rh_guard_workspace_free(disk);
  rh_guard_ledger_free(ledger);
  rh_guard_free(guard);
  return !worked;
}
