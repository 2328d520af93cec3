#!/usr/bin/env bash
# Builds the npm package into dist/, and with `viewer` also the viewer and the page for visitors into
# build/share/voxway/, where build/release/voxway looks for them. It needs emscripten, CMake, Highway's headers and the npm packages.
# With `wire` it only generates both ends of the calls in js/src/calls.ts.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
exec >&2
PATH=$PWD/node_modules/.bin:$PATH
viewer=build/share/voxway/viewer

# stale FILE SOURCE...
stale() {
  [[ ! -e $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]
}

# embed CONSTANT MODULE
embed() {
  echo "export const $1 = '$(base64 <"build/wasm/js/$2.wasm" | tr -d '\n')';"
}

# build_modules NAME...
build_modules() {
  if ! command -v emcmake >/dev/null || ! command -v cmake >/dev/null; then
    echo "voxway: building from source needs: apt-get install emscripten cmake make libhwy-dev" && exit 2
  fi
  # Debian's emscripten looks for its own JavaScript libraries here.
  local -x NODE_PATH=/usr/share/nodejs
  if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$(pwd -P)" build/wasm/CMakeCache.txt || stale build/wasm/Makefile js/build.sh js/CMakeLists.txt; then
    emcmake cmake --fresh -S "$(pwd -P)" -B build/wasm -G "Unix Makefiles" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DVOXWAY_IO=OFF -DCMAKE_CXX_FLAGS="-flto -fwasm-exceptions -fno-rtti -msimd128 -mnontrapping-fptoint -msign-ext -Qunused-arguments -Wno-bitwise-instead-of-logical"
  fi
  cmake --build build/wasm --target "${@/%/_wasm}" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
  (cd build/wasm/js && touch "${@/%/.wasm}")
}

if stale build/wire/generator/generate.js js/wire; then tsc -p js/wire --noEmitOnError; fi
if stale build/wire/done js/src build/wire/generator || [[ ! -d js/src/generated ]]; then
  node build/wire/generator/generate.js
  touch build/wire/done
fi
[[ ${1:-} != wire ]] || exit 0

# The module that is built last stands for both, so that a build that failed halfway is not taken as done.
if stale build/wasm/js/grid.wasm include src js/binding js/CMakeLists.txt build/wire/include; then build_modules voxway runtime follow grid; fi
if stale dist/voxway.wasm js/src build/wasm/js/grid.wasm; then
  rm -rf dist
  tsc -p js/src
  install -m 644 build/wasm/js/{grid,runtime,voxway}.wasm dist/
  embed followBytes follow >dist/follow-bytes.js
  for name in grid runtime voxway; do embed $name $name; done >dist/embedded/bytes.js
  rolldown dist/worker.js --file dist/worker.js --format iife --minify --logLevel warn >/dev/null
  node -p '`export const workerScript = ${JSON.stringify(fs.readFileSync(0, "utf8"))};`' <dist/worker.js >dist/worker-script.js
fi
[[ ${1:-} == viewer ]] || exit 0

if stale build/wasm/js/scenes.wasm include scenes src/site src/io/{*.?pp,dxf,map,model} js/binding build/wire/include; then build_modules ifc plans scenes; fi
if stale $viewer/index.html js/viewer js/dom js/scenes src/io/building/ifc/*.ts dist build/wasm/js/scenes.wasm; then
  vite build js/viewer --logLevel warn
fi
if stale build/share/voxway/visitor/index.html js/visitor js/dom dist; then vite build js/visitor --logLevel warn; fi
