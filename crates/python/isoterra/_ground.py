"""The surface that a game collides with, and a person on it."""

import math
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._grid import Mesh, shaped_mesh
from ._native import InputError
from ._pickled import native_world
from ._points import Floats, Point, Region, answer, at, column, numbers, optional_rectangle, rectangle, whole
from ._routes import WALKER, Mover, Passability, Route, position

if TYPE_CHECKING:
    from ._world import World


def _rays(starts: ArrayLike, ends: ArrayLike) -> Floats:
    points = numbers(starts), numbers(ends)
    if any(each.shape[-1:] != (3,) for each in points):
        raise InputError("a point is (x, y, z) in metres")
    return np.concatenate(np.broadcast_arrays(*points), axis=-1)


class Ground:
    """A world's triangles at one spacing, from `World.ground`. Keep it, since it caches up to 32 MiB of them."""

    def __init__(
        self, world: _native.World, spacing: float | None, cache_bytes: int | None = None, native: _native.Ground | None = None
    ) -> None:
        self._world, self._asked_spacing, self._cache_bytes = world, spacing, cache_bytes
        self._native = native or _native.Ground(world, spacing, cache_bytes)
        #: The metres between its vertices.
        self.spacing: float = self._native.spacing()

    def with_cache_bytes(self, cache_bytes: int) -> "Ground":
        """The same surface with a cache of another size. Allow 25 KB for each walker that is far from the others."""
        return Ground(self._world, self._asked_spacing, whole(cache_bytes, "a cache's size"))

    def for_world(self, world: "World") -> "Ground":
        """The same surface for another world, such as this one's after a dig. They share every tile that is alike in both."""
        return Ground(world._native, self._asked_spacing, self._cache_bytes, self._native.for_world(world._native))

    @overload
    def height(self, x: float, y: float) -> float: ...
    @overload
    def height(self, x: ArrayLike, y: ArrayLike) -> Floats: ...

    def height(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The height of the triangle at each place. A point at this height is never under the ground."""
        return column(at(self._native.height, x, y, 1), 0)

    @overload
    def water_depth(self, x: float, y: float) -> float: ...
    @overload
    def water_depth(self, x: ArrayLike, y: ArrayLike) -> Floats: ...

    def water_depth(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The depth of the sea, a lake or a river, or 0 on dry ground."""
        return column(at(self._native.water_depth, x, y, 1), 0)

    def normal(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Each triangle's unit normal along the last axis: east, south and up."""
        return at(self._native.normal, x, y, 3)

    def height_range(self, region: Region) -> tuple[float, float]:
        """The least and the greatest height in a region, with all of its edges."""
        return self._native.height_range(rectangle(region))

    def mesh(self, region: Region) -> Mesh:
        """The very triangles that cover a region, for a physics engine."""
        return shaped_mesh(self._native.mesh(rectangle(region)))

    def raycast(self, start: ArrayLike, end: ArrayLike) -> Point | None:
        """Where the straight way between two points first goes under the ground. Water and objects stop no ray."""
        hit = self.raycast_many(start, end)
        if hit.ndim > 1:
            raise InputError("raycast takes two points; raycast_many takes arrays of them")
        return None if math.isnan(hit[0]) else Point(*hit.tolist())

    def raycast_many(self, starts: ArrayLike, ends: ArrayLike) -> Floats:
        """`raycast` for arrays with x, y and z along the last axis, which are broadcast together. A miss is NaN."""
        return answer(self._native.raycast, _rays(starts, ends), 3)

    def line_of_sight(self, a: ArrayLike, b: ArrayLike) -> Any:
        """Whether no ground lies between two points, or between each pair of two arrays. It is the same in both directions."""
        return column(answer(self._native.line_of_sight, _rays(a, b), 1), 0, np.bool_)

    def passability(self, region: Region | None = None, *, mover: Mover = WALKER, spacing: float | None = None) -> Passability:
        """Where a mover can go in a region, or in the whole world. Without a spacing, its cells are the finest that fit."""
        return Passability(self._native.passability(optional_rectangle(region), mover, spacing))

    def route(self, start: ArrayLike, end: ArrayLike, *, mover: Mover = WALKER) -> Route | None:
        """One route, over a grid that is made for it, or None if there is no way. Keep a `passability` for more than one."""
        found = self._native.route(position(start), position(end), mover)
        return None if found is None else Route(found)

    def walker(self, start: ArrayLike) -> "Walker":
        """A person on a ground for walkers, at the x and y of `start` if there is footing, and otherwise within 8 m."""
        if isinstance(start, np.void):
            start = position(start)
        if np.shape(start) not in [(2,), (3,)]:
            raise InputError("a walker starts at (x, y)")
        return Walker(self._native.walker(*numbers(start)[:2].tolist()), self)

    def replay(self, log: bytes | bytearray | memoryview) -> "Walker":
        """The walker at the end of a log, from any of isoterra's languages."""
        return Walker(self._native.replay(memoryview(log).tobytes()), self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._world.to_bytes(), self._asked_spacing, self._cache_bytes)

    def __repr__(self) -> str:
        return f"<isoterra.Ground of {self._world.code()} at {self.spacing:g} m>"


def _unpickle(file: bytes, spacing: float | None, cache_bytes: int | None = None) -> Ground:
    return Ground(native_world(file), spacing, cache_bytes)


class Walker:
    """A person on foot, from `World.walker`, who moves the same on every machine."""

    STEPS_PER_SECOND = 20

    def __init__(self, native: _native.Walker, ground: Ground) -> None:
        self._native = native
        #: The surface that it walks on, for its rays.
        self.ground: Ground = ground

    @property
    def feet(self) -> Point:
        """Where it stands."""
        return Point(*self._native.feet())

    @property
    def eye(self) -> Point:
        """The point 1.7 m above its feet."""
        return Point(*self._native.eye())

    def step(self, heading: float, pace: int) -> str | None:
        """Takes one step, and returns what was in the way: "cliff", "water", "object", "edge" or None.

        `heading` is degrees clockwise from north, rounded to whole ones. `pace` is from 0 to 100, a run of 5 m a second.
        """
        if not math.isfinite(heading):
            raise InputError(f"{heading} is not a heading in degrees")
        return self._native.step(math.floor(heading + 0.5) % 360, whole(pace, "a pace", high=100))

    def log(self) -> bytes:
        """Its world, its start and every step so far, of at most 24 hours."""
        return self._native.log()

    def __copy__(self) -> "Walker":
        return Walker(self._native.copy(), self.ground)

    def __reduce__(self) -> tuple[Any, ...]:
        return Ground.replay, (self.ground, self.log())

    def __repr__(self) -> str:
        return f"<isoterra.Walker at {self.feet}>"


class WalkLog:
    """What a log holds, from `read_walk_log`."""

    def __init__(self, native: _native.WalkLog) -> None:
        self._native = native
        #: The share code of its world.
        self.code: str = native.code()
        self.start: tuple[float, float] = native.start()
        self.steps: int = native.steps()

    def strides(self) -> NDArray[np.void]:
        """Each step, with the fields heading and pace, as a ghost needs them."""
        return self._native.strides().view(np.dtype([("heading", "u2"), ("pace", "u2")]))

    def __repr__(self) -> str:
        return f"<isoterra.WalkLog of {self.steps:,} steps in {self.code}>"


def read_walk_log(log: bytes | bytearray | memoryview) -> WalkLog:
    """Reads a log without its world, to check it before `World.replay`."""
    return WalkLog(_native.WalkLog(memoryview(log).tobytes()))
