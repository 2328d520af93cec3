"""Routes that a person, wheelchair, robot or drone of a given size can really follow.

    world = voxway.World.load("office.ifc")
    route = world.route("Lobby", (3, 4, 0), radius=0.45, step_free=True)

Lengths are in metres, and points along the model's own axes. Grids are arrays of shape (sz, sy, sx).
"""

import os
from pathlib import Path

from ._core import (
    Audit,
    Crowd,
    Error,
    Evacuation,
    Follower,
    GraphSearch,
    GridSearch,
    Life,
    Location,
    Model,
    Query,
    Route,
    World,
    __version__,
    audit,
    components,
    dilate,
    distance_field,
    erode,
    evacuate,
    mesh,
    minimap,
    random_grid,
    read_model,
    set_threads,
    voxelize,
)

# A wheel carries the IFC reader. In a checkout, the library finds it in the sources.
if (_reader := Path(__file__).parent / "share/voxway/ifc").exists():
    os.environ.setdefault("VOXWAY_IFC", str(_reader))

__all__ = [
    "Audit",
    "Crowd",
    "Error",
    "Evacuation",
    "Follower",
    "GraphSearch",
    "GridSearch",
    "Life",
    "Location",
    "Model",
    "Query",
    "Route",
    "World",
    "__version__",
    "audit",
    "components",
    "dilate",
    "distance_field",
    "erode",
    "evacuate",
    "mesh",
    "minimap",
    "random_grid",
    "read_model",
    "set_threads",
    "voxelize",
]
