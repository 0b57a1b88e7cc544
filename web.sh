#!/usr/bin/env bash
# Builds the npm package and the playground into target/web. `./web.sh playground` serves the playground instead.
set -euo pipefail
cd "$(dirname "$0")"

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target; then
  command -v micromamba >/dev/null || { echo "error: install Rust's $target target, or micromamba" >&2; exit 1; }
  [ -d target/conda ] || micromamba create --quiet --yes --prefix "$PWD/target/conda" --channel conda-forge \
    rust=1.96 rust-std-$target=1.96
  PATH="$PWD/target/conda/bin:$PATH"
fi

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
exec npm run --silent "${1:-build}" -- "${@:2}"
