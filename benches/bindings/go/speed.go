// ../run.sh says what this prints.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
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

func bestMicroseconds(count int, tasks ...func(int)) []float64 {
	const batch, passes = 32, 100
	best := map[[2]int]time.Duration{}
	for pass := 0; pass < passes; pass++ {
		for turn, task := range tasks {
			for first := 0; first < count; first += batch {
				start := time.Now()
				for i := first; i < first+batch && i < count; i++ {
					task(i)
				}
				if taken, key := time.Since(start), [2]int{turn, first}; pass == 0 || taken < best[key] {
					best[key] = taken
				}
			}
		}
	}
	each := make([]float64, len(tasks))
	for key, taken := range best {
		each[key[0]] += taken.Seconds() * 1e6 / float64(count)
	}
	return each
}

func printTimes(events []rhguard.Event) {
	var reports [][]byte
	for _, event := range events {
		reports = append(reports, must(json.Marshal(must(rhguard.ScoreEvent(event)))))
	}
	call := func(i int) { must(rhguard.ScoreEvent(events[i])) }
	roundTrip := func(i int) {
		must(json.Marshal(events[i]))
		decode[rhguard.Report](reports[i])
	}
	best := bestMicroseconds(len(events), call, roundTrip)
	fmt.Println(best[0], best[1])
}

func printMemory(events []rhguard.Event) {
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
	fmt.Println()
}

func main() {
	var events []rhguard.Event
	for _, line := range bytes.Split(bytes.TrimSpace(must(os.ReadFile(os.Args[2]))), []byte("\n")) {
		events = append(events, decode[rhguard.Event](line))
	}
	if os.Args[1] == "time" {
		printTimes(events)
	} else {
		printMemory(events)
	}
}
