#!/usr/bin/env bash
# Fuzzes the parsers under ASan and UBSan, starting from the files in tests/readers/samples. The "extension" soup
# feeds triangles to the bake and the validators.
#   scripts/fuzz.sh [SECONDS] [EXTENSION...]     Default: 300 seconds for each format.
# A finding is saved in build/fuzz/findings. Once it is fixed, add it to tests/readers/samples/findings.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"
cd "$root"

seconds=${1:-300}
(($# > 1)) && shift || set -- obj stl ply xyz pcd dae gltf glb geojson osm dxf imdf zip yaml json vox pgm csv txt npy map 3dmap scen vxw soup
need build fuzz
configure fuzz

status=0
for format in "$@"; do
  corpus=build/fuzz/corpus/$format
  mkdir -p "$corpus" build/fuzz/findings
  find tests -name "*.$format" -exec cp {} "$corpus" \;
  # The cache in the kept file may be of an older version, which is not read.
  [[ $format != vxw ]] || ./run.sh bake tests/saved/version_2.vxw -o "$corpus/current.vxw" >/dev/null
  fuzzer=voxway_fuzz
  [[ $format != soup ]] || fuzzer=voxway_fuzz_soup
  build fuzz $fuzzer
  VOXWAY_FUZZ_FORMAT=.$format build/fuzz/fuzz/$fuzzer "$corpus" -max_total_time="$seconds" -max_len=16384 \
    -timeout=20 -artifact_prefix="build/fuzz/findings/$format-" 2>"build/fuzz/$format.log" || status=1
  echo "$format: $(grep -E '^(Done|SUMMARY)' "build/fuzz/$format.log")"
done
exit $status
