"""The names that pandas, Polars and xarray put on data."""

import sys
from collections.abc import Hashable, Mapping
from typing import Any

from numpy.typing import NDArray

from ._core import Error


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
