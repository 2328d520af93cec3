#!/usr/bin/env bash
# Installs what is missing, builds build/release/voxway and runs it with the given arguments.
# With none, it routes through a generated office and draws route.png in the current folder.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/scripts/setup.sh"

need build
configure release
build release voxway_cli
voxway=$root/build/release/voxway

if (($# == 0)); then
  "$voxway" sample -o "$root/build/office.vxw"
  set -- route "$root/build/office.vxw" --from Reception --to "Server room" --smooth -o route.png
fi
exec "$voxway" "$@"
