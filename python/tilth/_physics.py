"""Physics, a step at a time."""

from __future__ import annotations

import math
import operator

import numpy
from numpy.typing import NDArray

from ._engine import Handle, TilthError
from ._report import Report


class Run:
    """A scene's physics as it runs, from Scene.start_physics(). Neither changes the other.

    Each array has a row for each of `names`, in the world's axes: X east, Y up and Z south.
    """

    def __init__(self, handle: Handle, names: list[str], step: float) -> None:
        self._handle = handle
        self.names = tuple(names)
        self.step_seconds = step

    def step(self, count: int = 1) -> None:
        if count < 0:
            raise TilthError("a run cannot go backwards")
        self._handle.work("advance", steps=operator.index(count), seconds=0)

    def advance(self, seconds: float) -> None:
        """Ends exactly on time, with a shorter last step if need be."""
        if not 0 <= seconds < math.inf:
            raise TilthError(f"a run cannot advance by {seconds} seconds")
        self._handle.work("advance", steps=0, seconds=float(seconds))

    @property
    def time(self) -> float:
        """Seconds since the start."""
        return float(self._handle.ask("advance", steps=0, seconds=0))

    @property
    def positions(self) -> NDArray[numpy.float64]:
        return self._handle.array("bodies")[:, 0:3]

    @property
    def velocities(self) -> NDArray[numpy.float64]:
        return self._handle.array("bodies")[:, 3:6]

    @property
    def orientations(self) -> NDArray[numpy.float64]:
        """Quaternions, as x, y, z, w."""
        return self._handle.array("bodies")[:, 6:10]

    @property
    def spins(self) -> NDArray[numpy.float64]:
        """Degrees a second."""
        return self._handle.array("bodies")[:, 10:13]

    def report(self) -> Report:
        """What `simulate` would tell now, with energy, joints and the points of soft bodies."""
        return Report(**self._handle.work("report")[0])
