// The Node-API shim over rh_guard.h. It keeps no global state, so worker threads can load it.
// index.js is its only caller, and passes each handle as the right kind.

#define NAPI_VERSION 8
#include <node_api.h>
#include <stdlib.h>
#include <string.h>

#include "rh_guard.h"

enum { MOST_ARGUMENTS = 6 };

// One JavaScript argument, as whichever of these it is. `undefined` is NULL and empty.
typedef struct {
  void *handle;
  char *text;
  size_t len;
} Argument;

typedef struct Call Call;

typedef struct {
  const char *name;
  RhGuardResult (*run)(Call *);
  napi_finalize release; // Set if the function makes a handle.
  bool in_background;
} Export;

struct Call {
  const Export *function;
  size_t count;
  Argument arguments[MOST_ARGUMENTS];
  union {
    RhGuard *guard;
    RhGuardLedger *ledger;
    RhGuardWorkspace *workspace;
    void *any;
  } made;
  RhGuardResult result;
  // For a call in the background.
  napi_ref held[MOST_ARGUMENTS];
  napi_deferred promise;
  napi_async_work work;
};

#define HANDLE(i) call->arguments[i].handle
#define TEXT(i) call->arguments[i].text, call->arguments[i].len

static RhGuardResult guard_new(Call *call) { return rh_guard_new(TEXT(0), &call->made.guard); }
static RhGuardResult score_event(Call *call) { return rh_guard_score_event_packed(TEXT(0)); }
static RhGuardResult score(Call *call) {
  return rh_guard_score_packed(HANDLE(0), HANDLE(1), HANDLE(2), TEXT(3));
}
static RhGuardResult hook(Call *call) {
  return rh_guard_hook(HANDLE(0), HANDLE(1), HANDLE(2), TEXT(3), TEXT(4), TEXT(5));
}
static RhGuardResult scan(Call *call) { return rh_guard_scan(HANDLE(0), TEXT(1)); }
static RhGuardResult ledger_new(Call *call) { return rh_guard_ledger_new(&call->made.ledger); }
static RhGuardResult ledger_restore(Call *call) {
  return rh_guard_ledger_restore(TEXT(0), &call->made.ledger);
}
static RhGuardResult ledger_save(Call *call) { return rh_guard_ledger_save(HANDLE(0)); }
static RhGuardResult ledger_set_goal(Call *call) { return rh_guard_ledger_set_goal(HANDLE(0), TEXT(1)); }
static RhGuardResult ledger_goal_status(Call *call) { return rh_guard_ledger_goal_status(HANDLE(0)); }
static RhGuardResult ledger_approve(Call *call) { return rh_guard_ledger_approve(HANDLE(0), TEXT(1)); }
static RhGuardResult workspace(Call *call, uint32_t kind) {
  return rh_guard_workspace_new(kind, TEXT(0), &call->made.workspace);
}
static RhGuardResult workspace_memory(Call *call) { return workspace(call, RH_GUARD_WORKSPACE_MEMORY); }
static RhGuardResult workspace_partial(Call *call) { return workspace(call, RH_GUARD_WORKSPACE_PARTIAL); }
static RhGuardResult workspace_disk(Call *call) { return workspace(call, RH_GUARD_WORKSPACE_DISK); }
static RhGuardResult workspace_update(Call *call) { return rh_guard_workspace_update(HANDLE(0), TEXT(1)); }

#define FINALIZER(name, free)                                                                                \
  static void name(napi_env env, void *handle, void *hint) {                                                 \
    (void)env, (void)hint;                                                                                   \
    free(handle);                                                                                            \
  }
FINALIZER(release_guard, rh_guard_free)
FINALIZER(release_ledger, rh_guard_ledger_free)
FINALIZER(release_workspace, rh_guard_workspace_free)

static const Export EXPORTS[] = {
    {"guardNew", guard_new, release_guard, false},
    {"scoreEvent", score_event, NULL, false},
    {"score", score, NULL, false},
    {"scoreAsync", score, NULL, true},
    {"hook", hook, NULL, false},
    {"scan", scan, NULL, false},
    {"ledgerNew", ledger_new, release_ledger, false},
    {"ledgerRestore", ledger_restore, release_ledger, false},
    {"ledgerSave", ledger_save, NULL, false},
    {"ledgerSetGoal", ledger_set_goal, NULL, false},
    {"ledgerGoalStatus", ledger_goal_status, NULL, false},
    {"ledgerApprove", ledger_approve, NULL, false},
    {"workspaceMemory", workspace_memory, release_workspace, false},
    {"workspacePartial", workspace_partial, release_workspace, false},
    {"workspaceDisk", workspace_disk, release_workspace, false},
    {"workspaceUpdate", workspace_update, NULL, false},
};

static bool read_string(napi_env env, napi_value value, Argument *argument) {
  // The length in UTF-16 units is known without a pass over the text, and each takes at most three bytes.
  size_t units;
  if (napi_get_value_string_utf16(env, value, NULL, 0, &units) != napi_ok) return false;
  argument->text = malloc(3 * units + 1);
  return argument->text &&
         napi_get_value_string_utf8(env, value, argument->text, 3 * units + 1, &argument->len) == napi_ok;
}

