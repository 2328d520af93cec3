#!/usr/bin/env bash
# The npm package beside its peers, in Node. Queries are different trips in turn, in the fastest of 5 passes: on a
# mesh, those of 2,000 seeded ones that every side finds.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../scripts/setup.sh"

need web
need_npm_packages
"$root/js/build.sh"
node "$root/js/bench/bench.js"
