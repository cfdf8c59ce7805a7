"""Terrain that is the same, bit for bit, on every GPU, browser and CPU.

Lengths are metres. x runs east and y south from the island's centre, and z is up from the sea.
"""

from importlib.metadata import version

from ._grid import LazyGrid
from ._ground import Ground, Walker
from ._native import InputError
from ._points import Point
from ._seeds import Stream, day_at, hash2, hash_text, next_rollover, parse_seed
from ._world import BIOMES, SEA_LEVEL_U16, Cover, Lake, River, Sample, World

__version__ = version("isoterra")
__all__ = [
    "BIOMES", "SEA_LEVEL_U16", "Cover", "Ground", "InputError", "Lake", "LazyGrid", "Point", "River", "Sample", "Stream",
    "Walker", "World", "day_at", "hash2", "hash_text", "next_rollover", "parse_seed",
]
