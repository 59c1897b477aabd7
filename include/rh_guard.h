// rh-guard: judges what a coding agent's tool call would do.
//
// Text      Input is UTF-8, as a pointer and a length in bytes. It needs no NUL, and is only borrowed for the
//           call. The pointer may be NULL if the length is 0.
// Results   Release every RhGuardResult once, with rh_guard_result_free, whatever its status.
// Errors    NULL, bad UTF-8, bad JSON and a fault of the library's own each give a status other than
//           RH_GUARD_STATUS_OK, and a message. Nothing aborts. After an error, do not run the tool call.
// Handles   You own each handle that you are given. Release it once, with its own free function, when no call
//           is using it. Handles do not refer to each other, so any order will do.
// Threads   Every handle may be used by many threads at once. A call needs 256 KB of stack.

#ifndef RH_GUARD_H
#define RH_GUARD_H

// Generated from src/capi by `make -C bindings header`. Do not edit.

#include <stddef.h>
#include <stdint.h>

// The ABI that this header describes. It changes only when existing callers would break.
#define RH_GUARD_ABI_VERSION 1

// A workspace that you will give every file: any other path is missing.
#define RH_GUARD_WORKSPACE_MEMORY 0

// A workspace that you will give some files: any other path is unknown.
#define RH_GUARD_WORKSPACE_PARTIAL 1

// This machine's disk, which is only ever read.
#define RH_GUARD_WORKSPACE_DISK 2

// How a call ended.
typedef enum {
  // It worked.
  RH_GUARD_STATUS_OK = 0,
  // An argument is NULL where it may not be, is not UTF-8, or is not one of the allowed values.
  RH_GUARD_STATUS_ARGUMENT = 1,
  // An event, saved ledger, transcript or set of files cannot be read.
  RH_GUARD_STATUS_PAYLOAD = 2,
  // The input is past a size limit.
  RH_GUARD_STATUS_LIMIT = 3,
  // The config is not valid.
  RH_GUARD_STATUS_CONFIG = 4,
  // A fault of the library's own, such as a caught panic.
  RH_GUARD_STATUS_INTERNAL = 5,
} RhGuardStatus;

// A policy, ready to judge events. It never changes, and holds no session state.
typedef struct RhGuard RhGuard;

// A session: what the guard remembers of one agent's run. Calls that share one take turns.
typedef struct RhGuardLedger RhGuardLedger;

// A view of the files, and the directory that the agent works in.
typedef struct RhGuardWorkspace RhGuardWorkspace;

// A call's answer or its error. Release it with `rh_guard_result_free`.
typedef struct {
  // How the call ended.
  RhGuardStatus status;
  // The answer (empty if the call has none) or the error's message. UTF-8, ended by a NUL, never NULL.
  const char *text;
  // The length of `text` in bytes, without the NUL.
  size_t len;
} RhGuardResult;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The ABI of the library that was loaded. Compare it with `RH_GUARD_ABI_VERSION` before any other call.
uint32_t rh_guard_abi_version(void);

// The library's version, such as "0.1.0". The string is static: do not free it.
const char *rh_guard_version(void);

// Judges one event under the default policy, with no session and no files, and answers with the report as JSON.
//
// `event` is the generic event JSON, or any host's hook payload.
RhGuardResult rh_guard_score_event(const char *event,
                                   size_t event_len);

// Makes a guard from the text of a TOML config, and stores it in `*out`, or NULL on an error. An empty config is
// the default policy. No config file is read.
//
// If the config turns Jev on, scoring may wait on the network, and Jev's usage records and cache are kept in the
// user's state directory. That needs a library built with the `jev` feature.
RhGuardResult rh_guard_new(const char *config,
                           size_t config_len,
                           RhGuard **out);

// Judges an event against the session so far and the files, records it in `ledger`, and answers with the report
// as JSON. `ledger` and `workspace` may each be NULL.
RhGuardResult rh_guard_score(const RhGuard *guard,
                             RhGuardLedger *ledger,
                             const RhGuardWorkspace *workspace,
                             const char *event,
                             size_t event_len);

