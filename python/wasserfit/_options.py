"""Checks the types of options. The library checks their values."""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from . import _core
from ._arrays import reals
from ._core import Error

Method: TypeAlias = Literal["wasserstein", "score", "mle", "lmoments"]
NanPolicy: TypeAlias = Literal["omit", "raise"]
Trim: TypeAlias = tuple[float, float]

NO_TRIM = (0.0, 0.0)
_PLAIN = _core.FitOptions([], NO_TRIM, False, "wasserstein")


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


def pairs(params: Mapping[str, float] | None, name: str) -> list[tuple[str, float]]:
    if params is None:
        return []
    if not isinstance(params, Mapping):
        raise Error(f"`{name}` must map names to numbers, as in {{'loc': 0}}")
    return [(text(key, name), number(value, key)) for key, value in params.items()]


def shares(trim: Trim) -> Trim:
    ends = number_list(trim, "trim")
    if len(ends) != 2:
        raise Error("`trim` must be the shares to cut from the two ends, as in (0, 0.01)")
    return ends[0], ends[1]


def fit_options(
    fixed: Mapping[str, float] | None, trim: Trim, log: bool, method: Method
) -> _core.FitOptions:
    if fixed is None and trim is NO_TRIM and not log and method == "wasserstein":
        return _PLAIN
    return _core.FitOptions(pairs(fixed, "fixed"), shares(trim), bool(log), text(method, "method"))


def inference_options(
    quantiles: ArrayLike,
    return_periods: ArrayLike,
    level: float,
    draws: int,
    robust: bool,
    seed: int,
) -> _core.InferenceOptions:
    options = _core.InferenceOptions(
        number_list(quantiles, "quantiles"),
        number_list(return_periods, "return_periods"),
        number(level, "level"),
        whole(draws, "draws"),
        bool(robust),
        whole(seed, "seed"),
    )
    options.check()
    return options
