package rhguard

/*
#cgo CFLAGS: -I${SRCDIR}/lib
#cgo LDFLAGS: ${SRCDIR}/lib/librh_guard.a
#cgo linux LDFLAGS: -lpthread -ldl -lm
#include "rh_guard.h"
*/
import "C"

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

// The causes of an error, for [errors.Is]. After any error in judging a tool call, do not run the call.
var (
	ErrArgument = errors.New("an argument is not one of the allowed values")
	ErrPayload  = errors.New("the input cannot be read")
	ErrLimit    = errors.New("the input is past a size limit")
	ErrConfig   = errors.New("the config is not valid")
	ErrInternal = errors.New("a fault of the guard's own")
	ErrClosed   = errors.New("rhguard: already closed")
)

var causes = map[C.RhGuardStatus]error{
	C.RH_GUARD_STATUS_ARGUMENT: ErrArgument,
	C.RH_GUARD_STATUS_PAYLOAD:  ErrPayload,
	C.RH_GUARD_STATUS_LIMIT:    ErrLimit,
	C.RH_GUARD_STATUS_CONFIG:   ErrConfig,
	C.RH_GUARD_STATUS_INTERNAL: ErrInternal,
}

type nativeError struct {
	cause   error
	message string
}

func (e nativeError) Error() string { return "rhguard: " + e.message }
func (e nativeError) Unwrap() error { return e.cause }

// Version returns the library's version.
func Version() string { return C.GoString(C.rh_guard_version()) }

// take frees a result, and returns its text or its error.
func take(result C.RhGuardResult) (string, error) {
	defer C.rh_guard_result_free(result)
	text := string(unsafe.Slice((*byte)(unsafe.Pointer(result.text)), result.len))
	if result.status != C.RH_GUARD_STATUS_OK {
		return "", nativeError{causes[result.status], text}
	}
	return text, nil
}

func check(result C.RhGuardResult) error {
	_, err := take(result)
	return err
}

func decode[T any](result C.RhGuardResult) (answer T, err error) {
	text, err := take(result)
	if err == nil {
		err = json.Unmarshal([]byte(text), &answer)
	}
	return answer, err
}

// text is bytes that are lent to C for one call.
type text []byte

func (t text) len() C.size_t { return C.size_t(len(t)) }

func (t text) ptr() *C.char {
	if len(t) == 0 {
		return nil
	}
	return (*C.char)(unsafe.Pointer(&t[0]))
}

// asJSON takes bytes and strings to be JSON already.
func asJSON(value any) (text, error) {
	switch value := value.(type) {
	case []byte:
		return value, nil
	case json.RawMessage:
		return text(value), nil
	case string:
		return text(value), nil
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("rhguard: %w", err)
	}
	return encoded, nil
}

// handle owns a C pointer. Calls share the lock and close takes it alone, so nothing is freed while in use.
type handle struct {
	lock    sync.RWMutex
	pointer unsafe.Pointer
	free    func(unsafe.Pointer)
}

func newHandle(pointer unsafe.Pointer, free func(unsafe.Pointer)) *handle {
	h := &handle{pointer: pointer, free: free}
	runtime.SetFinalizer(h, (*handle).close)
	return h
}

// use lends the pointer to call.
func (h *handle) use(call func(unsafe.Pointer) error) error {
	if h == nil {
		return nativeError{ErrArgument, "a zero Guard, Ledger or Workspace cannot be used: call its constructor"}
	}
	h.lock.RLock()
	defer h.lock.RUnlock()
	if h.pointer == nil {
		return ErrClosed
	}
	return call(h.pointer)
}

func (h *handle) close() error {
	if h != nil {
		h.lock.Lock()
		defer h.lock.Unlock()
		h.free(h.pointer)
		h.pointer = nil
	}
	return nil
}
