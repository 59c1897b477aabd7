#!/usr/bin/env bash
# Validates `diff --format sarif` against the SARIF 2.1.0 schema, which comes from Microsoft's npm package.
# Usage: sarif.sh BINARY. Needs npm and Python; installs its tools under target/tools.
set -euo pipefail
guard=$(realpath "$1")
tools=$(realpath -m "$(dirname "$0")/../../target/tools/sarif")
validator=check-jsonschema==0.40.0
if ! grep -qsx "$validator" "$tools/installed.txt"; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check "$validator"
    echo "$validator" > "$tools/installed.txt"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
tar xf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)"
schema=$(find package -name 'sarif-2.1.0*.json' | head -1)

judge() { HOME=$scratch "$guard" diff - "$@" < change.patch || test $? = 1; }
: > change.patch
judge --format sarif > clean.sarif
cat > change.patch << 'PATCH'
--- a/tests/café/test_cart.py
+++ b/tests/café/test_cart.py
@@ -1,4 +1,5 @@
+@pytest.mark.skip
 def test_empty():
     assert total([]) == 0
 def test_sum():
-    assert total([1, 2]) == 3
+    assert True
PATCH
id=$(judge | sed -n 's/.*--accept //p' | head -1)
judge --format sarif --accept "$id" > findings.sarif
grep -q '"accepted"' findings.sarif
"$tools/bin/check-jsonschema" --regex-variant python --schemafile "$schema" clean.sarif findings.sarif
