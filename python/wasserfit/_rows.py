"""The columns and limits of a record that may be censored or truncated."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Array, array_and_mask, companion, in_memory, is_missing, reals, vector
from ._core import Error
from ._labels import matched, row_index
from ._options import Censoring, NanPolicy, number, omits

_Function = TypeVar("_Function", bound=Callable[..., Any])

_FLAGS = ("censored", "failed", "nondetect")
#: The options that have an element for each value.
COLUMNS = ("counts", "weights", *_FLAGS, "upper", "entry")
_WORDS = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0, "": None}
_CELL = re.compile(
    r"(?P<sign>[<>]=?|[≤≥])?\s*(?P<number>[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)"
    r"(?(sign)|\s*(?P<plus>\+)?)"
)


def censoring_in_signature(function: _Function) -> _Function:
    """A decorator that has `help` show the options of `Censoring`."""
    signature = inspect.signature(function)
    kept = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None)
        for name in Censoring.__annotations__
        if name not in signature.parameters
    ]
    vars(function)["__signature__"] = signature.replace(parameters=kept + added)
    return function


def take_censoring(options: MutableMapping[str, Any] | Any) -> dict[str, Any]:
    """Takes those of `Censoring` out of the options, and returns the ones that say something."""
    taken = {name: options.pop(name) for name in Censoring.__annotations__ if name in options}
    return {name: value for name, value in taken.items() if value is not None}


def is_censored_data(values: object) -> bool:
    return isinstance(values, getattr(sys.modules.get("scipy.stats"), "CensoredData", ()))


def _bounds_of(data: Any) -> tuple[Array, Array]:
    # SciPy has no public way to read them.
    exact, left, right, between = data._uncensored, data._left, data._right, data._interval
    return (
        np.concatenate([exact, np.full(len(left), -np.inf), right, between[:, 0]]),
        np.concatenate([exact, left, np.full(len(right), np.inf), between[:, 1]]),
    )


def _bounds_in(cell: Any) -> tuple[Any, Any]:
    if not isinstance(cell, str):
        return cell, cell
    if not cell.strip():
        return None, None
    if not (match := _CELL.fullmatch(cell.strip())):
        raise Error(f"{cell!r:.40} is neither a number nor a limit, such as '<0.5' or '500+'")
    sign, x = match["sign"] or match["plus"], float(match["number"])
    return (x, x) if not sign else (-math.inf, x) if sign[0] in "<≤" else (x, math.inf)


def with_limits_read(data: Any, given: Mapping[str, Any]) -> tuple[Any, Mapping[str, Any]]:
    """A series with cells such as "<0.5" as lower bounds and `upper`; any other as it is."""
    kind = getattr(getattr(data, "dtype", None), "kind", "O")
    if kind not in "UO" or (cells := array_and_mask(in_memory(data), "values")[0]).ndim != 1:
        return data, given
    texts = (
        x.strip()
        for x in (cells.tolist() if cells.dtype.kind in "UO" else ())
        if isinstance(x, str)
    )
    if not any((match := _CELL.fullmatch(x)) and (match["sign"] or match["plus"]) for x in texts):
        return data, given
    if name := next((x for x in (*_FLAGS, "upper") if x in given), None):
        raise Error(f"cells such as '<0.5' say what is censored already; leave `{name}` out")
    # NumPy would turn the NaN of a list into text.
    items = data if isinstance(data, list | tuple) else np.ma.asanyarray(in_memory(data)).tolist()
    lower, upper = zip(*map(_bounds_in, items), strict=True)
    return lower, {**given, "upper": upper}


def _without_words(flags: Any, name: str) -> Any:
    """Flags such as "yes" as numbers, in any shape."""
    flags = in_memory(flags)
    try:
        array = np.asanyarray(flags)
    except ValueError:  # Series of different lengths.
        return [_without_words(row, name) for row in flags]
    if array.dtype.kind not in "UO":
        return flags

    def read(flag: Any) -> Any:
        if not isinstance(flag, str):
            return None if is_missing(flag) else flag
        if flag.strip().lower() not in _WORDS:
            raise Error(f"`{name}` must be true or false, yes or no, or 1 or 0, not {flag!r:.40}")
        return _WORDS[flag.strip().lower()]

    return reals(np.frompyfunc(read, 1, 1)(array), name)


def _check_flags(flags: Array, values: Array, name: str) -> None:
    if (bad := (flags != 0) & (flags != 1) & ~np.isnan(values)).any():
        index = int(np.argmax(bad))
        flag = "missing" if np.isnan(flags[index]) else f"{flags[index]:g}"
        raise Error(f"`{name}` is {flag} at index {index}; it must be true or false, or 1 or 0")


def _limits(given: Mapping[str, Any]) -> tuple[Any, ...]:
    below, above = (
        None if given.get(name) is None else number(given[name], name)
        for name in ("censor_below", "censor_above")
    )
    also = reals(given.get("also_below", ()), "also_below")
    if also.size and also.shape[-1:] != (2,):
        raise Error("`also_below` must be a limit and a number of values, or a list of such pairs")
    window = None
    if "truncated" in given:
        ends = reals(given["truncated"], "truncated")
        if ends.shape != (2,):
            raise Error("`truncated` must be a low end and a high one, with None for an open side")
        window = np.where(np.isnan(ends), [-math.inf, math.inf], ends).tolist()
    return below, above, also.reshape(-1, 2).tolist(), window


@dataclass(frozen=True)
class Rows:
    values: Array
    #: Those of `COLUMNS` that were given, with `failed` turned into `censored` and `nondetect`
    #: into `upper`.
    columns: dict[str, Array] = field(default_factory=dict)
    limits: tuple[Any, ...] = (None, None, [], None)

    @staticmethod
    def laid_out(
        values: Array, given: Mapping[str, Any], alike: Callable[[Any, str], Array | None]
    ) -> "Rows":
        """`alike` lays a column out like the values."""
        columns = {}
        for name in COLUMNS:
            if (column := given.get(name)) is None:
                continue
            flags = name in _FLAGS
            array = alike(_without_words(column, name) if flags else column, name)
            assert array is not None
            if flags:
                _check_flags(array, values, name)
            columns[name] = array
        if len(ways := [f"`{x}`" for x in (*_FLAGS, "upper") if x in columns]) > 1:
            raise Error(f"give {ways[0]} or {ways[1]}, not both")
        if "failed" in columns:
            columns["censored"] = 1 - columns.pop("failed")
        if "nondetect" in columns:
            below = (columns.pop("nondetect") == 1) & ~np.isnan(values)
            values, columns["upper"] = np.where(below, -math.inf, values), values
        return Rows(values, columns, _limits(given))

    @staticmethod
    def of(data: Any, given: Mapping[str, Any]) -> "Rows":
        """Of one series, of extremes, or of SciPy's CensoredData."""
        given = with_columns_matched(data, given)
        data = data.values if isinstance(data, Taken) else data
        if is_censored_data(data):
            if name := next((name for name in COLUMNS if given.get(name) is not None), None):
                raise Error(
                    f"CensoredData changes the order of its rows, so it takes no `{name}`; "
                    "give the values with `censored`, or use Sample.from_bounds"
                )
            data, upper = _bounds_of(data)
            given = {**given, "upper": upper}
        data, given = with_limits_read(data, given)
        values = vector(data)
        return Rows.laid_out(values, given, lambda column, name: companion(column, values, name))

    @staticmethod
    def joined(parts: Sequence["Rows"]) -> "Rows":
        """Of series that have the same limits, and no column but perhaps `upper`."""
        values = np.concatenate([each.values for each in parts])
        if not any(each.columns for each in parts):
            return Rows(values, {}, parts[0].limits)
        upper = np.concatenate([each.columns.get("upper", each.values) for each in parts])
        return Rows(values, {"upper": upper}, parts[0].limits)

    def at(self, places: NDArray[Any] | slice = slice(None)) -> "Rows":
        """A copy of those rows, which later changes to the user's arrays do not reach."""
        columns = {name: np.array(column[places]) for name, column in self.columns.items()}
        return Rows(np.array(self.values[places]), columns, self.limits)

    def handle(self, nan_policy: NanPolicy) -> _core.Rows:
        get, limits = self.columns.get, _core.Limits(*self.limits)
        columns = get("counts"), get("weights"), get("censored"), get("upper"), get("entry")
        return _core.Rows(self.values, *columns, limits, omits(nan_policy))


