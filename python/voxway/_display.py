"""How results show at a prompt and in a notebook."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from ._core import Route

MOST_SHOWN = 4


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"({', '.join(map(_brief, value))})" if value.shape == (3,) else f"<array of shape {value.shape}>"
    if isinstance(value, list) and len(value) > MOST_SHOWN:
        return f"<list of {len(value)}>"
    return f"{value:.6g}" if isinstance(value, float | np.integer) else repr(value)


def fields_repr(self: object) -> str:
    names = [name for name, member in vars(type(self)).items() if isinstance(member, property)]
    return f"{type(self).__name__}({', '.join(f'{name}={_brief(getattr(self, name))}' for name in names)})"


def saved_svg(self: "Route") -> str | None:
    """None has a notebook show the text: for a route that was pickled, or in a build that cannot draw."""
    from ._core import Error  # That module imports this one.

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "route.svg")
        try:
            self.save(path)
        except Error:
            return None
        return path.read_text(encoding="utf-8")
