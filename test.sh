#!/usr/bin/env bash
# Installs what is missing, then builds and runs the tests.
#   ./test.sh [release] [web] [python] [docs] [asan] [tsan] [cross] [portable] [firefox]
# With no arguments, all but the last two.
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

# The core builds for Windows and ARM, with none of its optional libraries.
test_cross() {
  need cross
  for preset in windows aarch64; do
    # With no inlining at all, MinGW takes minutes to link.
    configure $preset -DCMAKE_BUILD_TYPE=Quick -DCMAKE_CXX_FLAGS_QUICK=-Og
    build $preset voxway_c
  done
}

# And its tests pass there.
test_portable() {
  need cross portable
  export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
  for preset in windows aarch64; do
    configure $preset -DCMAKE_BUILD_TYPE=Release -DVOXWAY_TESTS=ON
    build $preset
    run_ctest $preset
  done
}

(($#)) || set -- release web python docs asan tsan cross
for part in "$@"; do
  declare -F "test_$part" >/dev/null || fail "there are no tests named $part. Use release, web, python, docs, asan, tsan, cross, portable or firefox"
done
need build test
need_npm_packages # The C++ tests use its glTF validator.
build_ifc_reader
for part in "$@"; do
  echo "== $part, after $SECONDS s"
  "test_$part"
done
