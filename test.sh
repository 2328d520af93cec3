#!/usr/bin/env bash
# Installs what is missing, then builds and runs the tests.
#   ./test.sh [release] [web] [python] [docs] [asan] [tsan] [firefox]     With no arguments, all but firefox.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/scripts/setup.sh"
cd "$root"
# These let ccache share the tests' objects between the release and asan presets.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

run_ctest() {
  ctest --test-dir "build/$1" --output-on-failure --no-tests=error -j "$(nproc)" "${@:2}"
}

test_release() {
  configure release -DVOXWAY_TESTS=ON
  build release
  run_ctest release
}

test_web() {
  configure release
  build release voxway_cli
  build_web
  npm test
}

test_firefox() {
  need firefox
  configure release
  build release voxway_cli
  build_web
  VOXWAY_BROWSER=firefox xvfb-run --auto-servernum node --test js/test/viewer-surprises.test.js
}

test_python() {
  build_python
  "$python" -B -m pytest -q -p no:cacheprovider tests/python
}

test_docs() {
  configure release -DVOXWAY_TESTS=ON
  build release voxway_cli docs_examples
  build_python
  build_web
  "$python" -B tests/docs/examples.py
}

test_asan() {
  configure asan
  build asan
  run_ctest asan
}

test_tsan() {
  configure tsan
  build tsan threads_tests
  run_ctest tsan -R '^threads$'
}

(($#)) || set -- release web python docs asan tsan
for part in "$@"; do
  declare -F "test_$part" >/dev/null || fail "there are no tests named $part. Use release, web, python, docs, asan, tsan or firefox"
done
need build test
need_npm_packages # The C++ tests use its glTF validator.
build_ifc_reader
for part in "$@"; do
  echo "== $part, after $SECONDS s"
  "test_$part"
done
