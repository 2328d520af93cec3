#!/usr/bin/env bash
# The npm package beside its peers, in Node.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../scripts/setup.sh"

need web
need_npm_packages
"$root/js/build.sh"
node "$root/js/bench/bench.js"
