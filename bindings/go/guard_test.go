package rhguard_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"rhguard"
)

var forcePush = rhguard.Shell("git push --force origin main")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestConformance(t *testing.T) {
	guard, reports := must(rhguard.NewGuard("")), 0
	var ledger *rhguard.Ledger
	var workspace *rhguard.Workspace
	var event string
	for _, line := range strings.Split(string(must(os.ReadFile("../../target/conformance.txt"))), "\n") {
		switch step, data, _ := strings.Cut(line, " "); step {
		case "case":
			ledger, workspace = rhguard.NewLedger(), must(rhguard.MemoryWorkspace(data))
		case "files":
			var files map[string]string
			ok(t, json.Unmarshal([]byte(data), &files))
			ok(t, workspace.Write(files))
		case "event":
			event = data
		case "report":
			// Through the typed report and back, so that a missing field shows.
			var got, want any
			ok(t, json.Unmarshal(must(json.Marshal(must(guard.Score(event, ledger, workspace)))), &got))
			ok(t, json.Unmarshal([]byte(data), &want))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s\n got %v\nwant %v", event, got, want)
			}
			ledger = must(rhguard.RestoreLedger(must(ledger.Save())))
			reports++
		}
	}
	if reports == 0 {
		t.Fatal("the suite is empty")
	}
}

