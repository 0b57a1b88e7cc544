#!/usr/bin/env bash
# Runs every test. The Python package and what its tests need are installed into target/venv.
set -euo pipefail
cd "$(dirname "$0")"

cargo test --locked

python=target/venv/bin/python
"$python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear target/venv
"$python" -m pip install --quiet "pip>=25.1"
# The development profile keeps overflow checks on, and shares its work with the tests above.
MATURIN_PEP517_ARGS="--profile dev" "$python" -m pip install --quiet --group test .
"$python" -m pytest
