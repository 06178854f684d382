"""The results of many fits, as arrays."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array
from ._display import Result, Table, figure

_LOG_NOTE = "All but the quantiles describe the natural logarithms."


@dataclass(frozen=True, repr=False, eq=False)
class Estimates(Result):
    """An `Estimate` for each series, with NaN for what is absent."""

    estimate: Array
    standard_error: Array
    corrected: Array
    lower: Array
    upper: Array

    def __getattr__(self, name: str) -> Array:
        # An array is worked out when it is first read, so that those not wanted take no memory.
        if name not in _PARTS or "_array_of" not in vars(self):
            raise AttributeError(name)
        array: Array = vars(self)["_array_of"](_PARTS.index(name))
        vars(self)[name] = array
        return array

    def _fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PARTS}

    def __getstate__(self) -> dict[str, Any]:
        return self._fields()


_PARTS = [field.name for field in dataclasses.fields(Estimates)]


def deferred_estimates(array_of: Callable[[int], Array]) -> Estimates:
    """`array_of` gives a part by its number."""
    estimates = object.__new__(Estimates)
    vars(estimates)["_array_of"] = array_of
    return estimates


@dataclass(frozen=True, repr=False, eq=False)
class BatchInference(Result):
    """An `Inference` for each series, as arrays."""

    params: dict[str, Estimates]
    mean: Estimates
    sd: Estimates
    quantiles: dict[float, Estimates]
    return_levels: dict[float, Estimates]
    p_value: Array
    interval_method: NDArray[np.str_]
    level: float
    #: By value, for each of `at`.
    probabilities: dict[float, Estimates] = dataclasses.field(default_factory=dict)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, probabilities=state.get("probabilities", {}))  # As of 1.0.


@dataclass(frozen=True, repr=False, eq=False)
class Batch(Result):
    """What `fit_many` returns: the members of `Fit` as arrays, with an element for each series.

    A series that was not fitted has NaN for each real number.
    """

    family: str
    log: bool
    #: With `groups`: the label of each series, ascending.
    groups: NDArray[Any] | None
    #: "fitted", "empty" or "failed".
    status: NDArray[np.str_]
    n: NDArray[np.int64]
    missing: NDArray[np.int64]
    params: dict[str, Array]
    mean: Array
    sd: Array
    distance: Array
    unexplained: Array
    excluded: NDArray[np.int64]
    #: The plain estimates, by probability and by return period, in the data's own unit.
    quantiles: dict[float, Array]
    return_levels: dict[float, Array]
    #: For each code, which series have that warning.
    warnings: dict[str, NDArray[np.bool_]]
    #: Why a series was not fitted; "" if it was.
    error: NDArray[np.object_]
    #: Set if `draws` was given.
    inference: BatchInference | None
    #: With `zeros`.
    zero_share: Array | None = None

    def to_dict(self) -> dict[str, Any]:
        """One array under each name: the columns of a data frame, or the variables of a grid."""
        columns: dict[str, Any] = {} if self.groups is None else {"group": self.groups}
        columns |= {"status": self.status, "n": self.n, "missing": self.missing}
        columns |= _quantities(self)
        columns |= {name: getattr(self, name) for name in ("distance", "unexplained", "excluded")}
        if self.zero_share is not None:
            columns["zero_share"] = self.zero_share
        if self.inference is not None:
            for name, estimates in _quantities(self.inference).items():
                figures = estimates._fields().items()
                columns |= {f"{name}_{key}": array for key, array in figures if key != "estimate"}
            for x, estimates in self.inference.probabilities.items():
                for key, array in estimates._fields().items():
                    columns[f"probability_{x:.15g}" + f"_{key}" * (key != "estimate")] = array
            columns["p_value"] = self.inference.p_value
            columns["interval_method"] = self.inference.interval_method
        return columns | self.warnings | {"error": self.error}

    def _table(self) -> Table:
        shape = self.status.shape
        title = f"{self.family} fits of {math.prod(shape)} series"
        if len(shape) > 1:
            title += f" in shape {shape}"
        if not isinstance(self.status, np.ndarray):
            return Table(f"{title}, not yet computed", (), [])
        columns = _quantities(self) | {"distance": self.distance}
        rows = [
            (
                str(i if self.groups is None else self.groups[i]),
                str(self.status.flat[i]),
                str(self.n.flat[i]),
                *(figure(column.flat[i]) for column in columns.values()),
            )
            for i in range(min(self.status.size, 10))
        ]
        flags = {name: self.status == name for name in ("fitted", "empty", "failed")}
        counts = {name: np.count_nonzero(flag) for name, flag in (flags | self.warnings).items()}
        tally = ", ".join(f"{count} {name}" for name, count in counts.items() if count)
        shown = "The first 10 are shown. " if self.status.size > len(rows) else ""
        notes = [f"{shown}In all: {tally or 'none'}."] + [_LOG_NOTE] * self.log
        return Table(title, ("", "status", "n", *columns), rows, notes)


def _quantities(result: Batch | BatchInference) -> dict[str, Any]:
    # A general model may call a parameter what a column is called.
    taken = {*Batch.__annotations__, "group", "p_value"}
    return {
        **{f"param_{name}" if name in taken else name: x for name, x in result.params.items()},
        "mean": result.mean,
        "sd": result.sd,
        **{f"quantile_{p:.15g}": x for p, x in result.quantiles.items()},
        **{f"return_level_{period:.15g}": x for period, x in result.return_levels.items()},
    }


def with_arrays(
    result: Any, make: Callable[[tuple[Any, ...], Any], Any], path: tuple[Any, ...] = ()
) -> Any:
    """The same nest of results and dictionaries, with `make(path, array)` for each array."""
    if isinstance(result, dict):
        return {key: with_arrays(each, make, (*path, key)) for key, each in result.items()}
    if isinstance(result, Batch | BatchInference | Estimates):
        return dataclasses.replace(result, **with_arrays(result._fields(), make, path))
    return make(path, result) if isinstance(result, np.ndarray) else result
