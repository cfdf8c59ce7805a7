"""Terrain that is the same, bit for bit, on every GPU, browser and CPU.

Lengths are metres. x runs east and y south from the island's centre, and z is up from the sea.
"""

from . import _native
from ._drainage import Drainage, drain
from ._ecosystem import Census, Ecosystem, Events, Share, Weather
from ._grid import LazyGrid, Mesh
from ._ground import Ground, Walker, WalkLog, read_walk_log
from ._native import InputError
from ._points import Point
from ._routes import FlowField, Follower, Mover, Passability, Route
from ._seeds import Stream, day_at, hash2, hash_text, next_rollover, parse_seed
from ._tables import BIOMES, solid_radius
from ._world import SEA_LEVEL_U16, Cover, Lake, River, Sample, Slope, World, set_cost_limit

__version__ = _native.version()
#: The SIMD instructions that fill grids on this machine.
INSTRUCTIONS = _native.instructions()
__all__ = [
    "BIOMES", "INSTRUCTIONS", "SEA_LEVEL_U16", "Census", "Cover", "Drainage", "Ecosystem", "Events", "FlowField", "Follower",
    "Ground", "InputError", "Lake", "LazyGrid", "Mesh", "Mover", "Passability", "Point", "River", "Route", "Sample", "Share",
    "Slope", "Stream", "WalkLog", "Walker", "Weather", "World", "day_at", "drain", "hash2", "hash_text", "next_rollover",
    "parse_seed", "read_walk_log", "set_cost_limit", "solid_radius",
]
