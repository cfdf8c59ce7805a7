"""A world, and what it says of places, grids and regions."""

import json
import os
import time
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _tables
from ._ecosystem import Ecosystem
from ._grid import LazyGrid, Mesh, shaped_mesh, sides
from ._ground import Ground, Walker
from ._native import InputError
from ._pickled import native_world
from ._points import Floats, Point, Region, Size, at, column, numbers, optional_rectangle
from ._routes import POINT
from ._seeds import seed_text, word

#: The sea's surface in 16-bit heights, for every world.
SEA_LEVEL_U16 = 8192

_RIVER_POINT = np.dtype([(name, "f8") for name in ("x", "y", "level", "width", "flow")])

_World = TypeVar("_World", bound="World")


class Sample(NamedTuple):
    """Numbers for one place, or arrays for many. `water` is NaN where dry, and `biome` is an index of `World.biomes`."""

    height: Any
    water: Any
    biome: Any
    moisture: Any
    temperature: Any


class Cover(NamedTuple):
    """Four weights that add up to 255, and the density of trees from 0 to 255: numbers for one place, or arrays."""

    grass: Any
    rock: Any
    sand: Any
    snow: Any
    forest: Any


class Slope(NamedTuple):
    """The rise per unit run in steps of 1/4096, so that 4096 is 45 degrees: numbers for one place, or arrays."""

    east: Any
    south: Any
    steepest: Any


class River(NamedTuple):
    """`points` run downstream, with the fields x, y, level, width and flow. `mouth` is sea, lake, river or edge."""

    mouth: str
    points: NDArray[np.void]


class Lake(NamedTuple):
    """Each ring is rows of x and y. The first is the lake's shore, and any others are its islands."""

    level: float
    rings: list[Floats]


def set_cost_limit(limit: int) -> None:
    """Sets the greatest `World.cost` that this process takes on. Dearer files, saves and edits are refused. It starts at 500."""
    _native.set_cost_limit(limit)


def _recipe_text(recipe: str | os.PathLike[str] | None) -> str | None:
    if isinstance(recipe, str) and recipe.strip().lower().endswith(".iso") and "=" not in recipe:
        raise InputError(f"recipe takes a name or a recipe's text: to read {recipe!r}, give it as a pathlib.Path")
    return Path(recipe).read_text(encoding="utf-8") if isinstance(recipe, os.PathLike) else recipe


def _assignments(values: Mapping[str, float | str] | None) -> list[tuple[str, str]]:
    if not isinstance(values, (Mapping, type(None))):
        raise InputError('set takes a dict of names and values, as in {"size": "2 km"}')
    pairs = (values or {}).items()
    return [("set", f"{name}={value if isinstance(value, str) else format(value, '.12f')}") for name, value in pairs]


def _arrays(images: Mapping[str, ArrayLike] | None) -> list[tuple[str, NDArray[np.float32]]]:
    if not isinstance(images, (Mapping, type(None))):
        raise InputError('images takes a dict of names and arrays, as in {"ground": heights}')
    arrays: dict[str, NDArray[Any]] = {name: np.ma.asarray(image) for name, image in (images or {}).items()}
    for name, array in arrays.items():
        if array.ndim != 2 or array.dtype.kind not in "biuf":
            raise InputError(f"the image {name!r} must be rows of numbers: for a file, open what `isoterra save` makes of it")
    floats = ((name, array.astype(np.float32, copy=False)) for name, array in arrays.items())
    return [(name, np.ascontiguousarray(np.ma.filled(array, np.nan))) for name, array in floats]


