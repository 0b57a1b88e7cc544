#!/usr/bin/env bash
# Fuzzes every reader for some seconds (default 600). The corpus and any failing input go to target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."

host=$(rustc --print host-tuple)
RUSTFLAGS="-Cpasses=sancov-module$(printf ' -Cllvm-args=-sanitizer-coverage-%s' \
  level=3 inline-8bit-counters pc-table trace-compares)" \
  cargo build --config profile.dev.opt-level=1 -p sunward-fuzz --target "$host"

mkdir -p target/fuzz/corpus
for seed in examples/*.{txt,csv,osm} crates/sunward-io/{profiles/*,tests/fixtures/*.{sunward,pbf}} crates/sunward-fuzz/seeds/*; do
  for reader in {0..23}; do
    for options in 00 10; do
      { printf "\\x$(printf %02x "$reader")\\x$options"; cat "$seed"; } > "target/fuzz/corpus/$reader-$options-$(basename "$seed")"
    done
  done
done
cd target/fuzz
exec "../$host/debug/sunward-fuzz" corpus -max_total_time="${1:-600}" -max_len=8192 -timeout=10 "${@:2}"
