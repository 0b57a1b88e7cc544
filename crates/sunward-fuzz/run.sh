#!/usr/bin/env bash
# Fuzzes every reader for some seconds (default 600). The corpus and any failing input go to target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."

host=$(rustc --print host-tuple)
RUSTFLAGS="-Cpasses=sancov-module$(printf ' -Cllvm-args=-sanitizer-coverage-%s' \
  level=3 inline-8bit-counters pc-table trace-compares)" \
  cargo build --config profile.dev.opt-level=1 -p sunward-fuzz --target "$host"

mkdir -p target/fuzz/corpus
for seed in examples/*.{txt,csv} crates/sunward-io/tests/fixtures/*.sunward; do
  for reader in 0 1 2 3; do
    { printf '%s0' "$reader"; cat "$seed"; } > "target/fuzz/corpus/$reader-$(basename "$seed")"
  done
done
cd target/fuzz
exec "../$host/debug/sunward-fuzz" corpus -max_total_time="${1:-600}" -max_len=4096 -timeout=10 "${@:2}"
