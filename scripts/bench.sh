#!/usr/bin/env bash
# Reruns the benchmarks and rewrites docs/benchmarks.md with its chart. Use a quiet machine.
#   scripts/bench.sh [NAME...]     Default: all. The others keep their last results.
# A benchmark is bench/NAME.cpp or bench/NAME.sh.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"
cd "$root"

(($#)) || set -- $(ls bench | sed -nE 's/\.(cpp|sh)$//p')
need build bench
configure release -DVOXWAY_BENCH=ON
for name in "$@"; do
  [[ -f bench/$name.cpp || -f bench/$name.sh ]] || fail "there is no bench/$name.cpp or bench/$name.sh"
done
build release voxway_cli $(for name in "$@"; do [[ ! -f bench/$name.cpp ]] || echo "bench_$name"; done)

for name in "$@"; do
  echo "== $name, after $SECONDS s" >&2
  program=bench/$name.sh
  [[ -f $program ]] || program=build/release/bench/bench_$name
  "$program" | tee "build/$name.jsonl" >&2
  python3 -B bench/report/report.py --record "$name" "build/$name.jsonl"
done
echo "Wrote docs/benchmarks.md after $SECONDS s" >&2
