"""The simulation of a living island, without the game."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native, _tables
from ._points import place, whole

#: `advance` notices Ctrl-C after this many ticks.
_BATCH = 1440


class Events(NamedTuple):
    """The fires that began, and the cells that caught fire or died of thirst."""

    fires: int
    burnt: int
    withered: int


class Weather(NamedTuple):
    """`warmth` is added to the `temperature` layer. `wind` is east and south, in 256ths of a cell a tick."""

    day: int
    minute: int
    season: str
    is_night: bool
    warmth: int
    wind: tuple[int, int]


class Share(NamedTuple):
    """The cells that have at least some vegetation, and those that could."""

    cells: int
    room: int


class Census(NamedTuple):
    """Counts of cells."""

    land: int
    burning: int
    ash: int
    snow: int
    thirsty: int
    grass: Share
    shrubs: Share
    trees: Share
    old_trees: Share


class Ecosystem:
    """An island's soil, streams, snow, plants and fires, from `World.ecosystem`. It is the same on every machine."""

    TICK_SECONDS = 60

    def __init__(self, native: _native.Ecosystem) -> None:
        if not isinstance(native, _native.Ecosystem):
            raise TypeError("an ecosystem comes from world.ecosystem() or Ecosystem.from_bytes(save)")
        self._native = native

    @staticmethod
    def from_bytes(save: bytes | bytearray | memoryview) -> "Ecosystem":
        """Reads what `to_bytes` gave, in any of isoterra's languages."""
        return Ecosystem(_native.Ecosystem.from_bytes(memoryview(save).tobytes()))

    def to_bytes(self) -> bytes:
        """Its stored form, which names its world."""
        return self._native.to_bytes()

    @property
    def code(self) -> str:
        """The share code of its world."""
        return self._native.code()

    @property
    def tick(self) -> int:
        """How many ticks it has been through."""
        return self._native.tick()

    def digest(self) -> str:
        """The fingerprint of its tick and of every cell."""
        return self._native.digest()

    def advance(self, ticks: int = 1) -> Events:
        """Goes through some ticks."""
        totals = np.zeros(3)
        for left in range(whole(ticks, "a number of ticks"), 0, -_BATCH):
            totals += self._native.advance(min(left, _BATCH))
        return Events(*map(int, totals))

    def tend(self, care: str, x: float, y: float) -> int:
        """Gives "plant", "water", "fell" or "douse" around a place, and counts the cells that had need of it.

        It raises `InputError`, and changes nothing, if none has.
        """
        return self._native.tend(care, *place(x, y))

    def weather(self) -> Weather:
        """The time and the weather over the whole island."""
        day, minute, season, is_night, warmth, east, south = map(int, self._native.weather())
        return Weather(day, minute, _tables.NAMES["season"][season], bool(is_night), warmth, (east, south))

    def census(self) -> Census:
        """How many cells of land are in each condition."""
        land, burning, ash, snow, thirsty, *rest = self._native.census()
        return Census(land, burning, ash, snow, thirsty, *map(Share, rest[::2], rest[1::2]))

    def parcel(self, x: float, y: float) -> np.void | None:
        """The row of `parcels` that holds a place, or None at sea."""
        return next(iter(_tables.parcels(self._native.parcel(*place(x, y)))), None)

    def parcels(self) -> NDArray[np.void]:
        """Every cell of land, by rows from the north-west.

        The fields are x, y, vegetation, ceiling, growth, thirst, soil, snow, deadwood, rain, stream, is_burning, ash
        and has_water.
        """
        return _tables.parcels(self._native.parcels())

    def __copy__(self) -> "Ecosystem":
        return Ecosystem(self._native.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Ecosystem.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<isoterra.Ecosystem of {self.code} at tick {self.tick:,}>"
