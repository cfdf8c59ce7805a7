"""Checks of numbers, and questions about one place or about arrays of them."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import InputError

Floats: TypeAlias = NDArray[np.float64]
#: x, y, width and height, from the north-west corner.
Region: TypeAlias = ArrayLike
#: One number, or a width and a height.
Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]


class Point(NamedTuple):
    """Metres east, south and above the sea."""

    x: float
    y: float
    z: float


def whole(value: SupportsIndex, name: str, low: int = 0, high: int = 2**32 - 1) -> int:
    """A whole number from `low` to `high`."""
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} is a whole number, not {value!r}")
    number = operator.index(value)
    if not low <= number <= high:
        raise InputError(f"{name} is from {low:,} to {high:,}, not {number:,}")
    return number


def numbers(values: ArrayLike) -> Floats:
    """NumPy would also take text, dates and None for numbers, and would drop a mask."""
    if np.ma.is_masked(values):
        raise InputError("masked places have no answer: leave them out with .compressed(), or use .filled()")
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"metres are numbers, not {'text' if array.dtype.kind in 'US' else array.dtype.name}")
    return array.astype(np.float64, copy=False)


def place(x: float, y: float) -> tuple[float, float]:
    if np.ndim(x) or np.ndim(y):
        raise TypeError("this takes one place, not arrays of them")
    return numbers(x).item(), numbers(y).item()


def rectangle(region: Region) -> tuple[float, float, float, float]:
    if np.shape(region) != (4,):
        raise InputError("a region is (x, y, width, height) in metres")
    x, y, width, height = numbers(region).tolist()
    return x, y, width, height


def optional_rectangle(region: Region | None) -> tuple[float, float, float, float] | None:
    return None if region is None else rectangle(region)


def answer(query: Callable[[Floats, Floats], None], given: Floats, width: int) -> Floats:
    """What `query` says of each row along the last axis of `given`, as `width` numbers in its place."""
    answers = np.empty((*given.shape[:-1], width))
    query(np.ascontiguousarray(given).reshape(-1, given.shape[-1]), answers.reshape(-1, width))
    return answers


def at(query: Callable[[Floats, Floats], None], x: ArrayLike, y: ArrayLike, width: int) -> Floats:
    """`answer` for places, whose x and y are broadcast together."""
    places = np.empty((*np.broadcast(x, y).shape, 2))
    places[..., 0], places[..., 1] = numbers(x), numbers(y)
    return answer(query, places, width)


def column(answers: Floats, index: int, dtype: type[np.generic] = np.float64) -> Any:
    """One number of each answer: a plain number for one place, and an array for an array of them."""
    values = answers[..., index].astype(dtype)
    return values.item() if values.ndim == 0 else values
