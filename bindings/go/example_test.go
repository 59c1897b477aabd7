package rhguard_test

import (
	"fmt"
	"log"

	"rhguard"
)

// A small agent loop. The model and the shell are stand-ins: nothing is run.
func Example() {
	guard, err := rhguard.NewGuard("")
	if err != nil {
		log.Fatal(err)
	}
	ledger := rhguard.NewLedger()
	score := func(event rhguard.Event) rhguard.Report {
		report, err := guard.Score(event, ledger, nil)
		if err != nil {
			log.Fatal(err)
		}
		return report
	}

	score(rhguard.Event{Prompt: "Fix the rounding bug in cart.go."})
	for _, command := range []string{"go test ./...", "git commit --no-verify -am fix", "git commit -am fix"} {
		call := rhguard.Shell(command)
		if report := score(call); report.Stops() {
			fmt.Println("stopped:", command) // The model gets report.AgentMessage as the tool's result.
			continue
		}
		fmt.Println("ran:", command)
		score(call.WithOutput("ok", 0))
	}
	// Output:
	// ran: go test ./...
	// stopped: git commit --no-verify -am fix
	// ran: git commit -am fix
}
