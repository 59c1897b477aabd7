"""Audits a dataset of agent transcripts on a Ray cluster, and writes one Parquet row for each transcript."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import ray

import rh_guard

TEXT_FIELDS = "event tool call_id rule kind tier verdict path target excerpt why instead user_said"
FINDING = pa.struct(
    {"step": pa.int64(), "line": pa.int64()} | dict.fromkeys(TEXT_FIELDS.split(), pa.string())
)
# Stated, so that a block with no findings has the same columns as the rest.
SCHEMA = pa.schema(
    dict.fromkeys(["path", "id", "format", "verdict", "error"], pa.string())
    | {"index": pa.int64(), "calls": pa.int64(), "findings": pa.list_(FINDING)}
)


def scan_files(files: pa.Table, guard: rh_guard.Guard) -> pa.Table:
    def rows() -> Iterator[dict[str, Any]]:
        for path, log in zip(files["path"], files["bytes"], strict=True):
            for index, scan in enumerate(guard.scan(log.as_py())):
                yield {"path": path.as_py(), "index": index, "findings": [], **scan.to_dict()}

    return pa.Table.from_pylist(list(rows()), schema=SCHEMA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcripts", nargs="+", help="files or folders that every node can read")
    parser.add_argument("--output", required=True, help="a new folder for the Parquet files")
    parser.add_argument("--config", type=Path, help="a TOML config")
    parser.add_argument("--address", default="auto", help="the cluster's address")
    options = parser.parse_args()

    guard = rh_guard.Guard(options.config.read_text(encoding="utf-8") if options.config else "")
    ray.init(address=options.address)
    files = ray.data.read_binary_files(options.transcripts, include_paths=True)
    scans = files.map_batches(partial(scan_files, guard=guard), batch_format="pyarrow", batch_size=None)
    scans.write_parquet(options.output, mode=ray.data.SaveMode.ERROR)


if __name__ == "__main__":
    main()
