#!/usr/bin/env bash
# Tries each way of installing voxway, by running the main job from an empty folder. The ways that use git see
# what is committed. Nothing is installed on the system: the .deb is unpacked into a folder.
#   scripts/try_installs.sh [cmake] [fetch] [deb] [tarball] [git] [wheel] [pip] [bare]     Default: all.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"
trials=$root/tests/install
url=file://$root
commit=$(git -C "$root" rev-parse HEAD)
export CMAKE_GENERATOR=Ninja CMAKE_CXX_COMPILER_LAUNCHER=ccache

# Shows a command's output only if it fails.
quietly() {
  "$@" >log 2>&1 || { cat log >&2 && false; }
}

try_cmake() {
  quietly cmake --install "$root/build/release" --prefix prefix
  prefix/bin/voxway sample -o office.glb
  quietly cmake -S "$trials/library" -B job -DCMAKE_PREFIX_PATH="$PWD/prefix"
  quietly cmake --build job
  job/job
  job/mesh_job
  if ldd job/mesh_job | grep -E 'pango|cairo'; then fail "reading a mesh links the libraries of pictures"; fi
}

try_fetch() {
  quietly cmake -S "$trials/core" -B job -DVOXWAY_URL="$url" -DVOXWAY_COMMIT="$commit"
  quietly cmake --build job -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
  job/job
  local found built
  found=$(sed -nE 's/^(\w+)_DIR:PATH=.*cmake.*/\1/p' job/CMakeCache.txt | xargs)
  built=$(find job -name '*.a' -printf '%f\n' -o -name '*_tests' -printf '%f\n' | xargs)
  echo "It found $found, and built $built"
  [[ $found == "TBB hwy" && $built == libvoxway.a ]]
}

try_deb() {
  dpkg-deb --field "$deb" Package Version Depends
  quietly apt-get install --simulate "$deb"
  dpkg-deb --extract "$deb" .
  usr/bin/voxway sample -o office.vxw
  usr/bin/voxway route office.vxw --from Reception --to "Server room" -o route.png | sed -n 1p
  # Without this, a reader missing from the package would be found in the checkout.
  VOXWAY_IFC=usr/share/voxway/ifc usr/bin/voxway info "$trials/slab.ifc" | sed -n 2p
  coproc exec usr/bin/voxway view office.vxw --port 0
  trap 'kill $COPROC_PID' EXIT
  local line
  read -r -t 30 line <&"${COPROC[0]}"
  node -e 'fetch(process.argv[1].match(/http\S+/)[0]).then((reply) => reply.text())
             .then((page) => console.log("Viewer:", page.match(/<title>(.*)</)[1]))' "$line"
}

# try_npm PACKAGE
try_npm() {
  cp "$trials"/npm/* .
  echo '{"type": "module"}' >package.json
  quietly npm install --no-audit --no-fund --prefer-offline "$1" $(node -p '
    const versions = require(process.argv[1]).devDependencies;
    ["three", "vite", "playwright-core"].map((name) => `${name}@${versions[name]}`).join(" ")' "$root/package.json")
  node try.js
}

try_tarball() {
  quietly npm pack "$root"
  try_npm ./voxway-*.tgz
}

try_git() {
  try_npm "git+$url#$commit"
}

# install_python PIP_ARGUMENT...
install_python() {
  need_wheel_tools
  "$wheel_python" -m venv --system-site-packages env
  quietly env/bin/python -m pip install --no-index --no-build-isolation "$@"
}

try_python() {
  install_python "$1"
  env/bin/python -c 'import os, sys, voxway; print(voxway.World.load(sys.argv[1]), "by", os.environ["VOXWAY_IFC"])' "$trials/slab.ifc"
}

try_wheel() {
  quietly "$root/scripts/package.sh" wheel
  try_python "$root"/build/package/*.whl
}

try_pip() {
  try_python "git+$url@$commit"
}

# With none of the formats' libraries.
try_bare() {
  install_python "$root" --config-settings cmake.define.VOXWAY_WITHOUT=all --config-settings build-dir=build/bare
  env/bin/python "$trials/bare.py" "$root/tests/readers/samples"
}

(($#)) || set -- cmake fetch deb tarball git wheel pip bare
need build test package node web
if [[ " $* " =~ \ (cmake|deb|tarball)\  ]]; then deb=$("$root/scripts/package.sh"); fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for way in "$@"; do
  declare -F "try_$way" >/dev/null || fail "$way is not one of cmake, fetch, deb, tarball, git, wheel, pip and bare"
  echo "== $way"
  (mkdir "$scratch/$way" && cd "$scratch/$way"; "try_$way")
done
echo "Every way worked."