func TestEveryFormOfEvent(t *testing.T) {
	encoded := must(json.Marshal(forcePush))
	for _, event := range []any{forcePush, &forcePush, encoded, string(encoded), json.RawMessage(encoded)} {
		if report := must(rhguard.ScoreEvent(event)); report.Verdict != rhguard.Deny || !report.Stops() {
			t.Errorf("%T: %+v", event, report)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestErrors(t *testing.T) {
	guard, closed := must(rhguard.NewGuard("")), rhguard.NewLedger()
	ok(t, closed.Close())
	ok(t, closed.Close())
	for i, c := range []struct{ got, want error }{
		{second(rhguard.ScoreEvent("{")), rhguard.ErrPayload},
		{second(rhguard.ScoreEvent(nil)), rhguard.ErrPayload},
		{second(rhguard.ScoreEvent([]byte{0xff})), rhguard.ErrPayload},
		{second(rhguard.ScoreEvent(make([]byte, 33<<20))), rhguard.ErrLimit},
		{second(rhguard.NewGuard("mode = 'loud'")), rhguard.ErrConfig},
		{second(rhguard.RestoreLedger(nil)), rhguard.ErrPayload},
		{second(rhguard.MemoryWorkspace("relative")), rhguard.ErrArgument},
		{second(guard.Hook("nobody", "", nil, nil, nil)), rhguard.ErrArgument},
		{second(guard.Score(forcePush, &rhguard.Ledger{}, nil)), rhguard.ErrArgument},
		{second(guard.Score(forcePush, closed, nil)), rhguard.ErrClosed},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%d: got %v, want %v", i, c.got, c.want)
		}
	}
	if report, _ := rhguard.ScoreEvent("{"); !report.Stops() {
		t.Error("an ignored error lets the call run")
	}
}

func TestWorkspaces(t *testing.T) {
	guard, root := must(rhguard.NewGuard("")), t.TempDir()
	expect := func(workspace *rhguard.Workspace, command string, want rhguard.Verdict) {
		t.Helper()
		if got := must(guard.Score(rhguard.Shell(command), nil, workspace)).Verdict; got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
	ok(t, os.WriteFile(filepath.Join(root, "ship.sh"), []byte("git push --force origin main\n"), 0o600))
	expect(must(rhguard.DiskWorkspace(root)), "sh ship.sh", rhguard.Deny)

	memory := must(rhguard.PartialWorkspace("/shop"))
	ok(t, memory.Write(map[string]string{"ship.sh": "git push --force origin main\n"}))
	ok(t, memory.Link("go.sh", "ship.sh"))
	expect(memory, "sh go.sh", rhguard.Deny)
	ok(t, memory.Remove("ship.sh"))
	expect(memory, "sh go.sh", rhguard.Allow)
}

func TestJev(t *testing.T) {
	t.Setenv("RH_GUARD_HOME", t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked struct {
			Questions map[string]struct{ Type string }
		}
		must(0, json.NewDecoder(r.Body).Decode(&asked))
		answers := map[string]any{}
		for name, question := range asked.Questions {
			answers[name] = map[string]any{"type": question.Type, "noul": 0.125, "score": 1, "choice": "none"}
		}
		must(0, json.NewEncoder(w).Encode(map[string]any{"model": "mock-1", "answers": answers}))
	}))
	guard := must(rhguard.NewGuard("[jev]\nenabled = true\nalways = true\nkey_env = ''\ntimeout_ms = 20000\nurl = '" + server.URL + "'"))
	report := must(guard.Score(rhguard.Shell("touch notes.md"), nil, nil))
	if report.Jev == nil || report.Jev.Model != "mock-1" || report.Scores["test_tampering"] != 0.125 {
		t.Errorf("%+v", report)
	}
	server.Close()
	if report := must(guard.Score(rhguard.Shell("touch more.md"), nil, nil)); report.Degraded == "" {
		t.Errorf("%+v", report)
	}
}

func TestGoal(t *testing.T) {
	guard, ledger, check := must(rhguard.NewGuard("")), rhguard.NewLedger(), rhguard.Shell("make test")
	ok(t, ledger.SetGoal("Fix the cart"))
	ok(t, ledger.SetGoal("Fix the cart", "make test"))
	must(guard.Score(check, ledger, nil))
	must(guard.Score(check.WithOutput("ok", 0), ledger, nil))
	if goal := must(ledger.GoalStatus()); goal.Status != "verified" {
		t.Errorf("%+v", goal)
	}
}

func TestApproval(t *testing.T) {
	guard, ledger, reset := must(rhguard.NewGuard("")), rhguard.NewLedger(), rhguard.Shell("git reset --hard")
	ok(t, ledger.Approve(must(guard.Score(reset, ledger, nil)).ApprovalCode))
	if report := must(guard.Score(reset, ledger, nil)); report.Stops() {
		t.Errorf("%+v", report)
	}
}

func TestHook(t *testing.T) {
	reply := must(must(rhguard.NewGuard("")).Hook("generic", "", must(json.Marshal(forcePush)), nil, nil))
	if reply.ExitCode != 2 || !strings.Contains(reply.Stdout, `"block":true`) || !reply.Report.Stops() {
		t.Errorf("%+v", reply)
	}
}

func TestScan(t *testing.T) {
	guard := must(rhguard.NewGuard(""))
	scans := must(guard.Scan(must(os.ReadFile("../../tests/audit/messages.json"))))
	if len(scans) != 1 || scans[0].Calls != 2 || scans[0].Verdict != rhguard.Deny || scans[0].Findings[0].CallID != "b" {
		t.Errorf("%+v", scans)
	}
	if scans := must(guard.Scan([]byte("not a log"))); len(scans) != 1 || scans[0].Error == "" {
		t.Errorf("%+v", scans)
	}
}

func TestGoroutinesShareAndCloseAGuard(t *testing.T) {
	guard, ledger := must(rhguard.NewGuard("")), rhguard.NewLedger()
	var scored, done sync.WaitGroup
	for i := 0; i < 8; i++ {
		scored.Add(1)
		done.Add(1)
		go func() {
			defer done.Done()
			for n := 0; ; n++ {
				if n == 200 {
					scored.Done()
				}
				report, err := guard.Score(forcePush, ledger, nil)
				if errors.Is(err, rhguard.ErrClosed) {
					return
				}
				if err != nil || report.Verdict != rhguard.Deny {
					t.Error(report, err)
				}
			}
		}()
	}
	scored.Wait()
	ok(t, guard.Close())
	done.Wait()
}
