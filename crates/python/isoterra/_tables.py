"""Lists as structured arrays, and the names in them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._points import Floats, at, column

NAMES = _native.names()
#: The biomes' names, by their value in a sample and in the `biome` layer.
BIOMES: tuple[str, ...] = tuple(NAMES["biome"])

_KINDS, _CLASSES, _VEGETATIONS = (np.array(NAMES[field]) for field in ("kind", "class", "vegetation"))
_XYZ = [("x", "f8"), ("y", "f8"), ("z", "f8")]
_PARCEL = np.dtype([
    *_XYZ[:2], ("vegetation", _VEGETATIONS.dtype), ("ceiling", _VEGETATIONS.dtype), ("growth", "u2"), ("thirst", "u1"),
    ("soil", "u2"), ("snow", "u2"), ("deadwood", "u1"), ("rain", "u1"), ("stream", "u4"), ("is_burning", "?"), ("ash", "u2"),
    ("has_water", "?"),
])


def _table(dtype: np.dtype[np.void], count: int, columns: Iterable[NDArray[Any]]) -> NDArray[np.void]:
    table = np.empty(count, dtype)
    for name, values in zip(dtype.names or (), columns, strict=True):
        table[name] = values
    return table


def _named(names: NDArray[np.str_], indices: Floats) -> NDArray[np.str_]:
    return names[indices.astype(np.intp)]


def objects(rows: Floats, scatter_names: list[str]) -> NDArray[np.void]:
    ids, numbers, *others = rows.reshape(-1, 7).T
    scatters, kinds = np.divmod(numbers, 256)
    models = _named(_KINDS, kinds)
    names = np.where(scatters > 0, _named(np.array(scatter_names), scatters), models)
    fields = [("id", "i8"), ("kind", names.dtype.str), ("class", _CLASSES.dtype.str), *_XYZ, ("yaw", "i2"), ("size", "f8")]
    columns = [ids, names, _named(_CLASSES, kinds), *others]
    if len(scatter_names) > 1:
        fields.append(("model", _KINDS.dtype.str))
        columns.append(models)
    return _table(np.dtype(fields), len(ids), columns)


def places(rows: Floats, biome_names: list[str]) -> NDArray[np.void]:
    *others, biomes, forest, water = rows.reshape(-1, 9).T
    names = np.array(biome_names)
    fields = [("id", "i8"), *_XYZ, ("yaw", "i2"), ("roll", "u4"), ("biome", names.dtype.str), ("forest", "u1"), ("water", "f8")]
    return _table(np.dtype(fields), len(water), [*others, _named(names, biomes), forest, water])


def parcels(rows: Floats) -> NDArray[np.void]:
    x, y, vegetation, ceiling, *others = rows.reshape(-1, 14).T
    return _table(_PARCEL, len(x), [x, y, _named(_VEGETATIONS, vegetation), _named(_VEGETATIONS, ceiling), *others])


def solid_radius(objects: NDArray[np.void] | np.void) -> Any:
    """The radius of the trunk or boulder that a walker goes round, or 0 for a shrub, for one or many of `World.objects`."""
    field = "model" if "model" in (objects.dtype.names or ()) else "kind"
    is_of_kind = np.asarray(objects[field])[..., None] == _KINDS
    if not is_of_kind.any(axis=-1).all():
        raise _native.InputError("solid_radius takes what world.objects() gives")
    return column(at(_native.solid_radius, is_of_kind.argmax(axis=-1), objects["size"], 1), 0)
