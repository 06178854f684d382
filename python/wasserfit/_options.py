"""Checks the types of options. The library has their names and defaults, and checks their values.

The typed dictionaries only tell type checkers of the library's tables.
"""

import inspect
import numbers
from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from numpy.typing import ArrayLike

from . import _core
from ._arrays import reals
from ._core import Error

Method: TypeAlias = Literal["wasserstein", "efficient", "score", "mle", "lmoments"]
NanPolicy: TypeAlias = Literal["omit", "raise"]
Trim: TypeAlias = tuple[float, float]
_Function = TypeVar("_Function", bound=Callable[..., Any])


class FitOptions(TypedDict, total=False):
    fixed: Mapping[str, float] | None
    trim: Trim
    log: bool
    method: Method
    zeros: bool
    support: Literal["positive", "real"] | None


class Censoring(TypedDict, total=False):
    censored: ArrayLike | None
    failed: ArrayLike | None
    nondetect: ArrayLike | None
    upper: ArrayLike | None
    entry: ArrayLike | None
    censor_below: float | None
    censor_above: float | None
    also_below: ArrayLike | None
    truncated: tuple[float | None, float | None] | None


class DataFitOptions(FitOptions, Censoring):
    pass


class _InferenceBesidesDraws(TypedDict, total=False):
    quantiles: ArrayLike
    return_periods: ArrayLike
    level: float
    robust: bool
    seed: int
    intervals: Literal["efficient", "wasserstein"]
    at: ArrayLike
    side: Literal["both", "lower", "upper"]
    shape_prior: tuple[float, float] | None
    tail: Literal["upper", "lower"]
    per_year: float | None


class InferenceOptions(_InferenceBesidesDraws, total=False):
    draws: int


class RankOptions(DataFitOptions, InferenceOptions):
    pass


class BatchOptions(DataFitOptions, _InferenceBesidesDraws):
    pass


class CompareOptions(TypedDict, total=False):
    draws: int
    seed: int
    log: bool
    quantiles: ArrayLike
    level: float


class MapOptions(TypedDict, total=False):
    extrapolate: bool
    split_ties: bool
    delta: Literal["difference", "ratio"] | None
    seed: int


class StudyOptions(TypedDict, total=False):
    fixed: Mapping[str, float] | None
    trim: Trim
    repetitions: int
    quantile: float
    level: float
    draws: int
    seed: int


def number(value: Any, name: str) -> float:
    array = reals(value, name)
    if array.ndim != 0 or value is None:
        raise Error(f"`{name}` must be one number")
    return float(array)


def number_list(values: ArrayLike, name: str) -> list[float]:
    return reals(values, name).ravel().tolist()


def whole(value: Any, name: str, bits: int = 64) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, numbers.Integral) or not 0 <= int(value) < 2**bits:
        raise Error(f"`{name}` must be a whole number from 0 to 2**{bits} - 1")
    return int(value)


def thread_count(threads: int | None) -> int:
    return 0 if threads is None else whole(threads, "threads", 32)


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise Error(f"`{name}` must be a string, not {type(value).__name__}")
    return value.encode(errors="replace").decode()


def omits(nan_policy: NanPolicy) -> bool:
    if nan_policy not in ("omit", "raise"):
        raise Error(f"`nan_policy` must be 'omit' or 'raise', not {nan_policy!r}")
    return nan_policy == "omit"


def named_numbers(params: Mapping[str, float] | None, name: str) -> dict[str, float]:
    if params is None:
        return {}
    if not isinstance(params, Mapping):
        raise Error(f"`{name}` must map names to numbers, as in {{'loc': 0}}")
    return {text(key, name): number(value, key) for key, value in params.items()}


def _any_kind(value: Any, name: str) -> Any:
    return value if value is None or isinstance(value, bool | str) else reals(value, name).tolist()


# By the type of an option's default.
_CHECKS: dict[type, Callable[[Any, str], Any]] = {
    bool: lambda value, _: bool(value),
    int: whole,
    float: number,
    str: text,
    list: number_list,
    dict: named_numbers,
}


class OptionSet:
    """The options in some of the library's tables, which a function takes as keywords."""

    def __init__(self, *tables: str) -> None:
        self.defaults = {name: x for table in tables for name, x in _core.options[table].items()}

    def checked(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The values in the types that the library reads."""
        options = {}
        for name, value in given.items():
            if name not in self.defaults:
                raise TypeError(f"unexpected keyword argument {name!r}")
            options[name] = _CHECKS.get(type(self.defaults[name]), _any_kind)(value, name)
        return options

    def in_signature(self, function: _Function) -> _Function:
        """A decorator that has `help` show each option and its default in place of `**options`."""
        signature = inspect.signature(function)
        *parameters, _ = signature.parameters.values()
        for name, default in self.defaults.items():
            shown = tuple(default) if isinstance(default, list) else default
            shown = None if shown == {} else shown
            if name not in signature.parameters:
                parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=shown))
        vars(function)["__signature__"] = signature.replace(parameters=parameters)
        return function


FIT = OptionSet("fit")
INFERENCE = OptionSet("inference")
FIT_AND_INFERENCE = OptionSet("fit", "inference")
RANK = OptionSet("fit", "rank")
COMPARE = OptionSet("compare")
MAP = OptionSet("map")
STUDY = OptionSet("study")
