#!/usr/bin/env bash
# Tests `need` of scripts/setup.sh. Its PATH holds only stand-ins, so nothing is ever installed.
set -euo pipefail
setup=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../scripts/setup.sh
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/bin"
ln -s "$(command -v dirname)" "$(command -v env)" "$folder/bin"
cat >"$folder/packages.txt" <<'END'
# A comment about build.
build g++
build libgone-dev
build libnew-dev
build coreutils-anew env
ready g++
test libother-dev
END

# stand_in NAME COMMANDS
stand_in() {
  printf '#!/bin/sh\n%s\n' "$2" >"$folder/bin/$1"
  chmod +x "$folder/bin/$1"
}

# expect CASE STATUS MESSAGES GROUP...: also expects nothing on standard output.
expect() {
  local status=0
  PATH=$folder/bin "$BASH" -euo pipefail -c 'source "$1"; root=$2; need "${@:3}"' - "$setup" "$folder" "${@:4}" \
    >"$folder/out" 2>"$folder/err" || status=$?
  [[ $status == "$2" && ! -s $folder/out && $(<"$folder/err") == "$3" ]] && return
  echo "$1: status $status, and the output:" && cat "$folder/out" "$folder/err" && exit 1
}

expect "not Debian" 2 "voxway: this script needs Debian or Ubuntu. To build elsewhere, see docs/install.md" build

stand_in dpkg-query 'printf "installed:g++ not-installed:libgone-dev "; exit 1'
expect "nothing missing" 0 "" ready

missing="libgone-dev libnew-dev"
update="noninteractive update"
install="noninteractive install -y --no-install-recommends $missing"
stand_in apt-get 'shift 3; echo "$DEBIAN_FRONTEND $*"; [ "$1" != "${FAILING:-}" ]'
stand_in id 'echo 0'
as_root="Installing $missing"$'\n'"$update"$'\n'"$install"
expect "root" 0 "$as_root" build
FAILING=update expect "a broken source" 0 "$as_root" build
FAILING=install expect "no such package" 2 "$as_root"$'\n'"voxway: could not install $missing" build

stand_in id 'echo 1000'
expect "no sudo" 2 "Installing $missing"$'\n'"voxway: there is no sudo. As root, run: apt-get install $missing" build
stand_in sudo 'printf "sudo "; exec "$@"'
expect "sudo" 0 "Installing $missing"$'\n'"sudo $update"$'\n'"sudo $install" build
