"""Hashes, seeds, random streams and days."""

import math
import operator
from datetime import date, datetime, timezone
from typing import SupportsIndex

from . import _native
from ._native import InputError
from ._points import whole


def word(value: int, name: str) -> int:
    return whole(value, name, low=-(2**31)) % 2**32


def _seconds(instant: datetime | float) -> float:
    if isinstance(instant, datetime):
        if instant.utcoffset() is None:
            raise InputError("a datetime without a zone is another instant on each machine: give it a tzinfo")
        return instant.timestamp()
    if math.isnan(instant):
        raise InputError("nan is not a time")
    return instant


def seed_text(seed: SupportsIndex | str) -> str:
    return seed if isinstance(seed, str) else str(operator.index(seed))


def hash2(i: int, j: int, seed: int) -> int:
    """Hashes a lattice point and a seed to an unsigned 32-bit number."""
    return _native.hash2(word(i, "i"), word(j, "j"), word(seed, "a seed"))


def hash_text(text: str) -> int:
    """32-bit FNV-1a over the text's UTF-16 code units, as it stands."""
    return _native.hash_text(text)


def parse_seed(seed: SupportsIndex | str) -> int:
    """The seed that a number or some typed text stands for."""
    return _native.parse_seed(seed_text(seed))


def day_at(instant: datetime | float, zone: str = "UTC") -> date:
    """The day in an IANA zone at an instant, which is a datetime or seconds since 1970."""
    return date.fromisoformat(_native.day_at(_seconds(instant), zone))


def next_rollover(instant: datetime | float, zone: str = "UTC") -> datetime:
    """When the next day begins in an IANA zone."""
    return datetime.fromtimestamp(_native.next_rollover(_seconds(instant), zone), timezone.utc)


class Stream:
    """Random numbers that are the same on every machine. Each `purpose` of your choosing has its own."""

    def __init__(self, seed: SupportsIndex | str, purpose: int) -> None:
        #: Save it, and set it again, to carry on later.
        self.state: int = _native.stream_start(parse_seed(seed), word(purpose, "a purpose"))

    def next_u32(self) -> int:
        """The next 32 bits."""
        draw, self.state = _native.stream_draw(word(self.state, "a state"), None)
        return draw

    def below(self, bound: int) -> int:
        """A whole number under `bound`, from one draw."""
        draw, self.state = _native.stream_draw(word(self.state, "a state"), whole(bound, "a bound"))
        return draw