class World:
    """A pure function from position to integers. Threads may share one, and it pickles as its world file.

    `seed` is a number, any text, a share code or a link to the page. Other keywords are parameters that
    differ from the preset, as in `World(7, preset="wild", extent=4096)`.

    `recipe` is a built-in recipe's name, a recipe's text or the `pathlib.Path` of one. `set` has values for it, as in
    `World(7, recipe="canyon", set={"size": "2 km", "depth": 300})`. A length with no unit is in metres.

    `images` has rows of metres for each of its `image` statements, or for a mask shares from 0 to 1. The north row comes first,
    and a NaN or a masked value is a void. The recipe "heightmap" takes "ground", and "sketch" takes "drawing".
    """

    def __init__(
        self,
        seed: SupportsIndex | str = 1234,
        preset: str | None = None,
        *,
        recipe: str | os.PathLike[str] | None = None,
        set: Mapping[str, float | str] | None = None,
        images: Mapping[str, ArrayLike] | None = None,
        **params: SupportsIndex | str | None,
    ) -> None:
        named = {"preset": preset, "recipe": _recipe_text(recipe), **params}
        options = [(name, str(value)) for name, value in named.items() if value is not None] + _assignments(set)
        self._native = _native.World(seed_text(seed), options, _arrays(images), int(time.time()))

    @classmethod
    def _around(cls: type[_World], native: _native.World) -> _World:
        world = object.__new__(cls)
        world._native = native
        return world

    @classmethod
    def daily(cls: type[_World], day: date | str, preset: str | None = None, **params: Any) -> _World:
        """A day's world. Text has its year first."""
        return cls(_native.parse_day(f"{day:%Y-%m-%d}" if isinstance(day, date) else day), preset, **params)

    @classmethod
    def from_file(cls: type[_World], file: str | os.PathLike[str]) -> _World:
        """The world in a world file, a .isoworld or the JSON beside an export. Give its text, or a `pathlib.Path`."""
        if isinstance(file, str) and file.strip().lower().endswith((".json", ".isoworld")):
            raise InputError(f"from_file takes a file's text: to read {file!r}, give it as a pathlib.Path")
        return cls.from_bytes(file.encode() if isinstance(file, str) else Path(file).read_bytes())

    @classmethod
    def from_bytes(cls: type[_World], file: bytes) -> _World:
        """The world in the bytes of any of those files."""
        return cls._around(_native.World.from_file(bytes(memoryview(file))))

    def to_file(self) -> str:
        """The text of its world file. A world with images needs `to_bytes`."""
        return self._native.to_file()

    def to_bytes(self) -> bytes:
        """Its .isoworld if it has images, and otherwise its world file."""
        return self._native.to_bytes()

    def with_edits(self: _World, edits: Iterable[Mapping[str, Any]]) -> _World:
        """This world with more edits after its own. Each is as in a world file, and may hold NumPy's numbers."""
        edits = list(edits)
        if not all(isinstance(edit, Mapping) for edit in edits):
            raise InputError("with_edits takes a list of dicts, one for each edit")
        try:
            text = json.dumps([dict(edit) for edit in edits], allow_nan=False, default=lambda value: numbers(value).tolist())
        except ValueError as error:
            raise InputError("an edit's numbers must be finite") from error
        return self._around(self._native.with_edits(text))

    @property
    def id(self) -> str:
        """The hash of its whole definition. Equal ids mean the same world in every respect."""
        return self._native.id()

    @property
    def cost(self) -> int:
        """How much work its recipe and its edits take. An edit that covers the whole island costs 1."""
        return self._native.cost()

    @property
    def code(self) -> str:
        """Its share code. With edits, or a recipe that is not built in, it is a name that is refused when it is opened."""
        return self._native.code()

    @property
    def seed(self) -> int:
        """The number that its seed stands for."""
        return self._native.seed()

    @property
    def params(self) -> dict[str, int]:
        """Every parameter, by its name."""
        return dict(zip(_tables.NAMES["param"], self._native.params()))

    @property
    def note(self) -> str | None:
        """What to tell a player whose seed, such as "1,234", was read as text, or who asked an endless world for rivers."""
        return self._native.note()

    @property
    def metres_per_u16(self) -> float:
        """The metres in one step of the `height` and `water` layers."""
        return self._native.metres_per_u16()

    @property
    def sea_level_u16(self) -> int:
        """The value of 0 m in those layers. It is `SEA_LEVEL_U16` unless a recipe sets `heights`."""
        return self._native.sea_level_u16()

    @property
    def size(self) -> int | None:
        """The width of its square in metres, unless it is endless."""
        return self._native.size()

    def metres(self, values: ArrayLike) -> Floats:
        """Values of the `height` or `water` layer as metres above the sea. Subtracting from uint16 would wrap."""
        return (numbers(values) - self.sea_level_u16) * self.metres_per_u16

    def digest(self) -> str:
        """Sixteen hex digits, as `isoterra info` prints them."""
        return self._native.digest()

    def facts(self) -> dict[str, Any]:
        """The facts of its ground before rivers, age and edits, such as "peak_m", as `isoterra info` has them."""
        return dict(json.loads(self._native.facts()))

    def prepare(self) -> None:
        """Makes its rivers and erosion now, which takes some tenths of a second. Otherwise its first use does."""
        self._native.prepare()

    @overload
    def height(self, x: float, y: float) -> float: ...
    @overload
    def height(self, x: ArrayLike, y: ArrayLike) -> Floats: ...

    def height(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The height of the ground, or of the bed under water, at one place or at arrays of them."""
        return column(at(self._native.height, x, y, 1), 0)

    def sample(self, x: ArrayLike, y: ArrayLike) -> Sample:
        """The height, the water and the climate together."""
        answers = at(self._native.sample, x, y, 5)
        return Sample(column(answers, 0), column(answers, 1), *(column(answers, index, np.uint8) for index in (2, 3, 4)))

    def cover(self, x: ArrayLike, y: ArrayLike) -> Cover:
        """The values of the `paint` and `forest` layers."""
        answers = at(self._native.cover, x, y, 5)
        return Cover(*(column(answers, index, np.uint8) for index in range(5)))

    def mask(self, layer: str, x: ArrayLike, y: ArrayLike) -> Any:
        """The value of one of its recipe's own layers, with 0 to 1 as 0 to 255."""
        return column(at(partial(self._native.mask, layer), x, y, 1), 0, np.uint8)

    @property
    def biomes(self) -> tuple[str, ...]:
        """The name of each value of its `biome` layer: those of `BIOMES`, and from 32 its recipe's own."""
        return tuple(self._native.biome_names())

    def slope(self, x: ArrayLike, y: ArrayLike) -> Slope:
        """The ground's tilt, measured over a metre."""
        answers = at(self._native.slope, x, y, 3)
        return Slope(*(column(answers, index, np.int32) for index in range(3)))

    def normal(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The ground's unit normal along the last axis: east, south and up."""
        return at(self._native.normal, x, y, 3)

    def spawn(self) -> Point | None:
        """A dry, gentle place to start, the same for everyone."""
        place = self._native.spawn()
        return None if place is None else Point(*place)

    def fill(self, layer: str, size: Size, region: Region | None = None) -> NDArray[Any]:
        """A layer as an array of rows, the north row first, from all of the processor's threads.

        `size` is one number or (width, height). The samples reach all four edges of `region`, or of the island.
        """
        return np.asarray(self.grid(layer, size, region))

    def grid(self, layer: str, size: Size, region: Region | None = None) -> LazyGrid:
        """What `fill` would give, of which only the parts that you slice out are worked out."""
        return LazyGrid(self._native, layer, size, region)

    def mesh(self, size: Size, region: Region | None = None) -> Mesh:
        """A grid of up to 4,097² samples as triangles."""
        return shaped_mesh(_native.Grid(self._native, *sides(size), optional_rectangle(region)).mesh())

    def objects(self, region: Region | None = None) -> NDArray[np.void]:
        """The trees, shrubs and boulders of a region or the island, with the fields id, kind, class, x, y, z, yaw and size.

        A region holds its west and north edges only, so neighbours share nothing. A recipe's own objects have their
        scatter's name for their kind, and then a field `model` has the kind that stands in for each.
        """
        return _tables.objects(self._native.objects(optional_rectangle(region)), self._native.scatter_names())

    def scatter(self, spacing: float, purpose: int, region: Region | None = None) -> NDArray[np.void]:
        """Places for your own things, on land and at sea, at least `spacing` metres apart. Each `purpose` has its own.

        The fields are id, x, y, z, yaw, roll, biome, forest and water. `roll` is 32 random bits, `biome` is a name,
        and `water` is NaN where the ground is dry.
        """
        rows = self._native.scatter(spacing, word(purpose, "a purpose"), optional_rectangle(region))
        return _tables.places(rows, self._native.biome_names())

    def rivers(self) -> list[River]:
        """Its rivers, the largest first."""
        return [River(mouth, points.view(_RIVER_POINT)) for mouth, points in self._native.rivers()]

    def starts(self) -> NDArray[np.void]:
        """Where its recipe's players start, with the fields x, y and z. Each is followed by its images."""
        return self._native.starts().view(POINT)

    def roads(self) -> list[NDArray[np.void]]:
        """The middle line of each `road` edit, in their order, with the fields x, y and z."""
        return [points.view(POINT) for points in self._native.roads()]

    def lakes(self) -> list[Lake]:
        """Its lakes. Each call traces their shores."""
        return [Lake(level, [ring.reshape(-1, 2) for ring in rings]) for level, rings in self._native.lakes()]

    def ground(self, spacing: float) -> Ground:
        """The surface that a game collides with, with a vertex at each multiple of `spacing` metres."""
        return Ground(self._native, float(spacing))

    @cached_property
    def ground_for_walkers(self) -> Ground:
        """The surface that its walkers are on. The spacing is 1 m, at extents from 1,024 to 131,072 m."""
        return Ground(self._native, None)

    def walker(self, start: ArrayLike | None = None) -> Walker:
        """A person on foot, at the x and y of `start` or at the spawn point."""
        start = self.spawn() if start is None else start
        if start is None:
            raise InputError("this world has no spawn point: give the walker a start")
        return self.ground_for_walkers.walker(start)

    def replay(self, log: bytes | bytearray | memoryview) -> Walker:
        """The walker at the end of a log, from any of isoterra's languages."""
        return self.ground_for_walkers.replay(log)

    def ecosystem(self) -> Ecosystem:
        """A bare island at tick 0, ready to live. An endless world is refused, and so is one in which nothing could grow."""
        return Ecosystem(_native.Ecosystem(self._native))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        others = {name: value for name, value in vars(self).items() if name not in ("_native", "ground_for_walkers")}
        return _unpickle, (type(self), self.to_bytes()), others

    def __repr__(self) -> str:
        return f"<isoterra.World {self.code}>"


def _unpickle(kind: type[World], file: bytes) -> World:
    return kind._around(native_world(file))
