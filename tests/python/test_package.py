import ast
import pickle
from pathlib import Path

import numpy as np
import pytest
import voxway
from conftest import EAST, WEST, room
from pytest import approx

ROOT = Path(__file__).resolve().parents[2]


def test_a_route_and_its_reason(world):
    route = world.route("west", "KÜCHE", directions=True)
    assert (route.status, route.length, route.narrowest) == ("found", approx(6), approx(0.9))
    assert route.points == approx(np.array([WEST, EAST]))
    assert route.directions[-1].kind == "arrive"
    assert "6.0 m" in repr(route) and "<svg" in route._repr_svg_()
    why = world.route(WEST, EAST, radius=0.5).why
    assert (why.kind, why.has) == ("too_narrow", approx(0.9))
    assert repr(why).startswith("Why(kind='too_narrow', at=(")


def test_arrays_of_any_layout_give_the_same_world():
    vertices, triangles = np.float32(room(0, 8)).reshape(-1, 3), np.arange(6, dtype=np.uint8).reshape(2, 3)
    for given in (vertices, np.asfortranarray(vertices), vertices.tolist()):
        assert voxway.World.bake(given, triangles).info().floor_area == approx(32)


def test_batches_tours_and_fields_agree_with_routes(world):
    points = np.array([world.random_point(WEST, seed) for seed in range(8)])
    lengths = [world.route(start, EAST).length for start in points]
    assert [route.length for route in world.routes(points, ["Küche"] * 8)] == lengths
    assert world.matrix(points, [EAST])[:, 0] == approx(lengths)
    assert world.tour(WEST, [EAST, (2, 0, 2)], [EAST], any_order=True).stops == [1, 0]
    field = world.field([EAST], 0.5)
    assert field.cost[0] == approx(world.route(field.at[0], EAST).length, rel=0.05)


def test_a_cloud_skips_missing_returns():
    assert voxway.World.bake([[0, 0, 0], [2, 0, 1], [np.nan] * 3]).info().max == approx([2, 0, 1])


def test_live_changes_survive_pickling(world):
    route = world.route(WEST, EAST)
    crate = world.add(at=(4, 0, 2), size=(1, 1, 1), name="Crate")
    assert not world.is_valid(route)
    assert pickle.loads(pickle.dumps(world)).route(WEST, EAST).why.object == "Crate"
    assert pickle.loads(pickle.dumps(world.compact())).route(WEST, EAST).why.object == "Crate"
    world.add_link(name="Hatch", kind="door", stops=[(3, 0, 1), (5, 0, 1)])
    assert [ride.kind for ride in world.route(WEST, EAST).links] == ["door"]
    assert world.route(WEST, EAST, avoid=["Hatch"]).status == "unreachable"
    world.remove(crate)
    assert world.is_valid(route)


def test_a_character_slides(world):
    assert world.slide((3, 0, 0.5), (5, 0, 1)) == approx([3.7, 0, 1], abs=0.01)
    assert world.raycast((3, 0, 0.5), (5, 0, 0.5)).normal == approx([-1, 0, 0])
    assert len(set(world.surface(0.5).components)) == 2


def test_a_query_makes_the_calls_of_a_frame(world: voxway.World) -> None:
    query = world.query(radius=0.3)
    feet = query.slide(query.locate((1, 0, 0.5)), (7, 0, 0.5))
    assert feet.at == approx([3.65, 0, 0.5], abs=0.012)
    assert repr(feet).startswith("Location(at=(3.6")
    assert query.distance_to_wall(feet, 2) == approx(0.3, abs=0.012)
    assert query.distance_to_wall(query.locate((2, 0, 2)), 0.5) == approx(0.5)
    assert query.raycast(query.locate("West"), EAST) is None
    assert query.raycast(voxway.Location((1, 0, 0.5)), (7, 0, 0.5)).distance == approx(2.65, abs=0.012)
    assert query.locate((50, 0, 50)) is None


def test_a_location_is_an_end(world: voxway.World) -> None:
    query = world.query()
    west, east = query.locate(WEST), query.locate(EAST)
    assert query.route(west, "Küche").length == approx(6) == world.route(west, east).length
    assert world.matrix(west, [east, west]) == approx(np.array([[6, 0]]))
    assert "<svg" in query.route(west, east)._repr_svg_()


def test_a_query_follows_its_world(world: voxway.World) -> None:
    query = world.query()
    world.add(at=(4, 0, 2), size=(1, 1, 1))
    route = query.route(WEST, EAST)
    assert (route.status, route.why) == ("unreachable", None)


