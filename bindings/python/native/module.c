// The CPython shim over rh_guard.h, on the stable ABI, so that one wheel serves every Python from 3.10.
// _native.pyi declares it. Every call releases the GIL.

#define Py_LIMITED_API 0x030A0000
#include <Python.h>
#include <stdbool.h>

#include "encode.h"
#include "rh_guard.h"

enum { MOST_ARGUMENTS = 6 };

// How an argument is read. A handle is a capsule, whose name keeps one kind from passing for another.
typedef enum { GUARD, LEDGER, WORKSPACE, NUMBER, TEXT, JSON } Form;
static const char *const CAPSULES[] = {"rh_guard.Guard", "rh_guard.Ledger", "rh_guard.Workspace"};

typedef struct {
  void *handle;
  uint32_t number;
  const char *text;
  Py_ssize_t len;
  // What `text` points into, if that is not the argument itself.
  char *buffer;
  PyObject *owner;
} Argument;

typedef struct {
  Argument arguments[MOST_ARGUMENTS];
  RhGuard *guard;
  RhGuardLedger *ledger;
  RhGuardWorkspace *workspace;
} Call;

// Calls `module.function(...)`, with arguments as for Py_BuildValue.
#define CALL_PYTHON(result, module, function, ...)                                                           \
  PyObject *imported = PyImport_ImportModule(module);                                                        \
  result = imported ? PyObject_CallMethod(imported, function, __VA_ARGS__) : NULL;                           \
  Py_XDECREF(imported)

static bool read_text(PyObject *value, Argument *argument) {
  if (PyUnicode_Check(value)) return (argument->text = PyUnicode_AsUTF8AndSize(value, &argument->len));
  if (PyBytes_Check(value)) return !PyBytes_AsStringAndSize(value, (char **)&argument->text, &argument->len);
  PyErr_Format(PyExc_TypeError, "expected str or bytes, not %R", Py_TYPE(value));
  return false;
}

// Text is taken to be JSON already.
static bool read_json(PyObject *value, Argument *argument) {
  if (PyUnicode_Check(value) || PyBytes_Check(value)) return read_text(value, argument);
  if ((argument->text = argument->buffer = encode_plain(value, &argument->len))) return true;
  CALL_PYTHON(argument->owner, "json", "dumps", "(O)", value);
  return argument->owner && read_text(argument->owner, argument);
}

static bool read_argument(Form form, PyObject *value, Argument *argument) {
  switch (form) {
  case NUMBER:
    argument->number = (uint32_t)PyLong_AsUnsignedLong(value);
    return !PyErr_Occurred();
  case TEXT:
    return read_text(value, argument);
  case JSON:
    return read_json(value, argument);
  default:
    return value == Py_None || (argument->handle = PyCapsule_GetPointer(value, CAPSULES[form]));
  }
}

static void release(PyObject *capsule) {
  const char *name = PyCapsule_GetName(capsule);
  void *handle = PyCapsule_GetPointer(capsule, name);
  if (name == CAPSULES[GUARD]) rh_guard_free(handle);
  if (name == CAPSULES[LEDGER]) rh_guard_ledger_free(handle);
  if (name == CAPSULES[WORKSPACE]) rh_guard_workspace_free(handle);
}

// The handle that the call made, or else its text.
static PyObject *answer(const Call *call, RhGuardResult result) {
  if (call->guard) return PyCapsule_New(call->guard, CAPSULES[GUARD], release);
  if (call->ledger) return PyCapsule_New(call->ledger, CAPSULES[LEDGER], release);
  if (call->workspace) return PyCapsule_New(call->workspace, CAPSULES[WORKSPACE], release);
  if (result.status == RH_GUARD_STATUS_OK) return PyUnicode_FromStringAndSize(result.text, result.len);
  PyObject *raised;
  CALL_PYTHON(raised, "rh_guard._errors", "raise_status", "is", (int)result.status, result.text);
  return raised;
}

