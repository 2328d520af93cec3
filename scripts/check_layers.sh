#!/usr/bin/env bash
# Fails on an include that goes against the layers: each may use only itself and those before it. The clients
# come last, and may use only the public headers, scenes/scenes.hpp and their own.
#   scripts/check_layers.sh [FOLDER]     Default: this project.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

find . -name build -prune -o -name node_modules -prune -o -name '*.[ch]pp' -printf '%P\0' |
  grep -zE '^(include|src|scenes|apps|js|examples|python|c)/' | sort -z | xargs -0 awk '
BEGIN {
  count = split("base geometry grid voxel search site navmesh route scene carve text clearance bake patch erode explain body " \
                "follow flight tour archive navigator world crowd baker " \
                "scenes audit io io/model io/zip io/table io/mesh io/grid io/map io/dxf io/building io/route draw", names)
  for (i = 1; i <= count; i++) rank[names[i]] = i
  client = count + 1
  rank["apps"] = rank["js"] = rank["examples"] = rank["python"] = rank["c"] = client
  # Public headers that are not named after their layer.
  count = split("threads:base model:site building:site names:site route:site follower:follow world:archive evacuation:audit voxway:audit", names)
  for (i = 1; i <= count; i++) { split(names[i], pair, ":"); header[pair[1]] = pair[2] }
}
function layer(path,   parts, depth) {
  sub(/^(src|include)\//, "", path)
  depth = split(path, parts, "/")
  if (parts[1] == "io" && depth > 2) return "io/" parts[2]
  if (parts[1] != "voxway") return parts[1]
  sub(/\.h(pp)?$/, "", parts[2])
  return parts[2] in header ? header[parts[2]] : parts[2]
}
function refuse(why) { print FILENAME ":" FNR ": " why; failed = 1 }
FNR == 1 { own = layer(FILENAME); if (!(own in rank)) refuse("this file is in no layer") }
/^ *# *include *["<]/ && own in rank {
  split($0, quoted, /["<>]/)
  path = quoted[2]
  used = index(path, "/") ? layer(path) : ""
  is_private = used in rank && path !~ /^voxway\//
  if (path ~ /(^|\/)\.\.?\//) refuse("name " path " from src/, so that its layer shows")
  else if (used in rank && rank[used] > rank[own]) refuse(own " must not include " path ", which is in " used)
  else if (FILENAME ~ /^include/ && is_private) refuse("a public header includes the private " path)
  else if (rank[own] == client && is_private && used != own && path != "scenes/scenes.hpp")
    refuse("a client includes the private " path)
  else if (rank[own] < rank["io"] && !(used in rank) && $0 ~ /<.*\.h/ && used != "hwy" && !(path ~ /^(tbb\/|sys\/|utf8proc|cxxabi|emscripten)/ && own == "base"))
    refuse("the core uses no library but Highway, and oneTBB and utf8proc in base: " path)
}
END { exit failed }'
