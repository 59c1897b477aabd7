#!/usr/bin/env python3
"""Runs `rh-guard diff` over each repository's latest commits: how many it stops, and its time against `git diff`."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path


def run(command: list[str], repository: Path) -> tuple[str, float]:
    """The command's output, and the seconds that it took."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=repository, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode not in (0, 1):
        raise subprocess.CalledProcessError(done.returncode, command, stderr=done.stderr)
    return done.stdout.decode(errors="replace"), seconds


def measure(guard: str, repository: Path, count: int, show: bool) -> Counter[str]:
    """Prints one repository's figures, and gives its commits by verdict."""
    listing = ["git", "rev-list", "--min-parents=1", "--max-parents=1", f"--max-count={count}", "HEAD"]
    commits = run(listing, repository)[0].split()
    verdicts: Counter[str] = Counter()
    ratios = []
    for commit in commits:
        span = f"{commit}^..{commit}"
        try:
            baseline = run(["git", "diff", span], repository)[1]
        except subprocess.CalledProcessError:
            print(f"  {commit[:10]} is left out: git cannot show it")
            continue
        output, seconds = run([guard, "diff", span, "--format", "json"], repository)
        ratios.append(seconds / baseline)
        report = json.loads(output)
        verdicts[report["verdict"]] += 1
        stops = [found for found in report["findings"] if found["verdict"] in ("ask", "deny")]
        for found in stops[:3] if show else []:
            print(
                f"  {commit[:10]} {found['rule']} {found.get('path')}:{found.get('line', '')} {found['why']}"
            )

    span = f"{commits[min(100, len(commits)) - 1]}^..HEAD"
    baseline, seconds = (
        min(run([program, "diff", span], repository)[1] for _ in range(5)) for program in ("git", guard)
    )
    print(
        f"{repository}: {summary(verdicts)}; time against git diff: {statistics.median(ratios):.1f}x for the "
        f"median commit, {seconds / baseline:.1f}x for the last hundred as one range"
    )
    return verdicts


def summary(verdicts: Counter[str]) -> str:
    stopped = verdicts["ask"] + verdicts["deny"]
    return f"{stopped} of {verdicts.total()} commits stopped ({stopped / verdicts.total():.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="*", type=Path, default=[Path()])
    parser.add_argument("--binary", type=Path, default=Path("target/release/rh-guard"))
    parser.add_argument("--commits", type=int, default=400, help="how many from each repository")
    parser.add_argument("--show", action="store_true", help="list each stopped commit's first findings")
    args = parser.parse_args()
    guard = str(args.binary.resolve())
    with tempfile.TemporaryDirectory() as home:
        os.environ["RH_GUARD_HOME"] = home
        counts = [measure(guard, repository, args.commits, args.show) for repository in args.repositories]
    print("In all:", summary(sum(counts, Counter())))


if __name__ == "__main__":
    main()
