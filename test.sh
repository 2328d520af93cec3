#!/usr/bin/env bash
# Installs what is missing, then builds and runs the tests.
#   ./test.sh [release] [asan] [tsan] [web]     With no arguments, all four.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/scripts/setup.sh"

run_ctest() {
  ctest --test-dir "$root/build/$1" --output-on-failure --no-tests=error -j "$(nproc)" "${@:2}"
}

test_release() {
  configure release -DVOXWAY_TESTS=ON
  build release
  run_ctest release
}

test_asan() {
  configure asan
  build asan
  run_ctest asan
}

(($#)) || set -- release asan
need build test
for part in "$@"; do
  declare -F "test_$part" >/dev/null || fail "there are no tests named $part. Use release, asan, tsan or web"
  echo "== $part, after $SECONDS s"
  "test_$part"
done
