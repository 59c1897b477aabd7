"""Builds the C library and puts it inside the wheel."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY = {"darwin": "librh_guard.dylib", "win32": "rh_guard.dll"}.get(sys.platform, "librh_guard.so")


class CargoBuild(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        crate = Path(self.root).resolve().parents[1]
        profile = os.environ.get("RH_GUARD_PROFILE") or "release"
        cargo = ["cargo", "libraries", "--profile", profile, "--target-dir", "target"]
        subprocess.run(cargo, cwd=crate, check=True)

        built = crate / "target" / ("debug" if profile == "dev" else profile) / LIBRARY
        build_data["force_include"][str(built)] = f"rh_guard/{LIBRARY}"
        build_data["extra_metadata"] = {str(path): path.name for path in crate.glob("LICENSE-*")}
        # Loaded through ctypes, so one wheel serves every Python version.
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False
