"""Pickling under every protocol. By itself, pybind11 ends the process under 0 and 1."""

import copyreg


def reduce(self: object) -> tuple[object, ...]:
    return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]
