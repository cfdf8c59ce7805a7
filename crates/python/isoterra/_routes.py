"""Where a mover can go, the cheapest way there, and level places to build on."""

import math
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError
from ._points import Floats, at, column, numbers, whole

POINT = np.dtype([("x", "f8"), ("y", "f8"), ("z", "f8")])


def position(place: ArrayLike) -> tuple[float, float]:
    """The x and y of a place, which may have a z too, or be a row of `sites` or of a route's points."""
    if isinstance(place, np.void):
        place = [place["x"], place["y"]]
    if np.shape(place) not in [(2,), (3,)]:
        raise InputError("a place is (x, y) in metres")
    x, y = numbers(place)[:2].tolist()
    if math.isnan(x) or math.isnan(y):
        raise InputError("NaN is not a number of metres")
    return x, y


class Mover(NamedTuple):
    """What stops a unit. The default is a walker.

    `slope` is its steepest, as a rise over a run. It crosses `wading` metres of water, and its middle keeps `radius` metres
    from what stops it. `objects` is whether trunks and boulders do.
    """

    slope: float = 1.0
    wading: float = 1.2
    radius: float = 0.3
    objects: bool = True


WALKER = Mover()


class Follower:
    """Steers one walker along a route, from `Route.follower`."""

    def __init__(self, native: _native.Follower) -> None:
        self._native = native

    def stride(self, place: ArrayLike) -> tuple[int, int] | None:
        """The heading and the pace for `Walker.step` from where the walker is, or None once it has arrived."""
        return self._native.stride(*position(place))


class Route:
    """The cheapest way between two places."""

    def __init__(self, native: _native.Route) -> None:
        self._native = native
        length, seconds, cost = native.info()
        #: On the ground from the start to the end, with the fields x, y and z.
        self.points: NDArray[np.void] = native.points().view(POINT)
        #: Metres over the map.
        self.length: float = length
        #: About how long a walker takes to run it.
        self.seconds: float = seconds
        #: The sum of its steps' costs, before they were smoothed. A cell of level grass costs 70.
        self.cost: int = int(cost)

    def follower(self) -> Follower:
        """What steers one walker along it."""
        return Follower(self._native.follower())

    def __repr__(self) -> str:
        return f"<isoterra.Route of {self.length:,.0f} m>"


class FlowField:
    """The cheapest way to one goal from everywhere, from `Passability.flow_field`. It answers NaN where there is no way."""

    def __init__(self, native: _native.FlowField) -> None:
        self._native = native

    def cost(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The cost of a route from each place. It is 0 in the goal's cell."""
        return column(at(self._native.at, x, y, 4), 0)

    def next(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The middle of the cell to go to next, with x and y along the last axis. It is NaN in the goal's cell too."""
        return at(self._native.at, x, y, 4)[..., 1:3]

    def heading(self, x: ArrayLike, y: ArrayLike) -> Any:
        """Degrees clockwise from north towards that."""
        return column(at(self._native.at, x, y, 4), 3)


class Passability:
    """Where a mover can go in a region, as a grid of cells, from `Ground.passability`. Make it once and keep it."""

    def __init__(self, native: _native.Passability) -> None:
        self._native = native
        x, y, spacing, columns, rows = native.info()
        #: The middle of the north-west cell.
        self.origin: tuple[float, float] = x, y
        #: The side of a cell in metres.
        self.spacing: float = spacing
        #: Its columns and its rows.
        self.size: tuple[int, int] = int(columns), int(rows)

    @cached_property
    def parts(self) -> NDArray[np.uint32]:
        """The connected part of each cell, by row and column. Parts count from 1, and 0 is not passable."""
        parts = self._native.parts().reshape(self.size[::-1])
        parts.flags.writeable = False
        return parts

    def part(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The part of the cell at each place. It is 0 outside the grid."""
        return column(at(self._native.part, x, y, 1), 0, np.uint32)

    def connects(self, start: ArrayLike, end: ArrayLike) -> bool:
        """Whether there is a route between two places in the grid. It takes no search."""
        return self._native.connects(position(start), position(end))

    def prepare(self) -> None:
        """Makes long routes several times as quick to find, and changes none. It takes 32 bytes for each cell."""
        self._native.prepare()

    def route(self, start: ArrayLike, end: ArrayLike) -> Route | None:
        """The cheapest route between two places in the grid, if there is any. An end that is not passable moves up to 8 m."""
        found = self._native.route(position(start), position(end))
        return None if found is None else Route(found)

    def flow_field(self, goal: ArrayLike) -> FlowField:
        """The way to a goal from every cell, for any number of units."""
        return FlowField(self._native.flow_field(*position(goal)))

    def sites(self, *, count: int, radius: float, near: Literal["coast", "river"] | None = None) -> NDArray[np.void]:
        """Up to `count` level, dry places that are far apart and can reach each other, with the fields x, y and z."""
        return self._native.sites(whole(count, "the count of sites"), radius, near).view(POINT)

    def __repr__(self) -> str:
        return f"<isoterra.Passability of {self.size[0]}x{self.size[1]} cells of {self.spacing:g} m>"
