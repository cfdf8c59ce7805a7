"""The world that a pickle names."""

from functools import lru_cache

from . import _native


@lru_cache(maxsize=4)
def native_world(file: str | bytes) -> _native.World:
    """A worker is sent the same world with each task, and this way it erodes that world once.

    A pickle that was stored by an earlier release has its world file as text.
    """
    return _native.World.from_file(file.encode() if isinstance(file, str) else file)