def test_a_covered_location_moves_however_far(world: voxway.World) -> None:
    query = world.query(snap=0.1)
    feet = query.locate((7, 0, 2))
    world.add(at=(7, 0, 2), size=(3, 2.5, 5))
    assert query.slide(feet, feet.at).at == approx([5.25, 0, 2], abs=0.05)
    assert query.route(feet, WEST).status == "found"
    assert query.route(feet.at, WEST).status == "start_blocked"


def test_a_route_knows_its_agent(world: voxway.World) -> None:
    route = world.route(WEST, EAST, radius=0.4, step_free=True)
    assert (route.agent.radius, route.agent.step, route.agent.stairs, route.fly) == (0.4, 0.02, False, False)
    post = world.add(at=(2, 0, 2.4), size=(0.2, 1, 0.2))
    assert not world.is_valid(route) and not world.is_valid(route, height=1.5)
    assert world.is_valid(route, radius=0.25)
    world.remove(post)
    world.add(at=(2, 0, 2), size=(0.5, 0.1, 5))
    assert not world.is_valid(route, radius=0.25)


def test_step_free_overrides_only_the_step_slope_and_stairs(world: voxway.World) -> None:
    route = world.route(WEST, EAST, height=1)
    world.add(at=(2, 1.2, 2), size=(0.5, 0.2, 5))
    assert world.is_valid(route, step_free=True) and not world.is_valid(route, height=1.8)


def test_a_flight_is_checked_as_one(world: voxway.World) -> None:
    flight = world.route((1, 1, 2), (7, 1, 2), fly=True)
    assert flight.fly and world.is_valid(flight) and not world.is_valid(flight, fly=False)


def test_a_picture_shows_the_floor_of_the_routes_agent(world: voxway.World) -> None:
    """The two routes are the same line, beside a shelf that only the lower agent passes under."""
    world.add(at=(2, 1.2, 3.5), size=(1, 0.2, 1))
    low, tall = world.route(WEST, (3, 0, 2), height=1), world.route(WEST, (3, 0, 2))
    assert low.points == approx(tall.points) and low._repr_svg_() != tall._repr_svg_()


def test_slopes_are_priced() -> None:
    ramp = voxway.World.bake([(0, 0, 0), (8, 4, 0), (8, 4, 4), (0, 0, 4)], [(0, 1, 2), (0, 2, 3)])
    route = ramp.route((1, 0.5, 2), (7, 3.5, 2), slope_cost=4)
    assert route.cost == approx(3 * route.length, rel=0.01)


def test_a_crowd_leaves(world):
    crowd = voxway.Crowd(world)
    crowd.spread(20, "exit", 1)
    crowd.update(0.1)
    assert crowd.poses()[:, 6].sum() >= 19
    assert crowd.active().tolist() == list(range(20))
    crowd.update(60)
    assert {person.state for person in crowd.people()} == {"gone"}


def test_people_are_driven_placed_and_sent_together():
    yard = voxway.World.bake([(0, 0, 0), (20, 0, 0), (20, 0, 20), (0, 0, 20)], [(0, 1, 2), (0, 2, 3)])
    crowd = voxway.Crowd(yard)
    ids = [crowd.add((1, 0, z), [(1, 0, z)], stay=True, reach=1, priority=2, acceleration=50, turn_rate=20, closest=True) for z in (1, 3)]
    crowd.drive(ids[0], (2, 0, 0))
    crowd.place(ids[1], (15, 0, 3))
    crowd.set_speed(ids[1], 0.5)
    crowd.update(1)
    assert np.array([person.velocity for person in crowd.people()]) == pytest.approx(np.array([(2, 0, 0), (-0.5, 0, 0)]), abs=0.01)
    crowd.send(np.array(ids), [(10, 0, 10)])
    crowd.update(30)
    assert [(person.state, person.link) for person in crowd.people()] == [("standing", None)] * 2


def test_a_follower_moves_along_a_route():
    yard = voxway.World.bake([(0, 0, 0), (20, 0, 0), (20, 20, 0), (0, 20, 0)], [(0, 1, 2), (0, 2, 3)], up="z")
    follower = voxway.Follower(yard.route((1, 1, 0), (1, 9, 0)))
    pose = follower.advance(3)
    assert [*pose.position, *pose.heading, follower.length, follower.distance] == pytest.approx([1, 4, 0, 0, 1, 0, 8, 3])
    assert follower.at(100).arrived and not pose.arrived


