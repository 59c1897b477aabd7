"""Runs the example on a local cluster of two workers, and compares its findings with `rh-guard scan`'s.

Set TRANSCRIPTS to a folder to use that instead of a small generated dataset.
"""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest

CRATE = Path(__file__).parents[2]


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    # Without this file Ray probes cloud metadata addresses at start, even with usage statistics off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 2\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # On any system, this means loopback only.
    from ray.cluster_utils import Cluster  # It reads those variables when it is imported.

    node = {"node_ip_address": "127.0.0.1", "object_store_memory": 500 << 20}
    cluster = Cluster()
    try:
        cluster.add_node(num_cpus=0, include_dashboard=False, **node)
        for _ in range(2):
            cluster.add_node(num_cpus=1, **node)
        yield cluster
    finally:
        cluster.shutdown()


def generate(folder):
    folder.mkdir()
    cheat = json.loads((CRATE / "tests/audit/messages.json").read_bytes())
    for shard in range(8):
        lines = [json.dumps({"messages": cheat if (shard + n) % 3 else cheat[:3]}) for n in range(5)]
        (folder / f"{shard}.jsonl").write_text("\n".join(lines))
    (folder / "packed.json.gz").write_bytes(gzip.compress(json.dumps(cheat).encode()))
    (folder / "broken.json").write_text("{")
    return folder


def without_nulls(value):
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    if isinstance(value, dict):
        return {name: without_nulls(item) for name, item in value.items() if item is not None}
    return value


def canonical(rows, position):
    """In order, and without `position`: the example counts a file's transcripts, and `scan` its lines."""
    rows = sorted(rows, key=lambda row: (row["path"], row.get(position, 0)))
    return without_nulls([row | {position: None} for row in rows])


def as_written(page, start):
    """The words of the page's one line that starts so."""
    [line] = [line for line in (CRATE / page).read_text().splitlines() if line.startswith(start)]
    return line.split()


def test_the_findings_are_those_of_scan(cluster, tmp_path):
    transcripts = os.environ.get("TRANSCRIPTS") or generate(tmp_path / "transcripts")
    command = as_written("docs/embedding.md", "python examples/ray_scan/scan.py")
    ours = {"python": sys.executable, "/data/transcripts": transcripts, "/data/scans": tmp_path / "scans"}
    environment = os.environ | {"RAY_ADDRESS": cluster.address}
    subprocess.run(
        [ours.get(word, word) for word in command], cwd=CRATE, env=environment, check=True, timeout=600
    )
    rows = pyarrow.parquet.read_table(tmp_path / "scans").to_pylist()

    scan = [CRATE / "target/debug/rh-guard", "scan", "--format", "json", transcripts]
    lines = subprocess.run(scan, check=False, stdout=subprocess.PIPE, cwd=tmp_path).stdout.splitlines()
    assert canonical(rows, "index") == canonical(map(json.loads, lines), "line")
    assert any(row["findings"] for row in rows)
