"""Ctrl-C, and children that are forked."""

import os
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
import voxway
from conftest import EAST, WEST


def interrupt(call: Callable[[], object], after: float = 0.05) -> float:
    """Returns the seconds of processor time that were used from the signal until a while after the call returned."""
    sent = []

    def send() -> None:
        sent.append(time.process_time())
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    timer = threading.Timer(after, send)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
    returned = time.process_time()
    time.sleep(0.2)
    assert time.process_time() - returned < 0.05, "the work goes on"
    return time.process_time() - sent[0]


@pytest.fixture(scope="module")
def pillars() -> voxway.World:
    return voxway.World.bake(plan=np.random.default_rng(1).random((150, 150)) < 0.1)


def points_in(world: voxway.World, count: int) -> np.ndarray:
    return np.resize([world.random_point((75, 0, 75), seed, snap=3) for seed in range(97)], (count, 3))


def test_ctrl_c_stops_a_batch_and_leaves_the_world_whole(pillars: voxway.World) -> None:
    points = points_in(pillars, 50_000)
    before = pillars.route(points[0], points[1]).length
    assert interrupt(lambda: pillars.routes(points, points[::-1]), 0.2) < 0.5
    assert pillars.routes(points[:1], points[1:2])[0].length == before


def test_ctrl_c_stops_a_matrix(pillars: voxway.World) -> None:
    points = points_in(pillars, 900)
    assert interrupt(lambda: pillars.matrix(points, points)) < 0.5


def test_ctrl_c_stops_a_bake() -> None:
    plan = np.random.default_rng(1).random((700, 700)) < 0.1
    assert interrupt(lambda: voxway.World.bake(plan=plan), 0.3) < 0.5


def test_ctrl_c_stops_an_evacuation(world: voxway.World) -> None:
    assert interrupt(lambda: voxway.evacuate(world, 60, delay=(80_000, 80_000), duration=86_400)) < 0.5


def test_ctrl_c_stops_reading(tmp_path: Path) -> None:
    path = tmp_path / "large.obj"
    path.write_text("v 0 0 0\nv 1 0 0\nv 0 0 1\n" + "f 1 2 3\n" * 8_000_000)
    assert interrupt(lambda: voxway.read_model(path), 0.2) < 0.5


def test_ctrl_c_ends_the_ifc_reader(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "node_modules/web-ifc").mkdir(parents=True)
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist/main.js").write_text("setTimeout(() => {}, 60000)")
    monkeypatch.setenv("VOXWAY_IFC", str(tmp_path))
    start = time.monotonic()
    interrupt(lambda: voxway.read_model(Path(__file__).parents[1] / "readers/samples/house.ifc"), 0.2)
    assert time.monotonic() - start < 30
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)


def test_ctrl_c_stops_a_crowd(world: voxway.World) -> None:
    crowd = voxway.Crowd(world)
    crowd.spread(60, "exit", 1, stay=True)
    interrupt(lambda: crowd.update(86_400))
    assert crowd.time < 86_400


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_after_a_batch_can_route(world: voxway.World) -> None:
    for _ in range(200 * int(os.environ.get("VOXWAY_TEST_SCALE", "1"))):
        world.routes([WEST] * 64, [EAST] * 64)
        if (child := os.fork()) == 0:
            status = 1
            try:
                signal.alarm(20)
                voxway.set_threads(4)
                lengths = [route.length for route in world.routes([WEST] * 64, [EAST] * 64)]
                status = int(lengths != pytest.approx([6] * 64))
            finally:
                os._exit(status)
        assert os.waitpid(child, 0)[1] == 0
