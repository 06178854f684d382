"""Where each series of a batch lies among the values."""

import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import (
    Array,
    array_and_mask,
    check_integers,
    companion,
    flat,
    in_memory,
    is_missing,
    reals,
    vector,
)
from ._core import Error
from ._labels import Labels, name_of, named_columns
from ._rows import refuse_extremes


@dataclass(frozen=True)
class Arrangement:
    values: Array
    layout: _core.Layout
    #: Of each array of results.
    shape: tuple[int, ...]
    #: Lays counts or weights out like the values.
    alike: Callable[[Any, str], Array | None]
    #: The rows in the order of their series, and where each series starts and the last one ends.
    runs: Callable[[], tuple[NDArray[Any] | slice, NDArray[np.uintp]]]
    groups: NDArray[Any] | None = None
    labels: Labels | None = None


def checked_axis(axis: int, dimensions: int) -> int:
    if not isinstance(axis, numbers.Integral) or not -dimensions <= axis < dimensions:
        raise Error(f"there is no `axis` {axis} in an array with {dimensions} dimensions")
    return axis % dimensions


def _nested(values: Any, name: str) -> Array | list[Array]:
    """An array, or a list of series of different lengths. The masks of rows are kept."""
    if name == "values":
        refuse_extremes(values)
    if not isinstance(values, list | tuple) or not values or not hasattr(values[0], "__len__"):
        return reals(values, name)
    rows = [_nested(row, name) for row in values]
    if not any(isinstance(row, list) for row in rows) and len(set(map(_shape, rows))) == 1:
        return np.stack(rows)
    return [vector(row, name) for row in rows]


def _shape(values: Array | list[Array]) -> object:
    return [len(row) for row in values] if isinstance(values, list) else values.shape


def along_axis(data: Any, axis: int) -> Arrangement:
    data = in_memory(data)
    values = _nested(data, "values")
    if isinstance(values, list):
        if checked_axis(axis, 2) != 1:
            raise Error("series of different lengths must be the rows; leave `axis` out")
        shape: tuple[int, ...] = (len(values),)
        offsets = np.cumsum([0, *map(len, values)], dtype=np.uintp)
        layout = _core.Layout.ragged(offsets)
        flatten: Callable[[Any], Array] = np.concatenate
    else:
        axis = checked_axis(axis, values.ndim)
        shape = values.shape[:axis] + values.shape[axis + 1 :]
        series, length = math.prod(shape), values.shape[axis]
        places = np.expand_dims(np.arange(series).reshape(shape), axis)
        check_integers(data, values, "values", places)
        # Values that lie time first in memory are read where they are.
        first = axis == 0 and values.flags.c_contiguous and series > 1
        layout = _core.Layout.grid(series, length, *((1, series) if first else (length, 1)))

        def flatten(array: Array) -> Array:
            return flat(np.moveaxis(array, axis, 0 if first else -1))

    def runs() -> tuple[NDArray[Any] | slice, NDArray[np.uintp]]:
        if isinstance(values, list):
            return slice(None), offsets
        order = np.arange(values.size).reshape(length, series).T.ravel() if first else slice(None)
        return order, np.arange(series + 1, dtype=np.uintp) * np.uintp(length)

    def alike(amounts: Any, name: str) -> Array | None:
        if amounts is None:
            return None
        array = _nested(amounts, name)
        if _shape(array) != _shape(values):
            raise Error(f"`{name}` must have the same shape as the values")
        return flatten(array)

    return Arrangement(flatten(values), layout, shape, alike, runs)


def categories_of(labels: Any) -> list[Any] | None:
    """Those of pandas's categorical type or a Polars Enum, in their order."""
    dtype: Any = getattr(labels, "dtype", None)
    listed = type(dtype).__name__ in ("CategoricalDtype", "Enum")
    return list(np.asarray(dtype.categories)) if listed else None


def _category_order(groups: Any) -> Callable[[Any], int] | None:
    """The place of a label in pandas's ordered categories or a Polars Enum."""
    if (categories := categories_of(groups)) is None or not getattr(groups.dtype, "ordered", True):
        return None
    return {label: i for i, label in enumerate(categories)}.__getitem__