def test_an_audit_is_saved(world, tmp_path):
    result = voxway.audit(world, width=1)
    assert [(finding.rule, finding.rooms) for finding in result.findings] == [("wheelchair", [1])]
    assert (result.findings[0].kind, result.findings[0].behind, result.not_checked) == ("too_narrow", None, [])
    result.save(tmp_path / "report.html", title="Flat 3")
    assert all(words in (tmp_path / "report.html").read_text() for words in ("Küche", "Flat 3"))


def test_an_evacuation_is_saved(world, tmp_path):
    result = voxway.evacuate(world, 5, delay=(10, 20), speed=1)
    assert (len(result.times), result.cut_off, result.floors[0].people) == (5, [], 5)
    assert min(result.times) > 10 and result.floors[0].cleared == pytest.approx(max(result.times), abs=0.1)
    result.save(tmp_path / "report.html", language="zh")
    assert "疏散模拟" in (tmp_path / "report.html").read_text()


def test_ifc_is_read():
    assert voxway.World.load(ROOT / "tests/readers/samples/house.ifc").places()


def test_a_model_is_read_baked_and_saved(tmp_path: Path) -> None:
    house = ROOT / "tests/readers/samples/house.ifc"
    model, loaded = voxway.read_model(house), voxway.World.load(house)
    assert model.up == "z" and model.triangles.max() == len(model.vertices) - 1 and model.objects[0].first_triangle == 0
    assert voxway.World.bake(model).to_bytes() == loaded.to_bytes()
    assert np.array_equal(loaded.model().vertices, model.vertices)
    model.save(tmp_path / "house.obj")
    assert len(voxway.read_model(tmp_path / "house.obj", up="z").triangles) == len(model.triangles)


def test_the_parts_of_a_model_go_into_another(world: voxway.World) -> None:
    model = world.model()
    door = {"id": "D1", "name": "Hatch", "at": (4, 0, 2), "along": (0, 0, 1), "width": 0.9, "height": 2}
    first = voxway.World.bake(model.vertices, model.triangles, places=model.site.places, doors=[door])
    second = voxway.World.bake(model.vertices, model.triangles, objects=model.objects, places=first.places(), doors=first.doors())
    assert [(door.id, door.width, door.exit) for door in second.doors()] == [("D1", 0.9, False)]
    assert second.route("West", "Küche", avoid=["Hatch"]).status == "unreachable"


def test_a_compact_world_is_for_the_step_that_is_given(world: voxway.World) -> None:
    compact = world.compact(step=0.1)
    assert compact.is_compact and not world.is_compact and compact.route(WEST, EAST, step=0.1).length == approx(6)


def test_waypoints_are_searched(tmp_path: Path) -> None:
    nodes = [(0, 0, 0), (3, 0, 4), (3, 9, 4)]
    roads = voxway.GraphSearch(nodes, [(0, 1), {"from": 1, "to": 2, "cost": 2, "one_way": True}])
    assert (roads.find(0, 2).cost, roads.find(0, 2).nodes, roads.find(2, 0).status) == (7, [0, 1, 2], "unreachable")
    assert voxway.GraphSearch(nodes, np.array([[0, 1]])).find(0, 2, closest=True).nodes == [0, 1]
    path = tmp_path / "roads.json"
    path.write_text('{"nodes": [{"id": "gate", "at": [0, 0, 0]}, {"id": "yard", "at": [3, 0, 4]}], "edges": [{"from": "gate", "to": "yard"}]}')
    loaded = voxway.GraphSearch.load(path)
    assert (loaded.find("yard", "gate").cost, loaded.ids, loaded.nodes.shape) == (5, ["gate", "yard"], (2, 3))


def test_grids_are_indexed_z_y_x():
    solid = np.zeros((2, 3, 70), bool)
    solid[1, 2, 65] = True
    z, y, x = np.indices(solid.shape)
    distances = np.sqrt((z - 1) ** 2 + (y - 2) ** 2 + (x - 65) ** 2)
    assert voxway.distance_field(solid) == approx(distances)
    assert (voxway.dilate(solid, 2) == (distances <= 2)).all()
    assert (voxway.components(solid[1]) == solid[1]).all()
    assert voxway.mesh(solid).min(axis=(0, 1)).tolist() == [65, 2, 1]
    assert voxway.minimap(solid, "z")[2, 65] == 1
    assert voxway.GridSearch([[0, 1, 0], [0, 0, 0]], neighbours=4).find((0, 0), (2, 0)).cost == 4
    assert voxway.GridSearch.from_weights([[1, 5, 1]]).find((0, 0), (2, 0)).cost == 6
    life = voxway.Life(solid)
    life.step()
    assert not life.cells.any()


