"""Builds the C library, and links it with the shim in `native` into the wheel's extension module."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MODULE = "src/rh_guard/_native.abi3.so"
LINKING = (
    ["-Wl,-dead_strip,-undefined,dynamic_lookup"]
    if sys.platform == "darwin"
    else ["-s", "-Wl,--gc-sections,--exclude-libs,ALL", "-lpthread", "-ldl", "-lm"]
)


class CargoBuild(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root).resolve()
        crate, headers = package.parents[1], Path(sysconfig.get_path("include"))
        if not (headers / "Python.h").is_file():
            raise FileNotFoundError(f"{headers} has no Python.h: install Python's headers (python3-dev)")

        profile = os.environ.get("RH_GUARD_PROFILE") or "release"
        cargo = ["cargo", "libraries", "--profile", profile, "--target-dir", "target/libraries"]
        subprocess.run(cargo, cwd=crate, check=True)
        library = crate / "target/libraries" / ("debug" if profile == "dev" else profile) / "librh_guard.a"
        cc = [*shlex.split(os.environ.get("CC") or "cc"), "-std=c11", "-O2", "-shared", "-fPIC"]
        sources = [f"-I{headers}", f"-I{crate / 'include'}", "native/module.c", str(library)]
        subprocess.run([*cc, *sources, *LINKING, "-o", MODULE], cwd=package, check=True)

        build_data["artifacts"].append(MODULE)
        build_data["extra_metadata"] = {str(path): path.name for path in crate.glob("LICENSE-*")}
        build_data["tag"] = "cp310-abi3-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False
