"""The names that pandas, Polars and xarray put on data."""

import inspect
import sys
import warnings
from collections.abc import Hashable, Mapping
from typing import Any

from numpy.typing import NDArray

from ._core import Error

#: Programs rely on these being matched by position, whatever their index.
_POSITIONAL = ("counts", "weights", "groups")


def is_data_array(values: object) -> bool:
    return isinstance(values, getattr(sys.modules.get("xarray"), "DataArray", ()))


def is_pandas(values: object, kind: str) -> bool:
    """Whether it is of pandas's class of that name."""
    return isinstance(values, getattr(sys.modules.get("pandas"), kind, ()))


def name_of(values: object) -> str | None:
    """A series' own name, if it has one."""
    name = getattr(values, "name", None)
    # A Dask array's is the key of its task.
    named = isinstance(name, str) and (is_data_array(values) or hasattr(values, "to_frame"))
    return name or None if named else None


def unit_of(values: Any) -> str | None:
    unit = values.attrs.get("units") if is_data_array(values) else None
    return unit if isinstance(unit, str) and unit else None


def label_of(values: object) -> str | None:
    """For an axis, such as "rain (mm)"."""
    name, unit = name_of(values), unit_of(values)
    return f"{name or 'value'} ({unit})" if unit else name


def named_columns(table: Any) -> dict[Any, Any] | None:
    """Those of a mapping, a data frame or a dataset; None for anything else."""
    if isinstance(table, Mapping):
        return {name: table[name] for name in (*table, *getattr(table, "coords", ()))}
    if hasattr(type(table), "columns") or hasattr(type(table), "iterrows"):
        return {name: table[name] for name in getattr(table, "column_names", table.columns)}
    return None


def is_frame(table: Any) -> bool:
    """Whether a table's names are those of stored columns, and not a mapping written for a call."""
    return not isinstance(table, Mapping) or hasattr(table, "coords")


def row_index(values: Any) -> Any:
    """The pandas index of a series, a data frame or a one-dimensional DataArray; or None."""
    if is_data_array(values):
        return values.indexes.get(values.dims[0]) if values.ndim == 1 else None
    return values.index if is_pandas(values, "Series") or is_pandas(values, "DataFrame") else None


def _callers_level() -> int:
    """The `stacklevel` of the first frame outside the package."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


def _check_index(ours: Any, theirs: Any, name: str) -> None:
    if ours is None or theirs is None or len(ours) != len(theirs) or ours.equals(theirs):
        return
    _out_of_order(name, "its index differs from theirs; reindex it like them")


def _out_of_order(name: str, fault: str) -> None:
    message = (
        f"`{name}` is matched to the values by position, but {fault}, or give its to_numpy() if "
        "the order is right"
    )
    if name not in _POSITIONAL:
        raise Error(message)
    warnings.warn(message, stacklevel=_callers_level())


def _matched_by_dimension(values: Any, column: Any, name: str, free: int | None) -> Any:
    dims = list(values.dims)
    if free is not None and len(own := set(column.dims) - {*dims[:free], *dims[free + 1 :]}) == 1:
        dims[free] = own.pop()
    if not set(column.dims) <= set(dims):
        return column
    if name in _POSITIONAL and column.shape == values.shape and list(column.dims) != dims:
        _out_of_order(name, "its dimensions lie in another order; transpose it like them")
        return column
    for axis, dim in enumerate(dims):
        if axis != free:
            _check_index(values.indexes.get(dim), column.indexes.get(dim), name)
    lacking = {dim: values.sizes[dim] for dim in dims if dim not in column.dims}
    return (column.expand_dims(lacking) if lacking else column).transpose(*dims)


def matched(values: Any, column: Any, name: str, free: int | None = None) -> Any:
    """What goes with `values`, with its named dimensions or columns in their order.

    Rows stay where they are, so their indexes must agree, but for those along the axis `free`.
    """
    if is_data_array(values) and is_data_array(column):
        return _matched_by_dimension(values, column, name, free)
    if isinstance(values, list | tuple):
        paired = isinstance(column, list | tuple) and len(column) == len(values) > 0
        if paired and row_index(values[0]) is not None:
            return [matched(*pair, name) for pair in zip(values, column, strict=True)]
        return column
    ours, theirs = row_index(values), row_index(column)
    # Between pandas and xarray, only a common name shows that two indexes are of one kind.
    named_alike = getattr(ours, "name", None) == getattr(theirs, "name", None)
    if free != 0 and (is_data_array(values) == is_data_array(column) or named_alike):
        _check_index(ours, theirs, name)
    if free != 1 and hasattr(type(values), "columns") and hasattr(type(column), "columns"):
        names, own = (list(getattr(x, "column_names", x.columns)) for x in (values, column))
        if names != own and len(names) == len(own) == len(set(names) & set(own)):
            if name not in _POSITIONAL:
                return column.select(names) if hasattr(type(column), "select") else column[names]
            _out_of_order(name, "its columns lie in another order; select them like theirs")
    return column


def axis_named(values: Any, dim: Hashable) -> int:
    if not is_data_array(values):
        raise Error(f"`dim` needs an xarray DataArray, not {type(values).__name__}; give `axis`")
    if dim not in values.dims:
        raise Error(f"there is no `dim` {dim!r}; choose from {', '.join(map(repr, values.dims))}")
    return int(values.dims.index(dim))


def lying_like(values: Any, column: Any, name: str) -> Any:
    """A DataArray that goes with `values`, spread over their dimensions and in their order."""
    if not is_data_array(column):
        return column
    if extra := set(column.dims) - set(values.dims):
        raise Error(f"`{name}` has the dimension {extra.pop()!r}, which the values lack")
    try:
        sys.modules["xarray"].align(values, column, join="exact", copy=False)
    except ValueError:
        raise Error(f"`{name}` must have the same coordinates as the values") from None
    return column.broadcast_like(values).transpose(*values.dims)


class Labels:
    """What tells the series of a batch apart: keys along one dimension, or xarray's coordinates."""

    def __init__(
        self,
        dims: tuple[Hashable, ...],
        keys: Mapping[Any, NDArray[Any]] | None = None,
        coords: Any = None,
        unit: str | None = None,
    ) -> None:
        self.dims, self.keys, self.coords, self.unit = dims, dict(keys or {}), coords, unit

    @staticmethod
    def across(values: Any, axis: int) -> "Labels | None":
        """Those that are left when the series run along `axis`."""
        if is_data_array(values):
            dim = values.dims[axis]
            coords = values.coords.to_dataset().drop_dims(dim, errors="ignore").coords
            return Labels(tuple(d for d in values.dims if d != dim), None, coords, unit_of(values))
        if is_pandas(values, "DataFrame"):
            index = values.axes[1 - axis]
            name = index.name or "series"
            return Labels((name,), {name: index.to_numpy()})
        return None
