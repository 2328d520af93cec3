# What the project's scripts share: installing what is missing, and building. Source it from bash.
# Nothing here writes to standard output, and nothing is said when there is nothing to do.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

fail() {
  echo "voxway: $*" >&2
  exit 2
}

# need GROUP...: installs the missing packages of those groups of packages.txt.
need() {
  local group package program wanted=() missing=() installed sudo=()
  while read -r group package program; do
    [[ -n $group && " $* " == *" $group "* ]] || continue
    [[ -n $program ]] && command -v "$program" >/dev/null || wanted+=("$package")
  done <"$root/packages.txt"
  ((${#wanted[@]})) || return 0
  command -v dpkg-query >/dev/null ||
    fail "this script needs Debian or Ubuntu. To build elsewhere, see docs/install.md"
  installed=$(dpkg-query -Wf '${db:Status-Status}:${Package} ' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ " $installed" == *" installed:$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  if (($(id -u) != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  # One broken source fails the update, although the others may have all that is needed.
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    fail "could not install ${missing[*]}"
}

# configure PRESET [OPTION...]: sets up build/PRESET, from nothing if the checkout has been moved.
configure() {
  local preset=$1 fresh=()
  shift
  grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$root/build/$preset/CMakeCache.txt" || fresh=(--fresh)
  if ((${#fresh[@]} || $#)) || [[ ! -f $root/build/$preset/build.ninja ]]; then
    cmake -S "$root" --preset "$preset" --log-level=WARNING "${fresh[@]}" "$@" >&2 || fail "CMake failed"
  fi
}

# build PRESET [TARGET...]
build() {
  local preset=$1
  shift
  # Ninja announces its check for new source files, and that it has no work, on every run.
  (cd "$root/build/$preset" && ninja -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@") </dev/null |
    sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d' >&2
  ((PIPESTATUS[0] == 0)) || fail "the build failed"
}

# need_npm_packages [FOLDER]: installs what its package-lock.json lists.
need_npm_packages() {
  local folder=$root/${1:-.}
  need node
  if [[ ! $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]]; then
    (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund) >&2 </dev/null || fail "npm ci failed in $folder"
  fi
}

# need_from_conda NAME PACKAGE...: installs what Debian lacks from conda-forge, into build/NAME.
need_from_conda() {
  [[ ! -d $root/build/$1/bin ]] || return 0
  command -v micromamba >/dev/null || fail "${*:2} is installed with micromamba, which is not on the PATH"
  micromamba create --quiet --yes --prefix "$root/build/$1" --override-channels --channel conda-forge "${@:2}" >&2 </dev/null ||
    fail "could not install ${*:2}"
}

need_ruff() {
  need_from_conda ruff ruff=0.16
}

# Sets $wheel_python to an interpreter that has what pyproject.toml asks for, so that pip needs no index.
need_wheel_tools() {
  need_from_conda wheel-tools python=3.11 pip scikit-build-core pybind11 numpy
  wheel_python=$root/build/wheel-tools/bin/python
}

build_ifc_reader() {
  local folder=$root/src/io/building/ifc
  need_npm_packages src/io/building/ifc
  if [[ ! -f $folder/dist/main.js || -n $(find "$folder" -maxdepth 1 -type f -newer "$folder/dist/main.js") ]]; then
    npm --prefix "$folder" run --silent build >&2 </dev/null || fail "the IFC reader's build failed"
  fi
}

# Debian's NumPy is for Debian's interpreter, whichever is first on the PATH.
python=/usr/bin/python3

# The Python package, which $python can then import.
build_python() {
  need python
  configure release -DVOXWAY_PYTHON=ON -DPython_EXECUTABLE=$python
  build release voxway_python
  export PYTHONPATH=$root/build/release/python
}

# The npm package and the viewer.
build_web() {
  need node web
  node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 1000 + +b < 20019 ? 1 : 0)' ||
    fail "the npm package and the viewer need Node.js 20.19 or later, and this is $(node --version)"
  need_npm_packages
  need_npm_packages src/io/building/ifc
  "$root/js/build.sh" viewer </dev/null || fail "the viewer's build failed"
}
