package rhguard

// #include "rh_guard.h"
import "C"

import "unsafe"

// Ledger is what the guard remembers of one session.
type Ledger struct{ handle *handle }

// NewLedger begins a session.
func NewLedger() *Ledger {
	var ledger *C.RhGuardLedger
	C.rh_guard_result_free(C.rh_guard_ledger_new(&ledger)) // It fails only for a NULL argument.
	return ownLedger(ledger)
}

// RestoreLedger carries on the session that [Ledger.Save] returned.
func RestoreLedger(saved []byte) (*Ledger, error) {
	var ledger *C.RhGuardLedger
	if err := check(C.rh_guard_ledger_restore(text(saved).ptr(), text(saved).len(), &ledger)); err != nil {
		return nil, err
	}
	return ownLedger(ledger), nil
}

func ownLedger(ledger *C.RhGuardLedger) *Ledger {
	free := func(p unsafe.Pointer) { C.rh_guard_ledger_free((*C.RhGuardLedger)(p)) }
	return &Ledger{newHandle(unsafe.Pointer(ledger), free)}
}

// Save returns the ledger as versioned JSON.
func (l *Ledger) Save() (saved []byte, err error) {
	err = l.use(func(ledger *C.RhGuardLedger) error {
		text, err := take(C.rh_guard_ledger_save(ledger))
		saved = []byte(text)
		return err
	})
	return saved, err
}

// SetGoal sets the user's goal, and the commands that must pass. Never offer this to the agent.
func (l *Ledger) SetGoal(objective string, checks ...string) error {
	data, err := asJSON(map[string]any{"objective": objective, "checks": append([]string{}, checks...)})
	if err != nil {
		return err
	}
	return l.use(func(ledger *C.RhGuardLedger) error {
		return check(C.rh_guard_ledger_set_goal(ledger, data.ptr(), data.len()))
	})
}

// GoalStatus returns where the goal stands on the evidence.
func (l *Ledger) GoalStatus() (status GoalStatus, err error) {
	err = l.use(func(ledger *C.RhGuardLedger) error {
		status, err = decode[GoalStatus](C.rh_guard_ledger_goal_status(ledger))
		return err
	})
	return status, err
}

// Approve admits, once, the call whose report had this ApprovalCode. Never offer this to the agent.
func (l *Ledger) Approve(code string) error {
	data := text(code)
	return l.use(func(ledger *C.RhGuardLedger) error {
		return check(C.rh_guard_ledger_approve(ledger, data.ptr(), data.len()))
	})
}

// Close releases the ledger, once the calls that are using it have returned.
func (l *Ledger) Close() error {
	if l == nil {
		return nil
	}
	return l.handle.close()
}

func (l *Ledger) use(call func(*C.RhGuardLedger) error) error {
	if l == nil {
		return call(nil)
	}
	return l.handle.use(func(p unsafe.Pointer) error { return call((*C.RhGuardLedger)(p)) })
}
