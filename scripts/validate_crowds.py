"""Runs the crowd in the settings of measured experiments and of RiMEA's tests, and rewrites the tables of docs/crowds.md.

./test.sh python && PYTHONPATH=build/release/python /usr/bin/python3 scripts/validate_crowds.py
"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import voxway
from numpy.typing import NDArray

Rectangle = tuple[float, float, float, float]  # x0, z0, x1, z1
Floats = NDArray[np.float64]

PAGE = Path(__file__).resolve().parent.parent / "docs/crowds.md"
HEADING = "### Flow\n"
SEEDS = (1, 2, 3)
STEP = 0.1


def floor(*parts: Rectangle) -> voxway.World:
    """The edges of these rectangles are the walls."""
    corners = [(x, 0, z) for a, b, c, d in parts for x, z in ((a, b), (c, b), (c, d), (a, b), (c, d), (a, d))]
    return voxway.World.bake(corners, np.arange(len(corners)).reshape(-1, 3))


def standing(count: int, area: Rectangle, seed: int) -> Floats:
    spots = [(x, 0, z) for x in np.arange(area[0], area[2], 0.45) for z in np.arange(area[1], area[3], 0.45)]
    return np.random.default_rng(seed).permutation(np.array(spots))[:count]


def tracks(world: voxway.World, starts: Floats, goals: Floats, speed: float = 1.34) -> Floats:
    """Positions by step and person, until all have arrived. They are NaN for someone who is absent."""
    crowd = voxway.Crowd(world)
    for start, goal in zip(starts, np.broadcast_to(goals, starts.shape), strict=True):
        crowd.add(start, [goal], speed=speed)
    steps: list[Floats] = []
    while not steps or not np.isnan(steps[-1]).all():
        if crowd.time > 900:
            raise RuntimeError("the crowd is locked")
        crowd.update(STEP)
        poses = crowd.poses()
        steps.append(np.where(poses[:, 6:] > 0, poses[:, :3], np.nan))
    return np.array(steps)


def flow(positions: Floats, x: float) -> float:
    """People a second across a line, between the first and the last tenth of them."""
    times = np.sort(((positions[:, :, 0] - x) * (positions[0, :, 0] - x) < 0).argmax(axis=0)) * STEP
    first, last = len(times) // 10, 9 * len(times) // 10
    return float((last - first) / (times[last] - times[first]))


def spread(values: Sequence[float]) -> str:
    return f"{np.mean(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def passage(width: float, length: float, way_out: float) -> voxway.World:
    middle = [(0, -width / 2, length - 0.2, width / 2), (length - 0.2, -way_out / 2, length, way_out / 2)]
    return floor((-20, -6, 0, 6), *middle, (length, -6, length + 20, 6))


def stair(width: float, rise: float) -> voxway.World:
    """Sixteen treads of 0.28 m, from x = 0, between two floors."""
    parts = [(-10.0, 0.0, 0.0, 5.0), (4.48, 12.0, 16 * rise, 5.0)]
    parts += [(0.28 * i, 0.28 * (i + 1), rise * (i + 1), width / 2) for i in range(16)]
    corners = [(x, y, z * half) for a, b, y, half in parts for x, z in ((a, -1), (b, -1), (b, 1), (a, -1), (b, 1), (a, 1))]
    return voxway.World.bake(corners, np.arange(len(corners)).reshape(-1, 3))


def flow_table() -> Iterator[str]:
    yield "| People a second through | Measured | voxway |\n|---|---|---|"
    settings = [("A gate of 0.5 m", passage(0.5, 1.1, 0.5), 75, 0.0, 1.16)]
    for way_out, measured in (0.7, 1.66), (0.95, 1.78), (1.2, 2.34), (1.8, 2.80):
        settings.append((f"A passage of 1.8 m, with a way out of {way_out} m", passage(1.8, 8, way_out), 150, 8, measured))
    for name, world, count, line, measured in settings:
        runs = [tracks(world, standing(count, (-8, -3.5, -0.5, 3.5), seed), np.array([14, 0, 0])) for seed in SEEDS]
        yield f"| {name} | {measured:.2f} | {spread([flow(run, line) for run in runs])} |"
    flows = []
    for seed in SEEDS:
        starts = np.concatenate([standing(100, (-19, -2, -1, 2), seed), standing(100, (11, -2, 29, 2), seed)])
        goals = np.where(starts[:, :1] < 0, (29, 0, 0), (-19, 0, 0)) + starts * (0, 0, 1)
        flows.append(flow(tracks(passage(4, 10, 4), starts, goals), 5))
    yield f"| A passage of 4 m, both ways | 3.97 | {spread(flows)} |"
    for way, rise in ("down", -0.18), ("up", 0.18):
        runs = [tracks(stair(1.5, rise), standing(80, (-8, -3.5, -0.5, 3.5), seed), np.array([10, 16 * rise, 0])) for seed in SEEDS]
        yield f"| Each metre of a stair of 1.5 m, {way} | about 1 | {spread([flow(run, 2) / 1.5 for run in runs])} |"


def speed_table() -> Iterator[str]:
    yield "| People to the m² | Weidmann, m/s | voxway, m/s |\n|---|---|---|"
    world = floor((0, 0, 400, 3))
    for density in 0.5, 1, 2, 3, 4:
        across = round(3 * math.sqrt(density))
        pitch = across / (3 * density)
        rows = range(int(100 / pitch))
        starts = np.array([(1 + (i + j % 2 / 2) * pitch, 0, (j + 0.5) * 3 / across) for i in rows for j in range(across)])
        crowd = voxway.Crowd(world)
        for start in starts:
            crowd.add(start, [(399, 0, start[2])])
        crowd.update(5)
        before = crowd.poses()[:, 0]
        crowd.update(10)
        speed = (crowd.poses()[:, 0] - before)[(before > 25) & (before < 55)].mean() / 10
        yield f"| {density} | {1.34 * (1 - math.exp(-1.913 * (1 / density - 1 / 5.4))):.2f} | {speed:.2f} |"


def hall_time(doors: int) -> float:
    ways = [(x, z, x + 1, z + 0.2) for z in (-0.2, 20)[: doors // 2] for x in (7, 22)]
    exits = np.array([(x + 0.5, 0, -2 if z < 0 else 22) for x, z, _, _ in ways])
    starts = standing(1000, (0.5, 0.5, 29.5, 19.5), 1)
    nearest = exits[np.linalg.norm(starts[:, None] - exits, axis=2).argmin(axis=1)]
    return len(tracks(floor((0, 0, 30, 20), (0, -4, 30, -0.2), (0, 20.2, 30, 24), *ways), starts, nearest)) * STEP


def rimea_table() -> Iterator[str]:
    yield "| Test | Asks for | voxway |\n|---|---|---|"
    alone = len(tracks(floor((-1, 0, 41, 2)), np.array([(0, 0, 1)]), np.array([40.2, 0, 1]), 1.33)) * STEP
    yield f"| 1: 40 m of corridor at 1.33 m/s | 26 to 34 s | {alone:.1f} s |"
    corner = tracks(floor((0, 0, 12, 2), (10, 2, 12, 12)), standing(20, (0.3, 0.3, 6, 1.8), 1), np.array([11, 0, 11.5]))
    nearest = np.nanmin(np.hypot(np.maximum(corner[:, :, 0] - 10, 0), np.maximum(2 - corner[:, :, 2], 0)))
    yield f"| 6: 20 people round a corner | nobody passes through a wall | the least distance from it is {nearest:.2f} m |"
    four, two = hall_time(4), hall_time(2)
    yield f"| 9: 1,000 people leave a hall by four doors, then by two | about twice the time | {four:.0f} s, then {two:.0f} s |"


if __name__ == "__main__":
    tables = ["\n".join(table()) for table in (flow_table, speed_table, rimea_table)]
    text = f"{HEADING}\n{tables[0]}\n\n### Speed against density\n\n{tables[1]}\n\n### RiMEA\n\n{tables[2]}\n"
    PAGE.write_text(PAGE.read_text().partition(HEADING)[0] + text)
