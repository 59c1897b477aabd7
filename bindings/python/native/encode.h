// The JSON of plain data: dicts, lists, strings, integers, booleans and None. `json.dumps` takes nearly half
// as long as judging the event, so it is left the rest: subclasses, floats, half characters, and every error.

#include <Python.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 32 };

typedef struct {
  char *bytes;
  size_t len, capacity;
} Buffer;

static bool put(Buffer *out, const char *bytes, size_t len) {
  if (out->len + len > out->capacity) {
    char *grown = realloc(out->bytes, out->capacity = 2 * (out->len + len) + 500);
    if (!grown) return false;
    out->bytes = grown;
  }
  memcpy(out->bytes + out->len, bytes, len);
  out->len += len;
  return true;
}

#define PUT(out, literal) put(out, literal, sizeof literal - 1)

static bool put_string(Buffer *out, PyObject *value) {
  Py_ssize_t len, copied = 0;
  const char *text = PyUnicode_CheckExact(value) ? PyUnicode_AsUTF8AndSize(value, &len) : NULL;
  if (!text || !PUT(out, "\"")) return false;
  for (Py_ssize_t at = 0; at < len; at++) {
    unsigned char byte = text[at];
    if (byte >= ' ' && byte != '"' && byte != '\\') continue;
    char escape[] = {'\\', 'u', '0', '0', '0' + byte / 16, "0123456789abcdef"[byte % 16]};
    if (byte >= ' ' || byte == '\n') escape[1] = byte == '\n' ? 'n' : byte;
    if (!put(out, text + copied, at - copied) || !put(out, escape, escape[1] == 'u' ? 6 : 2)) return false;
    copied = at + 1;
  }
  return put(out, text + copied, len - copied) && PUT(out, "\"");
}

// No Python code runs here, so nothing can change while it is read.
static bool put_value(Buffer *out, PyObject *value, int depth) {
  if (depth > MOST_DEPTH) return false;
  if (value == Py_None) return PUT(out, "null");
  if (value == Py_True) return PUT(out, "true");
  if (value == Py_False) return PUT(out, "false");
  if (PyLong_CheckExact(value)) {
    int overflow;
    char digits[24];
    int len = snprintf(digits, sizeof digits, "%lld", PyLong_AsLongLongAndOverflow(value, &overflow));
    return !overflow && put(out, digits, len);
  }
  if (PyList_CheckExact(value)) {
    bool worked = PUT(out, "[");
    for (Py_ssize_t i = 0; worked && i < PyList_Size(value); i++) {
      worked = (!i || PUT(out, ",")) && put_value(out, PyList_GetItem(value, i), depth + 1);
    }
    return worked && PUT(out, "]");
  }
  if (PyDict_CheckExact(value)) {
    bool worked = PUT(out, "{");
    PyObject *key, *member;
    for (Py_ssize_t i = 0, place = 0; worked && PyDict_Next(value, &place, &key, &member); i++) {
      worked =
          (!i || PUT(out, ",")) && put_string(out, key) && PUT(out, ":") && put_value(out, member, depth + 1);
    }
    return worked && PUT(out, "}");
  }
  return put_string(out, value);
}

// The JSON, which the caller frees. NULL, with no exception set, if the value is not plain.
static char *encode_plain(PyObject *value, Py_ssize_t *len) {
  Buffer out = {0};
  if (!put_value(&out, value, 0)) {
    PyErr_Clear();
    free(out.bytes);
    return NULL;
  }
  *len = out.len;
  return out.bytes;
}