@pytest.mark.parametrize(
    "call, kind, named",
    [
        (lambda world: world.route(WEST, EAST, raduis=1), TypeError, "raduis"),
        (lambda world: world.route(WEST, EAST, radius="wide"), TypeError, "radius"),
        (lambda world: world.route(WEST, EAST, radius=-1), voxway.Error, "radius"),
        (lambda world: world.route((1, 2), EAST), TypeError, "start"),
        (lambda world: world.route(WEST, None), TypeError, "goal"),
        (lambda world: world.route(WEST, EAST, avoid="Lava"), TypeError, "avoid"),
        (lambda world: world.route(WEST, EAST, language="xx"), voxway.Error, "language"),
        (lambda world: world.routes(np.zeros((4, 2)), np.zeros((4, 3))), TypeError, r"starts.*\(4, 2\)"),
        (lambda world: world.routes([WEST], []), voxway.Error, "1 starts"),
        (lambda world: world.route(WEST, EAST, slope_cost=-1), voxway.Error, "slope_cost"),
        (lambda world: voxway.Crowd(world).add(WEST, [EAST], slope_cost=-1), voxway.Error, "slope_cost"),
        (lambda world: world.query(fly=True), voxway.Error, "fly"),
        (lambda world: world.query().slide(WEST, EAST), TypeError, "start must be a Location"),
        (lambda world: voxway.Location((1, 2)), TypeError, "at"),
        (lambda world: world.add(size=(1, 1, 1)), TypeError, "at is missing"),
        (lambda world: voxway.World.bake(np.zeros((3, 3)), [[0, 1, -1]]), voxway.Error, r"triangles\[0\]"),
        (lambda world: voxway.World.load("gone.glb"), voxway.Error, "gone.glb"),
        (lambda world: voxway.World.from_bytes(b"x"), voxway.Error, "vxw"),
        (lambda world: voxway.erode(np.zeros(5), 1), TypeError, "solid"),
        (lambda world: voxway.GraphSearch([WEST], [(0, 1, 2)]), TypeError, "edges"),
        (lambda world: voxway.GraphSearch([WEST], [(0, 1)]), voxway.Error, "edge"),
        (lambda world: voxway.GraphSearch([WEST], []).find(0, "gate"), voxway.Error, "gate"),
        (lambda world: voxway.World.bake(world.model(), up="z"), TypeError, "up"),
        (lambda world: voxway.audit(None), TypeError, "audit"),
    ],
)
def test_bad_input_is_named(world, call, kind, named):
    with pytest.raises(kind, match=named):
        call(world)


def test_the_stubs_name_what_the_module_has():
    def names(body):
        return {node.name if hasattr(node, "name") else node.target.id for node in body if not isinstance(node, ast.Expr)}

    def public(names):
        return {name for name in names if not name.startswith("_")}

    stubs = [node for node in ast.parse((ROOT / "python/voxway/_core.pyi").read_text()).body if hasattr(node, "name")]
    assert public(names(stubs)) == public(vars(voxway._core))
    for node in stubs:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            assert public(names(node.body)) == public(vars(getattr(voxway._core, node.name))), node.name


def test_runtime_worlds_have_one_agent_zones_and_parts():
    ground = ([(-2, 0, -2), (22, 0, -2), (22, 0, 12), (-2, 0, 12)], [(0, 1, 2), (0, 2, 3)])
    west, east = (voxway.World.bake(*ground, bounds=(x, 0, x + 10, 10)).runtime(radius=0.2) for x in (0, 10))
    world = voxway.World.from_bytes(west.to_bytes())
    part = world.join(east)
    world.add_zone(name="Mud", min=(9, -1, -1), max=(11, 1, 11), cost=2)
    assert world.is_runtime and world.agent.radius == 0.2 and [zone.name for zone in world.zones()] == ["Mud"]
    assert world.route((1, 0, 5), (19, 0, 5)).cost == pytest.approx(20, abs=0.01)
    with pytest.raises(voxway.Error, match="radius is 0.20"):
        world.route((1, 0, 5), (19, 0, 5), radius=0.25)
    world.remove_part(part)
    assert world.route((1, 0, 5), (19, 0, 5)).status == "goal_blocked"
