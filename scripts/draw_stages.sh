#!/usr/bin/env bash
# Draws docs/images/stages.png: one small scene at each stage of a bake and of a query.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"
cd "$root"

need build test
configure release -DVOXWAY_TESTS=ON
build release draw_stages
build/release/scripts/stages/draw_stages docs/images/stages.png
