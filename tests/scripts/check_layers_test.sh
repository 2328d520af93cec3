#!/usr/bin/env bash
# Tests scripts/check_layers.sh on projects of one file with one include.
set -euo pipefail
check=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../scripts/check_layers.sh
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# expect FILE INCLUDE [COMPLAINT]: without a complaint, the include has to pass.
expect() {
  local project said status=0
  project=$(mktemp -dp "$folder")
  mkdir -p "$project/$(dirname "$1")"
  echo "#include $2" >"$project/$1"
  said=$("$check" "$project") || status=$?
  [[ $# == 2 && $status == 0 && -z $said ]] && return
  [[ $# == 3 && $status != 0 && $said == "$1:1: "*"$3"* ]] && return
  echo "$1 with $2: status $status, and the output: $said" && exit 1
}

for client in apps/cli js/binding examples python; do
  for allowed in '"voxway/io.hpp"' '<voxway/draw.hpp>' '"own.hpp"' '"scenes/scenes.hpp"' '<fmt/core.h>'; do
    expect "$client/a.cpp" "$allowed"
  done
  for private in '"voxel/chunk.hpp"' '<io/file.hpp>' '"io/model/mesh_writer.hpp"' '"src/base/parallel.hpp"' '"scenes/parts.hpp"'; do
    expect "$client/a.cpp" "$private" "a client includes the private"
  done
  expect "$client/a.cpp" '"../../src/io/file.hpp"' "so that its layer shows"
done

expect src/bake/a.cpp '"clearance/clearance_mesh.hpp"'
expect src/clearance/a.cpp '"bake/tile.hpp"' "which is in bake"
expect src/scene/a.cpp '"voxway/route.hpp"'
expect src/route/a.cpp '"voxway/world.hpp"' "which is in archive"
expect src/io/grid/a.cpp '"io/table/csv.hpp"'
expect src/io/mesh/a.cpp '"io/map/osm_tags.hpp"' "which is in io/map"
expect src/io/a.cpp '"io/table/csv.hpp"' "which is in io/table"
expect src/io/route/a.cpp '"draw/canvas.hpp"' "which is in draw"
expect src/io/new/a.cpp '<vector>' "in no layer"
expect include/voxway/world.hpp '"base/parallel.hpp"' "a public header includes the private"
expect src/bake/a.cpp '<png.h>' "the core uses no library"
expect src/base/a.cpp '<tbb/parallel_for.h>'
