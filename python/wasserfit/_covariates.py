"""The terms of a regression, their columns, and the values at which it is asked."""

import collections
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, array_and_mask, in_memory, is_missing, vector
from ._core import Error
from ._extremes import Extremes
from ._labels import is_frame, is_pandas, matched, name_of, named_columns, row_index
from ._layout import categories_of
from ._options import number, text

#: Terms with their columns, a data frame, a named series, or the terms alone.
Terms: TypeAlias = Mapping[str, ArrayLike] | ArrayLike | str | Sequence[str] | None
#: A value, or a series of them, for each covariate; a data frame; or a list of mappings.
Given: TypeAlias = Mapping[str, Any] | Sequence[Mapping[str, Any]] | Any
Column: TypeAlias = Array | list[str]
Setting: TypeAlias = dict[str, float | str]


def _label(item: Any) -> str:
    """Of an item among text or categories. Empty if it is missing; 2.0 reads as 2."""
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


def column_in(data: Any, name: str, option: str) -> Any:
    known = named_columns(data) or {}
    if name not in known:
        cure = f"choose from {list(known)}" if known else "give a data frame as `data`"
        raise Error(f"`{option}` names {name!r:.40}, which has no column; {cure}")
    return known[name]


def _plain_term(name: Any, option: str) -> str:
    """The name of a stored column, whose values may have been transformed already."""
    term = text(name, option)
    if (covariate := _core.covariate_of(term)) != term.strip():
        raise Error(
            f"the column {term!r} of `{option}` reads as a term, and would be transformed again; "
            f"rename it, or give {option}={{{term!r}: the untransformed {covariate}}}"
        )
    return term


def _terms_in(terms: Any, option: str) -> list[tuple[str, Any]]:
    """Each with its column, or with None if that is to come from `data`."""
    if terms is None:
        return []
    if (columns := named_columns(terms)) is not None:
        read = _plain_term if is_frame(terms) else text
        return [(read(term, option), column) for term, column in columns.items()]
    if name := name_of(terms):
        return [(_plain_term(name, option), terms)]
    names = [terms] if isinstance(terms, str) else terms
    if not isinstance(names, Iterable) or not all(isinstance(each, str) for each in names):
        raise Error(f"`{option}` must name each term, as in {option}={{'year': years}}")
    return [(text(str(term), option), None) for term in names]


def _year_column(table: Any) -> Any:
    columns = named_columns(table) or {}
    in_any_case = (column for name, column in columns.items() if str(name).lower() == "year")
    return columns.get("year", next(in_any_case, None))


def _years_of(column: Any, table: Any) -> Any:
    """The column or the index "year" that goes with a column, or None."""
    if (years := _year_column(table)) is not None:
        return years
    index = row_index(column)
    named = index is not None and str(index.name).lower() == "year"
    # A date may mark either end of a water year, so it is no key.
    return index if named and not hasattr(index, "year") else None


def _at_years(column: Column, years: Array, wanted: list[int], name: str) -> Column:
    if len(years) != len(column):
        raise Error(f"there are {len(years)} years but {len(column)} of the covariate {name}")
    rows = collections.Counter(years.tolist())
    if (year := next((year for year in wanted if rows[year] != 1), None)) is not None:
        raise Error(
            f"the covariate {name} has {rows[year]} rows for {year}; give it one for each year of "
            "the extremes"
        )
    place = {year: i for i, year in enumerate(years.tolist())}
    places = [place[year] for year in wanted]
    return [column[i] for i in places] if isinstance(column, list) else column[places]


def _check_no_other_years(taken: Extremes, labels: Any, name: str) -> None:
    """`labels` may count rows or years from any origin, or may be the rows' dates or years."""
    if labels is None or taken.times is None or np.shape(labels) != (len(taken),):
        return
    labels = list(labels) if is_pandas(labels, "Index") else np.asarray(labels).tolist()
    dated = hasattr(labels[0], "year")
    years = [_label(getattr(each, "year", each)) for each in labels]
    calendar_years = taken.times.astype("M8[Y]").astype(str).tolist()
    same = years in (np.asarray(taken.years).astype(str).tolist(), calendar_years)
    if not same and (dated or set(years) & set(calendar_years)):
        raise Error(
            f"the rows of the covariate {name} are of other years than the extremes, or in another "
            "order; give it in a data frame with a column 'year' to join on that, or as a bare "
            "array if the order is right"
        )


