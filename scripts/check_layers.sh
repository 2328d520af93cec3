#!/usr/bin/env bash
# Fails on an include that goes against the layers: each may use only itself and those before it.
#   scripts/check_layers.sh [FOLDER]     Default: this project.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

find . -path ./build -prune -o -name node_modules -prune -o -name '*.[ch]pp' -printf '%P\0' |
  grep -zE '^(include|src|scenes|apps|js)/' | sort -z | xargs -0 awk '
BEGIN {
  count = split("base geometry grid voxel search scene navmesh bake path explain follow flight crowd world scenes audit io draw apps", names)
  for (i = 1; i <= count; i++) rank[names[i]] = i
  rank["js"] = rank["apps"]
  # Public headers that are not named after their layer. The plain structs of a query are what bake works for.
  count = split("model:scene route:scene world:world follower:follow voxway:world", names)
  for (i = 1; i <= count; i++) { split(names[i], pair, ":"); header[pair[1]] = pair[2] }
}
function layer(path,   parts) {
  sub(/^(src|include)\//, "", path)
  split(path, parts, /[\/.]/)
  if (parts[1] != "voxway") return parts[1]
  return parts[2] in header ? header[parts[2]] : parts[2]
}
function refuse(why) { print FILENAME ":" FNR ": " why; failed = 1 }
FNR == 1 { own = layer(FILENAME); if (!(own in rank)) refuse("this file is in no layer") }
/^ *# *include *["<]/ && own in rank {
  split($0, quoted, /["<>]/)
  path = quoted[2]
  used = index(path, "/") ? layer(path) : ""
  if (path ~ /\.\.\//) refuse("name " path " from src/, so that its layer shows")
  else if (used in rank && rank[used] > rank[own]) refuse(own " must not include " path ", which is in " used)
  else if (FILENAME ~ /^include/ && used in rank && path !~ /^voxway\//) refuse("a public header includes the private " path)
  else if (rank[own] < rank["io"] && !(used in rank) && $0 ~ /<.*\.h/ && used != "hwy" && !(used ~ /^(tbb|sys)$/ && own == "base"))
    refuse("the core uses no library but Highway, and oneTBB in base: " path)
}
END { exit failed }'
