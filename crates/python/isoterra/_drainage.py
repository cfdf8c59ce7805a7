"""Drainage of a caller's own heights."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError


class Drainage(NamedTuple):
    """Arrays in the shape of the heights.

    A direction is 0 for east, and 1 to 7 follow clockwise; 8 is an outlet. `flow` is the rain of a cell and of all
    that drain through it, and `level` is the height to which water rises before it leaves.
    """

    directions: NDArray[np.uint8]
    flow: NDArray[np.uint32]
    level: NDArray[np.uint16]


def _rows(values: ArrayLike, name: str, dtype: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    """NumPy would wrap or round a value that does not fit, and would drop a mask."""
    array, most = np.asarray(values), np.iinfo(dtype).max
    if array.dtype.kind not in "biu":
        raise TypeError(f"{name} takes whole numbers from 0 to {most:,}, not {array.dtype.name}")
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked cells: give them a value with .filled()")
    if array.ndim != 2 or array.size == 0:
        raise InputError(f"{name} takes rows of cells, not an array of shape {array.shape}")
    if array.min() < 0 or array.max() > most:
        raise InputError(f"{name} takes numbers from 0 to {most:,}, and has {array.min():,} to {array.max():,}")
    return np.ascontiguousarray(array, dtype)


def drain(heights: ArrayLike, rain: ArrayLike | None = None) -> Drainage:
    """Works out where the water goes on rows of your own 16-bit heights, the north row first, of up to 4,097 a side.

    The sea is below `SEA_LEVEL_U16`. `rain` has the same shape, from 0 to 255. Without it, 1 falls on each cell.
    """
    cells = _rows(heights, "`heights`", np.uint16)
    drops = None if rain is None else _rows(rain, "`rain`", np.uint8)
    if drops is not None and drops.shape != cells.shape:
        raise InputError(f"`rain` has the shape {drops.shape}, and `heights` has {cells.shape}")
    directions, flow, level = _native.drain(cells.ravel(), cells.shape[1], len(cells), None if drops is None else drops.ravel())
    return Drainage(directions.reshape(cells.shape), flow.reshape(cells.shape), level.reshape(cells.shape))
