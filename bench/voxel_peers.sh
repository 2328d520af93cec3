#!/usr/bin/env bash
# Distance and components beside edt and SciPy, which come from conda-forge into build/voxel-peers.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"

peers=$root/build/voxel-peers
if ! "$peers/bin/python" -c 'import edt, scipy' 2>/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "voxel_peers: skipped, since its peers are installed with micromamba, which is not on the PATH" >&2
    exit 0
  fi
  micromamba create --yes --prefix "$peers" --channel conda-forge edt scipy >&2 || fail "could not install edt and SciPy"
fi
"$peers/bin/python" -B "$root/bench/voxel_peers.py" "$root/build/release/voxway"
