"""In a build with none of the formats' libraries, each format either works or names the library that it lacks."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import voxway

SAMPLES = Path(sys.argv[1])
READ_WITH = {
    "room.obj": "tinyobjloader",
    "room.dae": "pugixml",
    "venue.osm": "pugixml",
    "draco.glb": "Draco",
    "meshopt.glb": "meshoptimizer",
    "cloud-compressed.pcd": "liblzf",
    "wall-rgb.png": "libpng",
    "wall.jpg": "libjpeg-turbo",
    "map.yaml": "yaml-cpp",
    "grid.csv": "libcsv",
    "flat.dxf": "Clipper",
    "venue.imdf": "libzip",
}


def expect_named(library: str, call: Callable[..., object], path: Path | str) -> None:
    try:
        call(path)
    except voxway.Error as error:
        assert error.code == "unsupported" and library in str(error) and str(path) in str(error), error
    else:
        raise AssertionError(f"{path} did without {library}")


for name, library in READ_WITH.items():
    expect_named(library, voxway.read_model, SAMPLES / name)
for name, content, library in [("a.fbx", b"Kaydara", "assimp"), ("a.bmp", b"BM", "stb"), ("a.txt", "..".encode("utf-16"), "iconv")]:
    Path(name).write_bytes(content)
    expect_named(library, voxway.read_model, name)
for name in ("room.gltf", "room.stl", "room.ply", "cloud.pcd", "plan.txt", "map.pgm"):
    assert len(voxway.read_model(SAMPLES / name).vertices) > 0, name

floor = [[(0, 0, 0), (8, 0, 0), (8, 0, 8)], [(0, 0, 0), (8, 0, 8), (0, 0, 8)]]
world = voxway.World.bake(plan=np.zeros((8, 8)), places=[{"name": "Hall", "at": (4, 0, 4), "room": floor}], exits=[(1, 0, 1)])
route = world.route((1, 0, 1), (7, 0, 1))
route.save("route.glb")
expect_named("Pango", route.save, "route.png")
expect_named("pugixml", voxway.audit(world).save, "audit.html")
expect_named("pugixml", voxway.audit(world).save, "audit.bcf")
print(route, "and each missing library is named")
