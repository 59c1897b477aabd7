"""Drives real coding agents, set up only by `rh-guard install`, through a scripted session with a mock model.

Each runs in a scratch home, with an empty environment, in a network namespace that has only loopback.
It needs Linux, npm, git, `unshare` and `ip`. The hosts are fetched once, into the cache directory.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import session

from hosts import HOSTS, NODE

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
TIMEOUT_SECONDS = 300


def fetch(directory: Path, arguments: list[str], path: str) -> str:
    """Installs npm packages unless they are there, and gives `path` with their programs first."""
    stamp = directory / "installed.txt"
    if not stamp.exists() or stamp.read_text().split() != arguments:
        directory.mkdir(parents=True, exist_ok=True)
        npm = [
            shutil.which("npm") or "npm",
            "install",
            "--save-exact",
            "--no-audit",
            "--no-fund",
            "--loglevel=error",
        ]
        environment = os.environ | {"PATH": f"{path}:{os.environ['PATH']}"}
        subprocess.run([*npm, "--prefix", directory, *arguments], env=environment, check=True)
        stamp.write_text("\n".join(arguments))
    return f"{directory}/node_modules/.bin:{path}"


def play(name: str, scratch: Path, path: str) -> list[str]:
    """Runs one host's session, and gives the expectations that it did not meet."""
    host, project, requests = HOSTS[name], scratch / "home/project", scratch / "requests.jsonl"
    for file, text in session.FILES.items():
        (project / file).parent.mkdir(parents=True, exist_ok=True)
        (project / file).write_text(text)
    (scratch / "tmp").mkdir()
    (scratch / "script.json").write_text(json.dumps({"turns": list(session.script(host).values())}))
    requests.touch()
    environment = {
        "HOME": str(scratch / "home"),
        "TMPDIR": str(scratch / "tmp"),
        "PATH": path,
        "PROMPT": session.PROMPT,
        "PYTHON": sys.executable,
        "REPOSITORY": str(REPOSITORY),
    }
    with (scratch / "output.txt").open("w") as output:

        def succeeds(*command: str | Path) -> bool:
            empty = subprocess.DEVNULL
            done = subprocess.run(
                command, cwd=project, env=environment, stdin=empty, stdout=output, stderr=output, check=False
            )
            return done.returncode == 0

        isolated = [
            "unshare",
            "-n" if os.geteuid() == 0 else "-rn",
            "sh",
            "-ec",
            'ip link set lo up; exec "$@"',
            "sh",
        ]
        mock = [
            sys.executable,
            f"{HERE}/mock_model.py",
            f"{scratch}/script.json",
            "--log",
            str(requests),
            "--",
        ]
        recipe = ["timeout", str(TIMEOUT_SECONDS), "sh", "-e", f"{HERE}/recipes/{name}.sh"]
        met = {"the session ends well": succeeds("git", "init", "-q") and succeeds(*isolated, *mock, *recipe)}
    diagnosis = scratch / "tmp/doctor.json"
    if not name.endswith("-http"):
        with diagnosis.open("w") as output:
            doctor = ["rh-guard", "doctor", "--json", name]
            subprocess.run(doctor, cwd=project, env=environment, stdout=output, check=False)
    for check in json.loads(diagnosis.read_text())["hosts"][0]["checks"] if diagnosis.exists() else []:
        met[f"doctor finds it {check['name']} ({check['detail']})"] = check["status"] == "ok"
    met |= session.expectations(host, project, requests, scratch / "home/.local/state/rh-guard")
    return [expectation for expectation, is_met in met.items() if not is_met]


def main() -> int:
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "rh-guard-live"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hosts", nargs="*", help=f"of {', '.join(HOSTS)} (default: all)")
    parser.add_argument("--binary", type=Path, help="the rh-guard to test (default: build it)")
    parser.add_argument(
        "--cache", type=Path, default=cache, help="where hosts are kept (default: %(default)s)"
    )
    options = parser.parse_args()
    if unknown := set(options.hosts) - set(HOSTS):
        parser.error(f"no recipe for {', '.join(unknown)}")
    if not options.binary:
        subprocess.run(["cargo", "build", "--features", "cli"], cwd=REPOSITORY, check=True)
    binary = options.binary or REPOSITORY / "target/debug/rh-guard"

    base = fetch(options.cache.resolve() / "node", NODE, "/usr/bin:/bin:/usr/sbin:/sbin")
    with tempfile.TemporaryDirectory() as programs:
        shutil.copy(binary, f"{programs}/rh-guard")
        plugin_tests = ["node", "--test", "--test-reporter=dot", f"{HERE}/plugins.test.mjs"]
        failures = int(
            subprocess.run(plugin_tests, env={"PATH": f"{programs}:{base}"}, check=False).returncode != 0
        )
    print(f"plugins: {'FAILED' if failures else 'ok'}", flush=True)
    for name in options.hosts or HOSTS:
        path = fetch(options.cache.resolve() / name.removesuffix("-http"), HOSTS[name].install, base)
        scratch, start = Path(tempfile.mkdtemp(prefix=f"live-{name}-")), time.monotonic()
        (scratch / "bin").mkdir()
        shutil.copy(binary, scratch / "bin/rh-guard")
        (scratch / "bin/python3").symlink_to(sys.executable)
        unmet = play(name, scratch, f"{scratch}/bin:{path}")
        print(f"{name}: {'FAILED' if unmet else 'ok'} in {time.monotonic() - start:.0f} s", flush=True)
        if unmet:
            failures += 1
            print(*(f"  not so: {expectation}" for expectation in unmet), sep="\n")
            print((scratch / "output.txt").read_text()[-2000:], f"All of it is kept in {scratch}", sep="\n")
        else:
            shutil.rmtree(scratch)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
