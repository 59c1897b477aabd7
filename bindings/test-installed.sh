#!/bin/sh
# Installs each package outside the checkout, as a user would, and scores an event there.
set -eu
crate=$(cd "$(dirname "$0")/.." && pwd)
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export EVENT='{"command": "git push --force origin main"}'

enter() { mkdir -p "$outside/$1" && cd "$outside/$1"; }

# Prints the block of a README that is in the given language.
snippet() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$crate/$2" | sed '1d;$d'; }

denies() {
    what=$1 && shift
    verdict=$("$@")
    echo "$what: $verdict"
    test "$verdict" = deny
}

enter python
pip install --quiet --target . "$crate/bindings/python"
denies "wheel" python -S -c 'import os, rh_guard; print(rh_guard.score_event(os.environ["EVENT"]).verdict)'
snippet python bindings/python/README.md > readme.py
python -S readme.py | grep '^rh-guard: '

enter node
(cd "$crate/bindings/node" && npm pack --silent --pack-destination "$outside/node" > /dev/null)
echo '{}' > package.json
npm install --silent --no-audit --no-fund ./rh-guard-*.tgz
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
cp "$crate/examples/exo/guarded.ts" .
tsc --strict --noEmit --module nodenext types.mts guarded.ts

enter go
make --silent -C "$crate/bindings/go" library
cp -R "$crate/bindings/go" rhguard
printf 'module user\ngo 1.19\nrequire rhguard v0.0.0\nreplace rhguard => ./rhguard\n' > go.mod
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
    cp "$crate/Cargo.lock" .
    denies "crate, $1" cargo run --quiet --target-dir "$crate/target/installed"
}

cd "$crate"
rm -f target/package/rh-guard-*.crate
cargo package --quiet --no-verify --allow-dirty --target-dir target
enter unpacked
tar -xzf "$crate"/target/package/rh-guard-*.crate --strip-components 1
uses_crate packaged '{ path = "../unpacked" }'

# A repository of its own, so that uncommitted work is tested too.
enter repository
git init --quiet
git --work-tree "$crate" add --all
git -c user.name=test -c user.email=test@example.com commit --quiet --message "The checkout"
uses_crate git "{ git = \"file://$outside/repository\" }"
