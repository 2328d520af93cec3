#!/usr/bin/env bash
# Keeps a seed of the campaign as tests/walk/scenes/NAME.obj, which the tests then try on every run.
#   scripts/save_scene.sh SEED NAME     Name it after its fault. The status is that of trying the seed.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"
cd "$root"

(($# == 2)) && [[ $1 =~ ^[0-9]+$ ]] || fail "usage: scripts/save_scene.sh SEED NAME"
file=tests/walk/scenes/$2.obj
[[ ! -e $file ]] || fail "$file exists already"
need build test
configure release -DVOXWAY_TESTS=ON
build release walk_tests
VOXWAY_SAVE_SCENE=$file VOXWAY_CAMPAIGN="$1 1" build/release/tests/walk_tests --gtest_filter=Campaign.FindsNoFault
