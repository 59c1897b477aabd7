#!/bin/sh
# Installs each package outside the checkout with its README's own commands, and scores an event there.
set -eu
REPOSITORY=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tests/support/manual.sh
. "$REPOSITORY/tests/support/manual.sh"
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export EVENT='{"command": "git push --force origin main"}'

# The READMEs' name for the checkout, as seen from a user's project.
ln -s "$REPOSITORY" "$outside/rh-guard"

enter() { mkdir -p "$outside/$1" && cd "$outside/$1"; }

denies() {
    what=$1 && shift
    verdict=$("$@")
    echo "$what: $verdict"
    test "$verdict" = deny
}

# A release build takes minutes, and the tests have made the debug one already.
(
    cd "$REPOSITORY"
    export CARGO_INSTALL_ROOT="$outside/cargo" CARGO_TERM_QUIET=true
    # shellcheck disable=SC2317 # The README's line calls it.
    cargo() { command cargo "$@" --debug; }
    as_written README.md 'cargo install'
)
enter home
# shellcheck disable=SC2016 # The inner shell expands it.
denies "binary" env -i HOME="$PWD" sh -c '"$0" check "git push --force origin main" | head -n 1' "$outside/cargo/bin/rh-guard"

enter python
python -m venv venv
(
    cd "$REPOSITORY"
    # shellcheck source=/dev/null
    . "$outside/python/venv/bin/activate"
    export PIP_QUIET=1
    as_written bindings/python/README.md 'pip install'
)
denies "wheel" venv/bin/python -c 'import os, rh_guard; print(rh_guard.score_event(os.environ["EVENT"]).verdict)'
snippet python bindings/python/README.md > readme.py
venv/bin/python readme.py | grep '^rh-guard: '

export npm_config_loglevel=error npm_config_audit=false npm_config_fund=false
cd "$REPOSITORY"
rm -f bindings/node/rh-guard-*.tgz
as_written bindings/node/README.md 'cd bindings/node'
enter node
echo '{}' > package.json
as_written bindings/node/README.md 'npm install'
echo 'console.log(require("rh-guard").scoreEvent(process.env.EVENT).verdict);' > main.cjs
cat > main.mjs << 'END'
import { Guard } from "rh-guard";
import "rh-guard/exo";
console.log((await new Guard().scoreAsync(process.env.EVENT)).verdict);
END
snippet js bindings/node/README.md > readme.mjs
for runtime in node bun; do
    "$runtime" readme.mjs | grep '^rh-guard: '
    denies "$runtime, CommonJS" "$runtime" main.cjs
    denies "$runtime, ESM" "$runtime" main.mjs
done
echo 'import { scoreEvent, type Verdict } from "rh-guard"; export const v: Verdict = scoreEvent({}).verdict;' > types.mts
cp "$REPOSITORY/examples/exo/guarded.ts" .
tsc --strict --noEmit --module nodenext types.mts guarded.ts

cd "$REPOSITORY"
as_written bindings/go/README.md 'make'
enter go
go mod init user
as_written bindings/go/README.md 'go mod edit'
snippet go bindings/go/README.md > main.go
go run . | grep '^rh-guard: '

uses_crate() {
    enter "$1"
    mkdir src
    printf '[package]\nname = "user"\nedition = "2024"\n[profile.dev]\ndebug = false\n[dependencies]\nrh-guard = %s\n' "$2" > Cargo.toml
    cat > src/main.rs << 'END'
fn main() {
    let event = rh_guard::Event::from_json(env!("EVENT").as_bytes()).unwrap();
    println!("{}", rh_guard::score_event(&event).verdict);
}
END
    cp "$REPOSITORY/Cargo.lock" .
    denies "crate, $1" cargo run --quiet --target-dir "$REPOSITORY/target/installed"
}

cd "$REPOSITORY"
rm -f target/package/rh-guard-*.crate
cargo package --quiet --no-verify --allow-dirty --target-dir target
enter unpacked
tar -xzf "$REPOSITORY"/target/package/rh-guard-*.crate --strip-components 1
uses_crate packaged '{ path = "../unpacked" }'

# A repository of its own, so that uncommitted work is tested too.
enter repository
git init --quiet
git --work-tree "$REPOSITORY" add --all
git -c user.name=test -c user.email=test@example.com commit --quiet --message "The checkout"
uses_crate git "{ git = \"file://$outside/repository\" }"
