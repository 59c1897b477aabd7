// ../run.sh says what this prints.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"syscall"
	"time"

	"rhguard"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](data []byte) (value T) {
	err := json.Unmarshal(data, &value)
	return must(value, err)
}

func bestMicroseconds(count int, each func(int)) float64 {
	best := math.Inf(1)
	for pass := 0; pass < 500; pass++ {
		start := time.Now()
		for i := 0; i < count; i++ {
			each(i)
		}
		best = math.Min(best, time.Since(start).Seconds())
	}
	return best * 1e6 / float64(count)
}

func main() {
	var events []rhguard.Event
	var reports [][]byte
	for _, line := range bytes.Split(bytes.TrimSpace(must(os.ReadFile(os.Args[1]))), []byte("\n")) {
		event := decode[rhguard.Event](line)
		events, reports = append(events, event), append(reports, must(json.Marshal(must(rhguard.ScoreEvent(event)))))
	}
	fmt.Print(
		bestMicroseconds(len(events), func(i int) { must(rhguard.ScoreEvent(events[i])) }),
		bestMicroseconds(len(events), func(i int) {
			must(json.Marshal(events[i]))
			decode[rhguard.Report](reports[i])
		}),
	)

	guard, ledger := must(rhguard.NewGuard("")), rhguard.NewLedger()
	for call := 1; call <= 1_000_000; call++ {
		must(guard.Score(events[call%len(events)], ledger, nil))
		if call%10 == 0 {
			rhguard.NewLedger()
		}
		if call == 200_000 || call == 1_000_000 {
			var usage syscall.Rusage
			must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
			fmt.Print(" ", float64(usage.Maxrss)/1024)
		}
	}
}