// As `rh_guard_score`, for a caller that has no JSON parser or no time for one. The answer is the report's fields,
// each ended by a NUL, so the first can be read as a C string. One that is absent is empty.
//
// 1. `enforced`, `agent_message`, `user_message`, `approval_code`, `verdict`, `mode`, `backend`, `degraded`, and
//    `jev` as JSON.
// 2. For each finding: `rule`, `kind`, `tier`, `verdict`, `path`, `line`, `target`, `excerpt`, `why`, `instead` and
//    `user_said`.
// 3. For each effect: `kind` and `detail`.
// 4. For each kind that scores above 0: its name and its score.
//
// An empty field ends each of the three lists. A NUL inside a field is given as U+FFFD.
RhGuardResult rh_guard_score_packed(const RhGuard *guard,
                                    RhGuardLedger *ledger,
                                    const RhGuardWorkspace *workspace,
                                    const char *event,
                                    size_t event_len);

// As `rh_guard_score_event`, but answers as `rh_guard_score_packed` does.
RhGuardResult rh_guard_score_event_packed(const char *event, size_t event_len);

// Answers a host's hook payload in that host's own form, as JSON: `stdout`, `stderr`, `exit_code` and the `report`
// behind them. `ledger` and `workspace` may each be NULL.
//
// `host` is a name such as "claude". `event`, which may be empty, is the event that the hook was registered for,
// and counts if the payload names none. An unreadable payload is no error: the reply stops the call, with the cause.
RhGuardResult rh_guard_hook(const RhGuard *guard,
                            RhGuardLedger *ledger,
                            const RhGuardWorkspace *workspace,
                            const char *host,
                            size_t host_len,
                            const char *event,
                            size_t event_len,
                            const char *payload,
                            size_t payload_len);

// Audits each transcript in the content of an agent's log, which must not be compressed. Answers with a JSON array:
// for each transcript its `verdict` and `findings` or, if it cannot be read, only an `error`.
RhGuardResult rh_guard_scan(const RhGuard *guard,
                            const char *log,
                            size_t log_len);

// Releases a guard. NULL is ignored.
void rh_guard_free(RhGuard *guard);

// Begins a session, and stores its ledger in `*out`.
RhGuardResult rh_guard_ledger_new(RhGuardLedger **out);

// Answers with the ledger as versioned JSON, for `rh_guard_ledger_restore`.
RhGuardResult rh_guard_ledger_save(const RhGuardLedger *ledger);

// Carries on a saved session, and stores its ledger in `*out`, or NULL on an error.
RhGuardResult rh_guard_ledger_restore(const char *saved, size_t saved_len, RhGuardLedger **out);

// Sets the goal on the user's behalf, from JSON: `{"objective": text, "checks": [command, ...]}`. The checks are
// the commands that must pass. Never offer this to the agent.
RhGuardResult rh_guard_ledger_set_goal(RhGuardLedger *ledger,
                                       const char *goal,
                                       size_t goal_len);

// Answers with where the goal stands on the evidence, as JSON: `status` is "open", "verified", or "blocked" with
// the agent's `reason`.
RhGuardResult rh_guard_ledger_goal_status(const RhGuardLedger *ledger);

// Admits, once, the call whose report had this `approval_code`. Never offer this to the agent.
RhGuardResult rh_guard_ledger_approve(RhGuardLedger *ledger, const char *code, size_t code_len);

// Releases a ledger. NULL is ignored.
void rh_guard_ledger_free(RhGuardLedger *ledger);

// Releases a result, which must be as it was returned. A zeroed one is ignored.
void rh_guard_result_free(RhGuardResult result);

// Makes a workspace of a `kind` (one of `RH_GUARD_WORKSPACE_*`) and stores it in `*out`, or NULL on an error.
//
// `root` is the agent's workspace directory, for events that name none. In memory it must be absolute; on disk
// it must exist.
RhGuardResult rh_guard_workspace_new(uint32_t kind,
                                     const char *root,
                                     size_t root_len,
                                     RhGuardWorkspace **out);

// Changes the files of a workspace in memory: all of them or, on an error, none.
//
// `changes` is a JSON object from each path, absolute or relative to the root, to the file's text, to
// `{"link": target}` for a symbolic link, or to `null`, which removes a file or a whole directory.
RhGuardResult rh_guard_workspace_update(RhGuardWorkspace *workspace, const char *changes, size_t changes_len);

// Releases a workspace. NULL is ignored.
void rh_guard_workspace_free(RhGuardWorkspace *workspace);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RH_GUARD_H */