// Bytes are copied, since their owner may change them while a call runs in the background.
static bool read_bytes(napi_env env, napi_value value, Argument *argument) {
  napi_typedarray_type type;
  void *bytes;
  if (napi_get_typedarray_info(env, value, &type, &argument->len, &bytes, NULL, NULL) != napi_ok)
    return false;
  if (type != napi_uint8_array || !(argument->text = malloc(argument->len + 1))) return false;
  if (argument->len) memcpy(argument->text, bytes, argument->len);
  return true;
}

static bool read_argument(napi_env env, napi_value value, Argument *argument) {
  napi_valuetype type;
  if (napi_typeof(env, value, &type) != napi_ok) return false;
  switch (type) {
  case napi_undefined:
    return true;
  case napi_external:
    return napi_get_value_external(env, value, &argument->handle) == napi_ok;
  case napi_string:
    return read_string(env, value, argument);
  default:
    return read_bytes(env, value, argument);
  }
}

static void end_call(Call *call) {
  for (size_t i = 0; i < call->count; i++) free(call->arguments[i].text);
  rh_guard_result_free(call->result);
}

static void end_background_call(napi_env env, Call *call) {
  for (size_t i = 0; i < call->count; i++) {
    if (call->held[i]) napi_delete_reference(env, call->held[i]);
  }
  if (call->work) napi_delete_async_work(env, call->work);
  end_call(call);
  free(call);
}

// The call's handle or text. On an error, `[status, message]`, which index.js turns into an exception.
static napi_value answer(napi_env env, const Call *call) {
  napi_value value = NULL, status, error = NULL;
  if (call->made.any) {
    napi_create_external(env, call->made.any, call->function->release, NULL, &value);
    return value;
  }
  if (napi_create_string_utf8(env, call->result.text, call->result.len, &value) != napi_ok) return NULL;
  if (call->result.status == RH_GUARD_STATUS_OK) return value;
  if (napi_create_uint32(env, call->result.status, &status) == napi_ok &&
      napi_create_array(env, &error) == napi_ok) {
    napi_set_element(env, error, 0, status);
    napi_set_element(env, error, 1, value);
  }
  return error;
}

static void execute(napi_env env, void *data) {
  (void)env;
  Call *call = data;
  call->result = call->function->run(call);
}

static void complete(napi_env env, napi_status status, void *data) {
  Call *call = data;
  // There is no answer only when the environment is shutting down.
  napi_value value = status == napi_ok ? answer(env, call) : NULL;
  if (value) napi_resolve_deferred(env, call->promise, value);
  end_background_call(env, call);
}

// Moves the call to the thread pool, which holds its handles until it is done. Returns its promise.
static napi_value start(napi_env env, Call *caller, const napi_value *values) {
  Call *call = malloc(sizeof *call);
  if (!call) return NULL;
  *call = *caller;
  caller->count = 0;
  bool queued = true;
  for (size_t i = 0; queued && i < call->count; i++) {
    queued = !HANDLE(i) || napi_create_reference(env, values[i], 1, &call->held[i]) == napi_ok;
  }
  napi_value name, promise;
  queued = queued && napi_create_string_utf8(env, "rh-guard", NAPI_AUTO_LENGTH, &name) == napi_ok &&
           napi_create_async_work(env, NULL, name, execute, complete, call, &call->work) == napi_ok &&
           napi_create_promise(env, &call->promise, &promise) == napi_ok &&
           napi_queue_async_work(env, call->work) == napi_ok;
  if (!queued) end_background_call(env, call);
  return queued ? promise : NULL;
}

static napi_value invoke(napi_env env, napi_callback_info info) {
  napi_value values[MOST_ARGUMENTS], value = NULL;
  size_t given = MOST_ARGUMENTS;
  void *function;
  if (napi_get_cb_info(env, info, &given, values, NULL, &function) != napi_ok || given > MOST_ARGUMENTS) {
    napi_throw_error(env, NULL, "rh-guard could not start the call");
    return NULL;
  }
  Call call = {.function = function, .count = given};
  for (size_t i = 0; i < given; i++) {
    if (!read_argument(env, values[i], &call.arguments[i])) {
      end_call(&call);
      napi_throw_type_error(env, NULL, "expected a string or a Uint8Array");
      return NULL;
    }
  }
  if (call.function->in_background) {
    value = start(env, &call, values);
  } else {
    execute(env, &call);
    value = answer(env, &call);
  }
  end_call(&call);
  if (!value) napi_throw_error(env, NULL, "rh-guard could not return its answer");
  return value;
}

NAPI_MODULE_INIT() {
  napi_value value;
  for (size_t i = 0; i < sizeof EXPORTS / sizeof *EXPORTS; i++) {
    const Export *function = &EXPORTS[i];
    if (napi_create_function(env, function->name, NAPI_AUTO_LENGTH, invoke, (void *)function, &value) !=
            napi_ok ||
        napi_set_named_property(env, exports, function->name, value) != napi_ok)
      return NULL;
  }
  if (napi_create_string_utf8(env, rh_guard_version(), NAPI_AUTO_LENGTH, &value) != napi_ok) return NULL;
  napi_set_named_property(env, exports, "version", value);
  return exports;
}
