import numpy as np
import pytest
import voxway

WEST, EAST = (1, 0, 2), (7, 0, 2)


def room(x0: float, x1: float) -> list[list[tuple[float, float, float]]]:
    return [[(x0, 0, 0), (x1, 0, 0), (x1, 0, 4)], [(x0, 0, 0), (x1, 0, 4), (x0, 0, 4)]]


@pytest.fixture
def world() -> voxway.World:
    """Two rooms of 4 by 4 m, with a door of 0.9 m between them."""
    plan = np.zeros((80, 160), bool)
    plan[:31, 79:81] = plan[49:, 79:81] = True
    places = [{"name": "West", "at": WEST, "room": room(0, 3.9)}, {"name": "Küche", "at": EAST, "room": room(4.1, 8)}]
    return voxway.World.bake(plan=plan, pixel=0.05, places=places, exits=[(0.5, 0, 2)])
