"""The terms of a regression, their columns, and the values at which it is asked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, array_and_mask, in_memory, is_missing, vector
from ._core import Error
from ._labels import name_of, named_columns
from ._options import number, text

#: Terms with their columns, a data frame, a named series, or the terms alone.
Terms: TypeAlias = Mapping[str, ArrayLike] | ArrayLike | str | Sequence[str] | None
#: A value, or a series of them, for each covariate; a data frame; or a list of mappings.
Given: TypeAlias = Mapping[str, Any] | Sequence[Mapping[str, Any]] | Any
Column: TypeAlias = Array | list[str]
Setting: TypeAlias = dict[str, float | str]


def _label(item: Any) -> str:
    """Empty for a missing one. A whole number reads the same whatever its type."""
    if is_missing(item) or item != item:
        return ""
    whole = isinstance(item, float | np.floating) and item.is_integer()
    return text(str(int(item) if whole else item), "label")


def _column(values: Any, name: str) -> Column:
    values = in_memory(values)
    array, _ = array_and_mask(values, name)
    if array.ndim != 1:
        raise Error(f"the covariate {name} must be one series, but has shape {array.shape}")
    if array.dtype.kind in "mM":
        raise Error(f"the covariate {name} holds times; give numbers, such as their years")
    categorical = "Categorical" in type(getattr(values, "dtype", None)).__name__
    if not categorical and array.dtype.kind not in "UO":
        return vector(values, name)
    # NumPy would turn the NaN of a list into text.
    items = values if isinstance(values, list | tuple) else np.ma.asanyarray(values).tolist()
    if categorical or any(isinstance(item, str) for item in items):
        return [_label(item) for item in items]
    return vector(values, name)


def _terms_in(terms: Any, data: Any, option: str) -> list[tuple[str, Any]]:
    if terms is None:
        return []
    if (columns := named_columns(terms)) is not None:
        return [(text(term, option), column) for term, column in columns.items()]
    if name := name_of(terms):
        return [(name, terms)]
    names = [terms] if isinstance(terms, str) else terms
    if not isinstance(names, Iterable) or not all(isinstance(each, str) for each in names):
        raise Error(f"`{option}` must name each term, as in {option}={{'year': years}}")
    known = named_columns(data) or {}
    pairs = [(str(term), _core.covariate_of(text(term, option))) for term in names]
    for _, covariate in pairs:
        if covariate not in known:
            cure = f"choose from {list(known)}" if known else "give a data frame as `data`"
            raise Error(f"`{option}` names {covariate!r:.40}, which has no column; {cure}")
    return [(term, known[covariate]) for term, covariate in pairs]


def terms_and_columns(
    loc: Terms, scale: Terms, data: Any, size: int
) -> tuple[list[str], list[str], dict[str, Column]]:
    """The terms of each, and a copy of each covariate's column."""
    of_loc, of_scale = _terms_in(loc, data, "loc"), _terms_in(scale, data, "scale")
    columns: dict[str, Column] = {}
    for term, values in of_loc + of_scale:
        name = _core.covariate_of(term)
        column = _column(values, name).copy()
        if len(column) != size:
            raise Error(f"there are {size} values but {len(column)} of the covariate {name}")
        first = columns.setdefault(name, column)
        numbers = isinstance(first, np.ndarray) and isinstance(column, np.ndarray)
        if not np.array_equal(first, column, equal_nan=numbers):
            raise Error(f"two terms give different values of {name}; give it untransformed in each")
    return [term for term, _ in of_loc], [term for term, _ in of_scale], columns


def settings_in(given: Given, labelled: set[str]) -> list[Setting]:
    """One for each row. A single value goes with every row."""
    if given is None:
        return []
    if isinstance(given, list | tuple) and all(isinstance(each, Mapping) for each in given):
        return [setting for each in given for setting in settings_in(each, labelled)]
    if (columns := named_columns(given)) is None:
        raise Error("`given` must map each covariate to its value, as in given={'year': 2050}")
    arrays = {text(name, "given"): np.array(in_memory(x), object) for name, x in columns.items()}
    shapes = {array.shape for array in arrays.values()} - {()}
    if len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
        raise Error("each covariate in `given` needs one value, or a series as long as the others")
    return [
        {
            name: _label(x) if name in labelled or isinstance(x, str) else number(x, name)
            for name, x in zip(arrays, row, strict=True)
        }
        for row in zip(*np.broadcast_arrays(*map(np.atleast_1d, arrays.values())), strict=True)
    ]