static PyObject *invoke(RhGuardResult (*run)(Call *), const Form *forms, Py_ssize_t wanted,
                        PyObject *const *values, Py_ssize_t given) {
  if (given != wanted) return PyErr_Format(PyExc_TypeError, "expected %zd arguments", wanted);
  Call call = {0};
  PyObject *value = NULL;
  Py_ssize_t count = 0;
  while (count < given && read_argument(forms[count], values[count], &call.arguments[count])) count++;
  if (count == given) {
    PyThreadState *thread = PyEval_SaveThread();
    RhGuardResult result = run(&call);
    PyEval_RestoreThread(thread);
    value = answer(&call, result);
    rh_guard_result_free(result);
  }
  for (Py_ssize_t i = 0; i < given; i++) {
    free(call.arguments[i].buffer);
    Py_XDECREF(call.arguments[i].owner);
  }
  return value;
}

#define HANDLE(i) call->arguments[i].handle
#define BYTES(i) call->arguments[i].text, call->arguments[i].len

// Each function's name, its call, and the forms of its arguments.
#define FUNCTIONS(X)                                                                                         \
  X(guard_new, rh_guard_new(BYTES(0), &call->guard), TEXT)                                                   \
  X(score_event, rh_guard_score_event(BYTES(0)), JSON)                                                       \
  X(score, rh_guard_score(HANDLE(0), HANDLE(1), HANDLE(2), BYTES(3)), GUARD, LEDGER, WORKSPACE, JSON)        \
  X(hook, rh_guard_hook(HANDLE(0), HANDLE(1), HANDLE(2), BYTES(3), BYTES(4), BYTES(5)), GUARD, LEDGER,       \
    WORKSPACE, TEXT, TEXT, JSON)                                                                             \
  X(scan, rh_guard_scan(HANDLE(0), BYTES(1)), GUARD, JSON)                                                   \
  X(ledger_new, rh_guard_ledger_new(&call->ledger), )                                                        \
  X(ledger_restore, rh_guard_ledger_restore(BYTES(0), &call->ledger), TEXT)                                  \
  X(ledger_save, rh_guard_ledger_save(HANDLE(0)), LEDGER)                                                    \
  X(ledger_set_goal, rh_guard_ledger_set_goal(HANDLE(0), BYTES(1)), LEDGER, JSON)                            \
  X(ledger_goal_status, rh_guard_ledger_goal_status(HANDLE(0)), LEDGER)                                      \
  X(ledger_approve, rh_guard_ledger_approve(HANDLE(0), BYTES(1)), LEDGER, TEXT)                              \
  X(workspace_new, rh_guard_workspace_new(call->arguments[0].number, BYTES(1), &call->workspace), NUMBER,    \
    TEXT)                                                                                                    \
  X(workspace_update, rh_guard_workspace_update(HANDLE(0), BYTES(1)), WORKSPACE, JSON)

// The list of forms begins with one more, since C has no empty array.
#define DEFINE(name, expression, ...)                                                                        \
  static RhGuardResult run_##name(Call *call) { return expression; }                                         \
  static PyObject *name(PyObject *module, PyObject *const *values, Py_ssize_t given) {                       \
    (void)module;                                                                                            \
    static const Form forms[] = {0, __VA_ARGS__};                                                            \
    return invoke(run_##name, forms + 1, sizeof forms / sizeof *forms - 1, values, given);                   \
  }
FUNCTIONS(DEFINE)

#define DECLARE(name, ...) {#name, (PyCFunction)(void (*)(void))name, METH_FASTCALL, NULL},
static PyMethodDef methods[] = {FUNCTIONS(DECLARE){0}};

PyMODINIT_FUNC PyInit__native(void) {
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "rh_guard._native", .m_methods = methods};
  PyObject *module = PyModule_Create(&definition);
  if (module && (PyModule_AddStringConstant(module, "VERSION", rh_guard_version()) ||
                 PyModule_AddIntConstant(module, "WORKSPACE_MEMORY", RH_GUARD_WORKSPACE_MEMORY) ||
                 PyModule_AddIntConstant(module, "WORKSPACE_PARTIAL", RH_GUARD_WORKSPACE_PARTIAL) ||
                 PyModule_AddIntConstant(module, "WORKSPACE_DISK", RH_GUARD_WORKSPACE_DISK))) {
    Py_CLEAR(module);
  }
  return module;
}