@dataclass(frozen=True)
class Sampling:
    """How values were taken from a dated series."""

    #: The library's account of it, which the records of their fits hold as "extremes".
    account: dict[str, Any]

    @property
    def options(self) -> dict[str, Any]:
        """Those of inference that it settles."""
        return {name: self.account[name] for name in ("tail", "per_year") if self.account[name]}

    def check(self, asked: Mapping[str, Any]) -> None:
        for name, own in self.options.items():
            if asked.get(name) not in (None, own):
                raise Error(
                    f"these {self.account['description']} have `{name}` {own!r}; "
                    "leave it out here, or give it to `extremes`"
                )

    def applied_to(self, sample: _core.Sample) -> _core.Sample:
        account = self.account
        warnings = [(each["code"], each["message"]) for each in account["warnings"]]
        lower = account["tail"] == "lower"
        return sample.with_sampling(lower, account["per_year"], account["threshold"], warnings)

    def added_to(self, record: dict[str, Any]) -> dict[str, Any]:
        return record | {"notes": self.account["notes"] + record["notes"], "extremes": self.account}


class Taken:
    """Values that know how they were taken."""

    values: Array
    label: str | None
    _sampling: Sampling
    #: Whether they are all the rows of their series, but in another order.
    _reordered: bool = False

    def _check_order_of(self, column: Any, name: str) -> None:
        """For a column that is to be matched by position."""
        index = row_index(column)
        if self._reordered or (index is not None and not index.is_monotonic_increasing):
            raise Error(
                f"extremes are in order of time, and `{name}` may not be; sort the rows by time "
                "before taking either"
            )


def with_columns_matched(values: Any, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with each of `COLUMNS` checked against the labels of the values."""
    result = dict(given)
    for name, column in given.items():
        if column is not None and name in COLUMNS:
            if isinstance(values, Taken):
                values._check_order_of(column, name)
            result[name] = matched(values, column, name)
    return result


def refuse_extremes(values: object) -> None:
    """For the layouts of a batch, which hold bare numbers."""
    if isinstance(values, Taken):
        raise Error(
            "here extremes would lose their tail, rate and threshold; give `fit_many` a dictionary "
            "of them, as in {'north': extremes(...), 'south': extremes(...)}, or use `fit`"
        )
