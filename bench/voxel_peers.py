"""Times the distance and components commands beside edt and SciPy, and checks that their answers agree.

Both sides go from a grid in memory to a newly allocated array with a value for each cell.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import edt
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Cells = NDArray[np.generic]

SIDE = 256
ROUNDS = 4


def grids() -> dict[str, NDArray[np.bool_]]:
    noise = np.random.default_rng(1).random((SIDE,) * 3, np.float32)
    smooth = ndimage.gaussian_filter(noise, 6)
    return {"noise": noise < 0.25, "caves": smooth < np.quantile(smooth, 0.25)}


def our_ms(words: list[str], threads: int) -> float:
    command = [sys.argv[1], *words, "--threads", str(threads), "--timings"]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return float(json.loads(done.stderr.splitlines()[-1])["work_us"]) / 1e3


def peer_ms(peer: Callable[[], Cells]) -> float:
    start = time.perf_counter()
    peer()
    return (time.perf_counter() - start) * 1e3


def compare(case: str, words: list[str], peer_name: str, peer: Callable[[], Cells], output: Path) -> None:
    our_ms([*words, "-o", str(output)], 1)
    if not np.allclose(np.load(output), peer(), rtol=1e-6, atol=0):
        sys.exit(f"voxway and {peer_name} disagree on {case}")
    one, two, theirs = np.min([(our_ms(words, 1), our_ms(words, 2), peer_ms(peer)) for _ in range(ROUNDS)], axis=0)
    row = {"suite": "voxel peers", "unit": "ms", "peer": theirs}
    print(json.dumps(row | {"case": case, "ours": one, "peer_name": peer_name}))
    print(json.dumps(row | {"case": f"{case}, two threads", "ours": two, "peer_name": f"{peer_name}, one thread"}))


def labels(solid: Cells, axes: int) -> Cells:
    return np.asarray(ndimage.label(solid, ndimage.generate_binary_structure(3, axes))[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, output = f"{folder}/grid.npy", Path(folder, "result.npy")
        for name, solid in grids().items():
            np.save(source, solid)
            distances = partial(edt.edt, ~solid, parallel=1)
            compare(f"Distance, 256³ {name}", ["distance", source], "edt", distances, output)
            for neighbours, axes in (6, 1), (26, 3):
                words = ["components", source, "--neighbours", str(neighbours)]
                case = f"Components on {neighbours} neighbours, 256³ {name}"
                compare(case, words, "SciPy's ndimage.label", partial(labels, solid, axes), output)


if __name__ == "__main__":
    main()
