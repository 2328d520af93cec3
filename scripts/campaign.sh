#!/usr/bin/env bash
# Checks routes on seeded scenes against the triangles, the plain reference, fresh bakes and other forms of the scene.
# Then it walks crowds through a tenth as many trips.
#   scripts/campaign.sh [ROUTES] [FIRST_SEED]     Default: a million routes, from seed 0, on all cores.
# With VOXWAY_TEST_DUMP set to a folder, the world of each fault is saved there, for `voxway route`.
# scripts/save_scene.sh keeps a seed that shows a fault as a test.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"
cd "$root"

routes=${1:-1000000}
first=${2:-0}
jobs=$(nproc)
need build test
configure release -DVOXWAY_TESTS=ON
build release walk_tests agents_tests

rm -rf build/campaign
mkdir build/campaign
runs=()
for ((job = 0; job < jobs; ++job)); do
  VOXWAY_CAMPAIGN="$((first + job * 1000000)) $(((routes + jobs - 1) / jobs))" \
    build/release/tests/walk_tests --gtest_filter=Campaign.FindsNoFault >"build/campaign/$job.log" 2>&1 &
  runs+=($!)
done
status=0
for run in "${runs[@]}"; do wait "$run" || status=1; done
grep -h '^seed ' build/campaign/*.log || true
awk '/^campaign:/ { for (i = 2; i < NF; i += 2) { sum[i] += $i; word[i] = $(i + 1) } last = NF }
     END { for (i = 2; i < last; i += 2) printf "%d %s ", sum[i], word[i]; print "" }' build/campaign/*.log
VOXWAY_CROWDS="$first $((routes / 10))" build/release/tests/agents_tests --gtest_filter='CrowdCampaign.*' \
  >build/campaign/crowds.txt 2>&1 || status=1
grep '^crowds: ' build/campaign/crowds.txt
((status == 0)) || echo "The campaign failed. Its logs are in build/campaign" >&2
exit $status
