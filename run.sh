#!/usr/bin/env bash
# Installs what is missing, builds build/release/voxway and runs it with the given arguments.
# With none, it routes through a generated office and draws route.png in the current folder.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/scripts/setup.sh"

need build
configure release
build release voxway_cli
voxway=$root/build/release/voxway

# Whether an argument is an IFC file, or a site file that names one.
mentions_ifc() {
  local word
  for word in "$@"; do
    [[ ${word,,} == *.ifc || ${word,,} == *.ifczip ]] && return
    [[ ${word,,} == *.json && -f $word ]] && grep -qiE '\.ifc(zip)?"' -- "$word" && return
  done
  return 1
}

if [[ ${1:-} =~ ^(view|publish)$ && " $* " != *" --help "* ]]; then
  build_web
fi
if mentions_ifc "$@"; then
  build_ifc_reader
fi

if (($# == 0)); then
  "$voxway" sample -o "$root/build/office.vxw"
  set -- route "$root/build/office.vxw" --from Reception --to "Server room" --smooth -o route.png
fi
exec "$voxway" "$@"
