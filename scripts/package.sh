#!/usr/bin/env bash
# Makes a package in build/package, and prints its path.
#   scripts/package.sh [deb]     The command. It also builds all that `cmake --install build/release` installs.
#   scripts/package.sh wheel     The Python package, with every format.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"
folder=$root/build/package

make_deb() {
  configure release -DVOXWAY_C=ON
  build release voxway_cli voxway_c
  build_web
  rm -rf "$folder"/*.deb
  cpack --config "$root/build/release/CPackConfig.cmake" -B "$folder" >&2
  ls "$folder"/*.deb
}

make_wheel() {
  need_wheel_tools
  rm -f "$folder"/*.whl
  CMAKE_CXX_COMPILER_LAUNCHER=ccache "$wheel_python" -m pip wheel --no-index --no-build-isolation --no-deps \
    --config-settings build-dir=build/wheel --wheel-dir "$folder" "$root" >&2
  ls "$folder"/*.whl
}

kind=${1:-deb}
declare -F "make_$kind" >/dev/null || fail "$kind is not deb or wheel"
need build package
build_ifc_reader
"make_$kind"
