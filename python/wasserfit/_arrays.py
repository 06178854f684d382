"""Turns what users hold into the arrays of doubles that the library reads."""

import decimal
import numbers
import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error
from ._labels import is_data_array, matched


class _HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...
    def __len__(self) -> int: ...


Array: TypeAlias = NDArray[np.float64]
#: Anything array-like but a scalar.
Points: TypeAlias = _HasArray | Sequence[Any]

_DOUBLE = np.dtype(np.float64)
_REAL = (numbers.Real, decimal.Decimal, np.bool_)
_TIMES = "times; express them as numbers of one unit, as in x / np.timedelta64(1, 's')"
_REFUSED = {
    "c": "complex numbers; take their real parts or their magnitudes",
    "M": _TIMES,
    "m": _TIMES,
    "V": "records; choose one field",
}


def is_missing(element: object) -> bool:
    """Whether an element of a list or an object array is a marker for "no value"."""
    na = getattr(sys.modules.get("pandas"), "NA", None)
    return element is None or element is na or element is np.ma.masked


def without_labels(values: Any) -> Any:
    """The array inside an xarray; anything else as it is."""
    return values.data if is_data_array(values) else values


def in_memory(values: Any) -> Any:
    """Computes a Dask collection, whose mask and types NumPy's conversion would lose."""
    values = without_labels(values)
    return values.compute() if getattr(values, "__dask_graph__", lambda: None)() else values


def array_and_mask(values: object, name: str) -> tuple[NDArray[Any], Any]:
    try:
        array = np.asanyarray(values)
    except ValueError as error:
        raise Error(f"`{name}` cannot be read as an array: {error}") from None
    return np.asarray(array), np.ma.getmask(array)


def _real(element: Any, name: str) -> float:
    if is_missing(element):
        return np.nan
    if not isinstance(element, _REAL) or isinstance(element, np.timedelta64):
        raise Error(f"`{name}` must be real numbers, and {element!r:.40} is not one")
    try:
        return float(element)
    except (OverflowError, ValueError):
        raise Error(f"`{name}` holds a number that no double can; use a larger unit") from None


def _elements(values: Any) -> Any:
    """As Python's numbers: NumPy makes doubles of integers that stand beside a null or a float."""
    for method in "to_pylist", "rows":  # An Arrow array; a Polars frame.
        if hasattr(type(values), method):
            return getattr(values, method)()
    if hasattr(values, "to_list"):
        return values.to_list()
    return values.astype(object) if hasattr(values, "astype") else values


def check_integers(values: Any, doubles: Array, name: str, series: ArrayLike = 0) -> None:
    """Above 2**53 doubles skip integers. That is harmless unless it blurs a series' spread.

    `series` numbers the series of each element, and is broadcast.
    """
    if doubles.size == 0 or (isinstance(values, np.ndarray) and values.dtype.kind == "f"):
        return
    if not max(-np.fmin.reduce(doubles, None), np.fmax.reduce(doubles, None)) >= 2**53:
        return
    places = np.broadcast_to(series, doubles.shape)
    low, high = np.full((2, places.max() + 1), np.nan)
    with np.errstate(all="ignore"):
        np.fmin.at(low, places, doubles)
        np.fmax.at(high, places, doubles)
        size = np.maximum(-low, high)
        blurred = (size >= 2**53) & (np.spacing(size) > 1e-6 * (high - low))
    if not blurred.any():
        return
    for x in np.array(_elements(values), object)[blurred[places] & ~np.isnan(doubles)]:
        if isinstance(x, numbers.Integral | decimal.Decimal) and float(x) != int(x):
            raise Error(
                f"`{name}` holds integers near {abs(float(x)):.3g} that are too close together for "
                "doubles to tell apart; subtract an offset first"
            )


def reals(values: ArrayLike, name: str) -> Array:
    """Doubles in the same shape, with NaN for what is masked or missing. Doubles are not copied."""
    values = in_memory(values)
    array, mask = array_and_mask(values, name)
    kind = array.dtype.kind
    if kind not in "fiubO":
        holds = _REFUSED.get(kind, "text; convert it first, as with pandas.to_numeric")
        raise Error(f"`{name}` must be real numbers, but holds {holds}")
    if kind == "O":
        array = np.where(mask, np.array(None), array)
        doubles = np.array([_real(x, name) for x in array.flat], _DOUBLE).reshape(array.shape)
    else:
        with np.errstate(over="ignore", invalid="ignore"):
            doubles = array.astype(_DOUBLE, copy=False)
    doubles = np.where(mask, np.nan, doubles) if mask.any() else doubles
    if array.ndim > 0:
        check_integers(values if kind == "f" else array, doubles, name)
    return doubles


def flat(array: Array) -> Array:
    """The elements in C order, contiguous and aligned; a view if they are so already."""
    return np.require(array, requirements=("C", "A")).reshape(-1)


def vector(values: ArrayLike, name: str = "values") -> Array:
    """One contiguous series."""
    if (
        type(values) is np.ndarray
        and values.dtype is _DOUBLE
        and values.ndim == 1
        and values.flags.carray
    ):
        return values
    array = reals(values, name)
    if array.ndim == 0:
        raise Error(f"`{name}` must be a series of numbers, not a single one")
    if array.ndim > 1:
        raise Error(
            f"`{name}` must be one series, but has shape {array.shape}; choose a column, pool "
            "them with ravel(), or fit each with fit_many"
        )
    return flat(array)


def companion(amounts: ArrayLike | None, values: Array, name: str) -> Array | None:
    """The counts or weights that go with a series."""
    if amounts is None:
        return None
    array = vector(amounts, name)
    if len(array) != len(values):
        raise Error(f"there are {len(values)} values but {len(array)} `{name}`")
    return array


def with_amounts(values: ArrayLike, counts: Any, weights: Any) -> tuple[Array, Any, Any]:
    series = vector(values)
    counts, weights = matched(values, counts, "counts"), matched(values, weights, "weights")
    return series, companion(counts, series, "counts"), companion(weights, series, "weights")


def elementwise(function: Callable[[Array], NDArray[Any]], points: ArrayLike, name: str) -> Any:
    """An array in the shape of `points`, or a Python scalar for a scalar."""
    array = reals(points, name)
    results = function(flat(array))
    return results.item() if array.ndim == 0 else results.reshape(array.shape)


class _Pointwise(Protocol):
    @overload
    def __call__(self, point: float, /) -> float: ...
    @overload
    def __call__(self, points: Points, /) -> Array: ...
    @overload
    def __call__(self, *, p: ArrayLike = ..., x: ArrayLike = ...) -> Any: ...


def pointwise(method: Callable[[Any, ArrayLike], Any]) -> _Pointwise:
    """Tells type checkers that a method gives a number for a number, and an array for an array."""
    return cast(_Pointwise, method)
