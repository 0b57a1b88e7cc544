#!/usr/bin/env bash
# Runs every test. What they need is installed into target/venv and node_modules.
set -euo pipefail
cd "$(dirname "$0")"

# The web's build ends in a long link on one core, so it runs beside the other tests.
mkdir -p target
nice ./web.sh >target/web.log 2>&1 &
web=$!
trap 'kill "$web" 2>/dev/null || true' EXIT

cargo test --locked

python=target/venv/bin/python
"$python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear target/venv
"$python" -m pip install --quiet "pip>=25.1"
# The development profile keeps overflow checks on, and shares its work with the tests above.
MATURIN_PEP517_ARGS="--profile dev" "$python" -m pip install --quiet --group test .
"$python" -m pytest

wait "$web" || { cat target/web.log; exit 1; }
npm test
