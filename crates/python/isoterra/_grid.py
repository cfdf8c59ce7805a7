"""Grids over a world: as layers that are filled only where they are sliced, and as meshes."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._native import InputError
from ._pickled import native_world
from ._points import Floats, Region, Size, optional_rectangle, whole

#: The type of a layer's values, and the axis of its channels, by the bytes in a sample.
_FORMS: dict[int, tuple[type[np.generic], tuple[int, ...]]] = {
    1: (np.uint8, ()), 2: (np.uint16, ()), 4: (np.uint8, (4,)), 8: (np.int32, (2,)),
}
#: A fill notices Ctrl-C after about this many samples, which are a whole number of the generator's blocks of rows.
_BAND_SAMPLES, _BLOCK_ROWS = 2**25, 1024


class Mesh(NamedTuple):
    """Triangles in metres from `origin`, the x and y of their north-west corner.

    `positions`, `normals` and `colours` have a row for each vertex. As in engines, its axes are east, up and south.
    `water` is the height of the water over each vertex, or NaN where it is dry. `indices` has a row for each triangle.
    """

    origin: tuple[float, float]
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    colours: NDArray[np.uint8]
    water: NDArray[np.float32]
    indices: NDArray[np.uint32]


def shaped_mesh(flat: tuple[Any, ...]) -> Mesh:
    (x, y), positions, normals, colours, water, indices = flat
    return Mesh((x, y), positions.reshape(-1, 3), normals.reshape(-1, 3), colours.reshape(-1, 3), water, indices.reshape(-1, 3))


def sides(size: Size) -> tuple[int, int]:
    given = np.ravel(np.array(size, dtype=object))
    if len(given) not in (1, 2):
        raise InputError("a size is one number, or (width, height)")
    width, height = (whole(side, "a grid's side", 2, 131_073) for side in given[[0, -1]])
    return width, height


def _is_run(indices: NDArray[np.intp]) -> bool:
    return bool((np.diff(indices) == 1).all())


class LazyGrid:
    """A layer over a grid, from `World.grid`. Slice it like an array of rows, the north row first.

    A slice has the very samples of the whole grid, so `dask.array.from_array` can fill it in chunks.
    """

    def __init__(self, world: _native.World, layer: str, size: Size, region: Region | None) -> None:
        width, height = sides(size)
        self._world, self._region = world, optional_rectangle(region)
        self._native = _native.Grid(world, width, height, self._region)
        name, bytes_per_sample = _native.Grid.layer(world, layer)
        value, channels = _FORMS[bytes_per_sample]
        self.layer: str = name
        self.dtype: np.dtype[Any] = np.dtype(value)
        self.shape: tuple[int, ...] = (height, width, *channels)
        self.ndim: int = len(self.shape)
        self.size: int = math.prod(self.shape)
        self.nbytes: int = self.size * self.dtype.itemsize

    @property
    def x(self) -> Floats:
        """The metres east of each column."""
        return self._native.coordinates()[0]

    @property
    def y(self) -> Floats:
        """The metres south of each row."""
        return self._native.coordinates()[1]

    def __getitem__(self, key: Any) -> Any:
        keys = self._key_for_each_axis(key)
        rows, columns = (np.arange(length)[each] for length, each in zip(self.shape[:2], keys))
        values = self._fill(np.ravel(rows), np.ravel(columns))[(slice(None), slice(None), *keys[2:])]
        values = values.reshape(rows.shape + columns.shape + values.shape[2:])
        # NumPy puts a list's axis first when a slice parts the list from a number.
        is_parted = rows.ndim == 0 and isinstance(keys[1], slice) and np.ndim(keys[-1]) == 1
        return values.T if is_parted else values[()]

    def _key_for_each_axis(self, key: Any) -> list[Any]:
        keys = list(key) if isinstance(key, tuple) else [key]
        given = [each for each in keys if each is not Ellipsis]
        if len(given) > self.ndim or len(keys) > len(given) + 1:
            raise IndexError(f"too many indices for a grid of {self.ndim} axes")
        if any(each is None for each in given) or sum(np.ndim(each) for each in given) > 1:
            raise IndexError("a grid takes numbers, slices and one list of indices; world.height takes arrays of places")
        gap = next((index for index, each in enumerate(keys) if each is Ellipsis), len(keys))
        return given[:gap] + [slice(None)] * (self.ndim - len(given)) + given[gap:]

    def _fill(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> NDArray[Any]:
        values = np.empty((len(rows), len(columns), *self.shape[2:]), self.dtype)
        if values.size == 0:
            return values
        span = int(columns.min()), int(columns.max()) + 1
        if _is_run(rows) and _is_run(columns):
            band = max(_BAND_SAMPLES // len(columns) // _BLOCK_ROWS, 1) * _BLOCK_ROWS
            for top in range(0, len(rows), band):
                self._fill_window(int(rows[top]), span, values[top:top + band])
        else:
            line = np.empty((1, span[1] - span[0], *self.shape[2:]), self.dtype)
            for index, row in enumerate(rows):
                self._fill_window(int(row), span, line)
                values[index] = line[0, columns - span[0]]
        return values

    def _fill_window(self, top: int, columns: tuple[int, int], values: NDArray[Any]) -> None:
        window = columns[0], top, columns[1] - columns[0], len(values)
        self._native.fill(self.layer, window, values.reshape(-1).view(np.uint8))

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self[...], dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._world.to_bytes(), self.layer, self.shape[1::-1], self._region)

    def __dask_tokenize__(self) -> tuple[Any, ...]:
        return "isoterra", self._world.id(), self.layer, self.shape, self._region

    def __repr__(self) -> str:
        return f"<isoterra.LazyGrid of {self.layer} in {self._world.code()}, shape {self.shape}>"


def _unpickle(file: bytes, layer: str, size: Size, region: Region | None) -> LazyGrid:
    return LazyGrid(native_world(file), layer, size, region)
