#!/usr/bin/env bash
# Builds all that `cmake --install build/release` installs, and makes a .deb of the command in build/package.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"

need build package
configure release
build release voxway_cli
build_ifc_reader
build_web
rm -rf "$root/build/package"
cpack --config "$root/build/release/CPackConfig.cmake" -B "$root/build/package" >&2
ls "$root"/build/package/*.deb
