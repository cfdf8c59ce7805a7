"""Checks of numbers, and questions about one place or about arrays of them."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import InputError

Floats: TypeAlias = NDArray[np.float64]
#: x, y, width and height, from the north-west corner.
Region: TypeAlias = Sequence[float]


class Point(NamedTuple):
    """Metres east, south and above the sea."""

    x: float
    y: float
    z: float


def whole(value: SupportsIndex, name: str, low: int = 0, high: int = 2**32 - 1) -> int:
    """A whole number from `low` to `high`."""
    number = operator.index(value)
    if not low <= number <= high:
        raise InputError(f"{name} is from {low:,} to {high:,}, not {number:,}")
    return number


def rectangle(region: Region) -> tuple[float, float, float, float]:
    if len(region) != 4:
        raise InputError("a region is (x, y, width, height) in metres")
    return region[0], region[1], region[2], region[3]


def answer(query: Callable[[Floats, Floats], None], given: Floats, width: int) -> Floats:
    """What `query` says of each row along the last axis of `given`, as `width` numbers in its place."""
    answers = np.empty((*given.shape[:-1], width))
    query(np.ascontiguousarray(given).reshape(-1, given.shape[-1]), answers.reshape(-1, width))
    return answers


def at(query: Callable[[Floats, Floats], None], x: ArrayLike, y: ArrayLike, width: int) -> Floats:
    """`answer` for places, whose x and y are broadcast together."""
    places = np.empty((*np.broadcast(x, y).shape, 2))
    places[..., 0], places[..., 1] = x, y
    return answer(query, places, width)


def column(answers: Floats, index: int, dtype: type[np.generic] = np.float64) -> Any:
    """One number of each answer: a plain number for one place, and an array for an array of them."""
    values = answers[..., index].astype(dtype)
    return values.item() if values.ndim == 0 else values