def _for_extremes(taken: Extremes, source: Any, name: str, table: Any, beside: Any = ()) -> Column:
    """Joined on the year, since extremes are sorted by time and leave blocks out.

    Without one in its own `table`, by position, unless that of a table `beside` it speaks against.
    """
    column = _column(source, name)
    if (years := _years_of(source, table)) is not None and taken.years is not None:
        held, wanted = vector(years, "year"), taken.years.tolist()
        if held.tolist() != wanted or len(set(wanted)) == len(wanted):
            return _at_years(column, held, wanted, name)
        # Years cannot tell monthly extremes apart, but these agree row for row.
    taken._check_order_of(source, name)
    for labels in row_index(source), *map(_year_column, beside):
        _check_no_other_years(taken, labels, name)
    return column


@dataclass(frozen=True)
class Design:
    """The terms of a regression, and a copy of each covariate's column."""

    loc: list[str] = field(default_factory=list)
    scale: list[str] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)
    #: Of the columns of categories. The first label that occurs is the baseline.
    label_orders: dict[str, list[str]] = field(default_factory=dict)

    @staticmethod
    def of(values: Any, size: int, loc: Terms, scale: Terms, data: Any) -> "Design":
        design = Design()
        for option, terms, kept in ("loc", loc, design.loc), ("scale", scale, design.scale):
            for term, own in _terms_in(terms, option):
                name = _core.covariate_of(term)
                source, column = _covariate(values, name, own, terms, data, option)
                if len(column) != size:
                    raise Error(
                        f"there are {size} values but {len(column)} of the covariate {name}"
                    )
                design._add(name, column.copy(), categories_of(source))
                kept.append(term)
        return design

    def _add(self, name: str, column: Column, categories: list[Any] | None) -> None:
        first = self.columns.setdefault(name, column)
        numbers = isinstance(first, np.ndarray) and isinstance(column, np.ndarray)
        if not np.array_equal(first, column, equal_nan=numbers):
            raise Error(f"two terms give different values of {name}; give it untransformed in each")
        if categories is not None:
            self.label_orders[name] = [_label(each) for each in categories]


def _covariate(
    values: Any, name: str, own: Any, terms: Terms, data: Any, option: str
) -> tuple[Any, Column]:
    """As it was given, and in the order of the values. Without its `own` column, from `data`."""
    if not isinstance(values, Extremes):
        source = column_in(data, name, option) if own is None else own
        return source, _column(matched(values, source, name), name)
    if own is not None:
        table = terms if is_frame(terms) else None
        return own, _for_extremes(values, own, name, table, beside=(terms, data))
    if name == "year":
        return values.years, _column(values.years, name)
    source = column_in(data, name, option)
    if _years_of(source, data) is None:
        raise Error(
            "`data` is joined to extremes on the year; give it a column or an index named 'year'"
        )
    return source, _for_extremes(values, source, name, data)


def _cells(values: Any) -> NDArray[Any]:
    """As Python's objects, with NaN for what is masked."""
    values = in_memory(values)
    cells = np.array(values, object)
    cells[np.ma.getmaskarray(values) if np.ma.isMaskedArray(values) else False] = np.nan
    return cells


def _value(item: Any, name: str, labels: list[str] | None) -> float | str:
    if is_missing(item):
        return np.nan
    if isinstance(item, str) or (labels and _label(item) in labels):
        return _label(item)
    if not labels:
        return number(item, name)
    # The library wrote the labels of a column of numbers, so only it can find one.
    return float(item) if isinstance(item, Real | np.bool_) else _label(item)


def settings_in(given: Given, labels: Mapping[str, list[str] | None]) -> list[Setting]:
    """One for each row. A single value goes with every row. `labels` has each covariate's."""
    if given is None:
        return []
    if isinstance(given, list | tuple) and all(isinstance(each, Mapping) for each in given):
        return [setting for each in given for setting in settings_in(each, labels)]
    if (columns := named_columns(given)) is None:
        raise Error("`given` must map each covariate to its value, as in given={'year': 2050}")
    if is_frame(given):
        columns = {name: x for name, x in columns.items() if name in labels} or columns
    arrays = {text(name, "given"): _cells(x) for name, x in columns.items()}
    shapes = {array.shape for array in arrays.values()} - {()}
    if len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
        raise Error("each covariate in `given` needs one value, or a series as long as the others")
    return [
        {name: _value(x, name, labels.get(name)) for name, x in zip(arrays, row, strict=True)}
        for row in zip(*np.broadcast_arrays(*map(np.atleast_1d, arrays.values())), strict=True)
    ]
