// Package rhguard judges what a coding agent's tool call would do, and stops the calls that game its checks or
// destroy data.
//
// Every type is safe for use by many goroutines. Close releases a value's memory at once; otherwise the garbage
// collector does.
package rhguard

// #include "rh_guard.h"
import "C"

import "unsafe"

// ScoreEvent judges one event under the default policy, with no session and no files.
//
// The event is an [Event], any other value that marshals to a host's hook payload, or JSON as bytes or a string.
func ScoreEvent(event any) (Report, error) {
	data, err := asJSON(event)
	if err != nil {
		return Report{}, err
	}
	return unpack(C.rh_guard_score_event_packed(data.ptr(), data.len()))
}

// Guard is a policy, ready to judge events. It holds no session state.
type Guard struct{ handle *handle }

// NewGuard makes a guard from the text of a TOML config; "" is the default policy. No config file is read.
func NewGuard(config string) (*Guard, error) {
	var guard *C.RhGuard
	data := text(config)
	if err := check(C.rh_guard_new(data.ptr(), data.len(), &guard)); err != nil {
		return nil, err
	}
	return &Guard{newHandle(unsafe.Pointer(guard), func(p unsafe.Pointer) { C.rh_guard_free((*C.RhGuard)(p)) })}, nil
}

// Close releases the guard, once the calls that are using it have returned.
func (g *Guard) Close() error { return g.handle.close() }

// Score judges an event, given as to [ScoreEvent], against the session so far and the files, and records it in
// the ledger. The ledger and the workspace may each be nil.
func (g *Guard) Score(event any, ledger *Ledger, workspace *Workspace) (report Report, err error) {
	data, err := asJSON(event)
	if err != nil {
		return report, err
	}
	err = g.with(ledger, workspace, func(g *C.RhGuard, l *C.RhGuardLedger, w *C.RhGuardWorkspace) error {
		report, err = unpack(C.rh_guard_score_packed(g, l, w, data.ptr(), data.len()))
		return err
	})
	return report, err
}

// Hook answers a host's payload as `rh-guard hook HOST --event EVENT` does. The event's name may be "".
func (g *Guard) Hook(host, event string, payload []byte, ledger *Ledger, workspace *Workspace) (reply Reply, err error) {
	h, e, p := text(host), text(event), text(payload)
	err = g.with(ledger, workspace, func(g *C.RhGuard, l *C.RhGuardLedger, w *C.RhGuardWorkspace) error {
		reply, err = decode[Reply](C.rh_guard_hook(g, l, w, h.ptr(), h.len(), e.ptr(), e.len(), p.ptr(), p.len()))
		return err
	})
	return reply, err
}

// Scan audits each transcript in the content of an agent's log.
func (g *Guard) Scan(log []byte) (scans []Scan, err error) {
	err = g.handle.use(func(guard unsafe.Pointer) error {
		scans, err = decode[[]Scan](C.rh_guard_scan((*C.RhGuard)(guard), text(log).ptr(), text(log).len()))
		return err
	})
	return scans, err
}

func (g *Guard) with(
	ledger *Ledger, workspace *Workspace, call func(*C.RhGuard, *C.RhGuardLedger, *C.RhGuardWorkspace) error,
) error {
	return g.handle.use(func(guard unsafe.Pointer) error {
		return ledger.use(func(l *C.RhGuardLedger) error {
			return workspace.use(func(w *C.RhGuardWorkspace) error { return call((*C.RhGuard)(guard), l, w) })
		})
	})
}
