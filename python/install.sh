#!/usr/bin/env bash
# Builds the extension and the IFC reader into a package's folder. setup.py calls it.
#   python/install.sh INTERPRETER FOLDER
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
need build python
build_ifc_reader
configure release -DVOXWAY_PYTHON=ON -DPython_EXECUTABLE="$1"
build release voxway_python
for component in python ifc; do
  cmake --install "$root/build/release" --component $component --prefix "$2" --strip
done
