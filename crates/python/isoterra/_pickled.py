"""The world that a pickle names."""

from functools import lru_cache

from . import _native


@lru_cache(maxsize=4)
def native_world(file: bytes) -> _native.World:
    """A worker is sent the same world with each task, and this way it erodes that world once."""
    return _native.World.from_file(file)
