"""run.sh says what this prints."""

import json
import resource
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

from rh_guard import Guard, Ledger, score_event

events = [json.loads(line) for line in Path(sys.argv[1]).read_bytes().splitlines()]
reports = [json.dumps(score_event(event).to_dict(), separators=(",", ":")) for event in events]


def best_us(one_pass: Callable[[], None]) -> float:
    return min(timeit.repeat(one_pass, number=1, repeat=500)) * 1e6 / len(events)


def score() -> None:
    for event in events:
        _ = score_event(event).verdict


def round_trip() -> None:
    for event, report in zip(events, reports, strict=True):
        json.dumps(event)
        json.loads(report)


print(best_us(score), best_us(round_trip), end="")

guard, ledger = Guard(), Ledger()
for call in range(1, 1_000_001):
    guard.score(events[call % len(events)], ledger)
    if call % 10 == 0:
        Ledger()
    if call in (200_000, 1_000_000):
        print("", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, end="")
