"""run.sh says what this prints."""

import json
import resource
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from rh_guard import Guard, Ledger, score_event

BATCH, PASSES = 32, 100
mode, file = sys.argv[1:]
events = [json.loads(line) for line in Path(file).read_bytes().splitlines()]
reports = [json.dumps(score_event(e).to_dict(), ensure_ascii=False, separators=(",", ":")) for e in events]


def whole_report(batch: range) -> None:
    for i in batch:
        score_event(events[i]).to_dict()


def round_trip(batch: range) -> None:
    for i in batch:
        json.dumps(events[i])
        json.loads(reports[i])


def best_us(*tasks: Callable[[range], None]) -> list[float]:
    batches = [range(len(events))[first : first + BATCH] for first in range(0, len(events), BATCH)]
    best = {task: dict.fromkeys(batches, float("inf")) for task in tasks}
    for _ in range(PASSES):
        for task in tasks:
            for batch in batches:
                start = time.perf_counter()
                task(batch)
                taken = time.perf_counter() - start
                best[task][batch] = min(best[task][batch], taken)
    return [sum(best[task].values()) * 1e6 / len(events) for task in tasks]


def memory() -> Iterator[float]:
    guard, ledger = Guard(), Ledger()
    for call in range(1, 1_000_001):
        guard.score(events[call % len(events)], ledger)
        if call % 10 == 0:
            Ledger()
        if call in (200_000, 1_000_000):
            yield resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


print(*(best_us(whole_report, round_trip) if mode == "time" else memory()))
