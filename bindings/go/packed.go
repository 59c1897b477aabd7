package rhguard

// #include "rh_guard.h"
import "C"

import (
	"encoding/json"
	"strconv"
	"strings"
)

// fields is what is left of a report's fields, as rh_guard_score_packed in rh_guard.h lists them.
type fields string

func (f *fields) next() string {
	field, rest, _ := strings.Cut(string(*f), "\x00")
	*f = fields(rest)
	return field
}

// unpack frees a result, and returns its report or its error.
func unpack(result C.RhGuardResult) (Report, error) {
	text, err := take(result)
	if err != nil {
		return Report{}, err
	}
	f := fields(text)
	report := Report{
		Enforced: Verdict(f.next()), AgentMessage: f.next(), UserMessage: f.next(), ApprovalCode: f.next(),
		Verdict: Verdict(f.next()), Mode: f.next(), Backend: f.next(), Degraded: f.next(),
		Findings: []Finding{}, Effects: make([]Effect, 0, 4), Scores: map[string]float64{},
	}
	if opinion := f.next(); opinion != "" {
		report.Jev = new(Opinion)
		if err := json.Unmarshal([]byte(opinion), report.Jev); err != nil {
			return Report{}, err
		}
	}
	for rule := f.next(); rule != ""; rule = f.next() {
		report.Findings = append(report.Findings, Finding{
			Rule: rule, Kind: f.next(), Tier: f.next(), Verdict: Verdict(f.next()),
			Path: f.next(), Line: int(number(f.next())), Target: f.next(),
			Excerpt: f.next(), Why: f.next(), Instead: f.next(), UserSaid: f.next(),
		})
	}
	for kind := f.next(); kind != ""; kind = f.next() {
		report.Effects = append(report.Effects, Effect{Kind: kind, Detail: f.next()})
	}
	for kind := f.next(); kind != ""; kind = f.next() {
		report.Scores[kind] = number(f.next())
	}
	return report, nil
}

// number is 0 for a field that is absent.
func number(field string) (value float64) {
	if field != "" {
		value, _ = strconv.ParseFloat(field, 64)
	}
	return value
}
