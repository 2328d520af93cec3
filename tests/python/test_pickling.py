import pickle
from pathlib import Path

import numpy as np
import pytest
import voxway
from conftest import EAST, WEST

SAMPLES = Path(__file__).resolve().parents[1] / "readers/samples"
NOT_RESULTS = {"Crowd", "Error", "Follower", "GraphSearch", "GridSearch", "Life", "Query", "World"}


def plain(value: object, seen: set[str]) -> object:
    """Every field, all the way down. `seen` gains the names of the classes that are met."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, list):
        return [plain(item, seen) for item in value]
    fields = [name for name, member in vars(type(value)).items() if isinstance(member, property)]
    seen.add(type(value).__name__)
    return {name: plain(getattr(value, name), seen) for name in fields} if fields else value


def results_of(world: voxway.World) -> list[object]:
    model = world.model()
    door = {"name": "Hatch", "at": (4, 0, 2), "along": (0, 0, 1), "width": 0.9, "height": 2}
    way_out = {**door, "name": "Way out", "at": (0, 0, 2), "exit": True}  # With no ground beyond it, it is not checked.
    house = voxway.World.bake(model.vertices, model.triangles, places=world.places(), doors=[door, way_out])
    crowd = voxway.Crowd(world)
    crowd.add(EAST, "exit")
    crowd.update(1)
    route = world.route(WEST, EAST, directions=True)
    results = [route, world.route(WEST, EAST, radius=0.5), crowd.people(), voxway.Follower(route).at(1)]
    results += [world.info(), world.surface(), world.field([EAST], 1), world.raycast((1, 0, 1), (7, 0, 1)), world.query().locate(WEST)]
    results += [voxway.audit(house, width=1), voxway.evacuate(house, 6), house.model(), voxway.read_model(SAMPLES / "venue.osm")]
    results += [voxway.World.bake(voxels=np.eye(3)[None]).model(), voxway.read_model(SAMPLES / "house.ifc")]
    results += [voxway.GridSearch(np.zeros((3, 3))).find((0, 0), (2, 1), explored=True), voxway.GraphSearch([WEST, EAST], [(0, 1)]).find(0, 1)]
    world.add_zone(name="Mud", min=(0, -1, 0), max=(1, 1, 1), cost=2)
    world.add_link(name="Hatch", kind="door", stops=[WEST, EAST], cost=1)
    return [*results, world.zones(), world.links(), world.route(WEST, EAST)]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_kind_of_result_survives(world: voxway.World) -> None:
    results, seen = results_of(world), set()
    for protocol in (0, pickle.HIGHEST_PROTOCOL):
        assert plain(pickle.loads(pickle.dumps(results, protocol)), seen) == plain(results, seen)
    assert {name for name, member in vars(voxway._core).items() if isinstance(member, type)} - seen == NOT_RESULTS


def test_a_result_leaves_its_world_behind(world: voxway.World, tmp_path: Path) -> None:
    route, audit, evacuation = pickle.loads(pickle.dumps([world.route(WEST, EAST), voxway.audit(world), voxway.evacuate(world, 1)]))
    assert world.is_valid(route) and route._repr_svg_() is None
    for result in (route, audit, evacuation):
        with pytest.raises(voxway.Error, match="pickled"):
            result.save(tmp_path / "a.html")


def test_an_error_keeps_its_code(world: voxway.World) -> None:
    with pytest.raises(voxway.Error) as caught:
        world.route("Attic", EAST)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, str(copy)) == ("not_found", str(caught.value))