def distinct_labels(groups: Any, size: int) -> tuple[NDArray[Any], NDArray[np.uintp]]:
    """The distinct labels in order, and the place of each value's among them."""
    groups = in_memory(groups)
    labels, mask = array_and_mask(groups, "groups")
    if isinstance(groups, list | tuple) and labels.dtype.kind in "USf":
        labels = np.array(groups, object)  # NumPy would turn 1 and NaN into "1" and "nan".
    if labels.shape != (size,):
        raise Error(f"there are {size} values, but `groups` has shape {labels.shape}")
    objects = labels.dtype.kind == "O"
    missing = [is_missing(x) or x != x for x in labels] if objects else labels != labels
    if np.any(missing := mask | np.asarray(missing, bool)):
        raise Error(
            f"the label at index {np.argmax(missing)} of `groups` is missing; drop such rows, or "
            "give them a label"
        )
    order = _category_order(groups)
    if not objects and order is None:
        distinct, places = np.unique(labels, return_inverse=True)
        return distinct, places.astype(np.uintp)
    try:
        index = {label: place for place, label in enumerate(sorted(set(labels), key=order))}
    except TypeError as error:
        raise Error(f"the labels of `groups` must be of one sortable type: {error}") from None
    return np.fromiter(index, labels.dtype), np.fromiter(map(index.get, labels), np.uintp, size)


def keys_in(groups: Any) -> dict[Any, Any]:
    """Each column of labels, by its name."""
    if (columns := named_columns(groups)) is not None:
        return columns
    if getattr(groups, "nlevels", 1) > 1:
        levels = [groups.get_level_values(i) for i in range(groups.nlevels)]
    elif isinstance(groups, list | tuple) and groups and np.iterable(groups[0]):
        if isinstance(groups[0], str | bytes):
            return {"group": groups}
        # A list of tuples holds the labels row by row.
        by_row = isinstance(groups[0], tuple) and len(set(map(np.size, groups))) == 1
        levels = list(zip(*groups, strict=True)) if by_row else list(groups)
    else:
        return {name_of(groups) or "group": groups}
    names = [getattr(each, "name", None) or f"group_{i}" for i, each in enumerate(levels)]
    distinct = len(set(names)) == len(names)
    return {name if distinct else f"group_{i}": levels[i] for i, name in enumerate(names)}


def _combinations(groups: Any, size: int) -> tuple[dict[Any, NDArray[Any]], NDArray[np.uintp]]:
    """Each key's label in the combinations that occur, and the place of each value's among them."""
    keys: dict[Any, NDArray[Any]] = {}
    for name, column in keys_in(groups).items():
        distinct, own = distinct_labels(column, size)
        if not keys:
            keys, places = {name: distinct}, own
            continue
        count = np.uintp(max(len(distinct), 1))
        pairs, among_pairs = np.unique(places * count + own, return_inverse=True)
        places = among_pairs.astype(np.uintp)
        keys = {key: labels[pairs // count] for key, labels in keys.items()}
        keys[name] = distinct[pairs % count]
    if not keys:
        raise Error("`groups` has no column of labels")
    return keys, places


def by_group(data: Any, groups: Any) -> Arrangement:
    refuse_extremes(data)
    data = in_memory(data)
    values = vector(data)
    keys, places = _combinations(groups, len(values))
    check_integers(data, values, "values", places)
    (name, distinct), *others = keys.items()
    if others:
        plain = [x if x.dtype.kind in "mM" else x.tolist() for x in keys.values()]
        name, distinct = "group", np.fromiter(zip(*plain, strict=True), object, len(distinct))

    def runs() -> tuple[NDArray[Any], NDArray[np.uintp]]:
        sizes = np.bincount(places.astype(np.intp), minlength=len(distinct))
        return np.argsort(places, kind="stable"), np.append(0, np.cumsum(sizes)).astype(np.uintp)

    return Arrangement(
        values,
        _core.Layout.groups(len(distinct), places),
        distinct.shape,
        lambda amounts, name: companion(amounts, values, name),
        runs,
        distinct,
        Labels((name,), keys),
    )
