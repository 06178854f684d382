"""The results of many fits, as arrays."""

import dataclasses
import math
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array
from ._display import Result, Table, figure, frame_of, needed
from ._labels import Labels

if TYPE_CHECKING:
    from pandas import DataFrame
    from xarray import Dataset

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
    #: With `groups`: the label of each series, ascending; with several keys, a tuple of them.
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
    #: For samples and incomplete records, and under `method="mle"`. `loglik` and `aic` are NaN
    #: for a series that another method fitted.
    method: NDArray[np.str_] | None = None
    censored: NDArray[np.int64] | None = None
    loglik: Array | None = None
    aic: Array | None = None
    #: The names and coordinates of the data, for `to_frame` and `to_xarray`.
    labels: Labels | None = None

    def to_dict(self) -> dict[str, Any]:
        """One array under each name: the columns of a data frame, or the variables of a grid."""
        if self.groups is None:
            return self._figures()
        several = self.labels and len(self.labels.keys) > 1
        keys = self.labels.keys if self.labels and several else {"group": self.groups}
        return keys | self._figures(keys)

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each series, whose labels are the first columns."""
        shape, labels = self.status.shape, self.labels
        if labels and labels.coords is not None and shape:
            return self.to_xarray().compute().to_dataframe(list(labels.dims)).reset_index()
        keys = labels.keys if labels else {}
        if len(shape) > 1:
            keys = {f"dim_{i}": places for i, places in enumerate(np.indices(shape))}
        columns = keys | self._figures(keys)
        if not isinstance(self.status, np.ndarray):
            (columns,) = needed("dask", "a chunked batch").compute(columns)
        return frame_of({name: np.ravel(array) for name, array in columns.items()})

    def to_xarray(self) -> "Dataset":
        """An xarray dataset of `to_dict`, on the dimensions and coordinates of the data.

        It is lazy if the batch is.
        """
        labels = self.labels or Labels(tuple(f"dim_{i}" for i in range(self.status.ndim)))
        coords = labels.coords
        if coords is None:
            coords = {name: (labels.dims, key) for name, key in labels.keys.items()}
        variables = {}
        for name, array in self._figures([*labels.dims, *coords]).items():
            level = labels.unit and name.startswith(("quantile_", "return_level_"))
            variables[name] = labels.dims, array, {"units": labels.unit} if level else {}
        attributes = {"family": self.family} | ({"note": _LOG_NOTE} if self.log else {})
        return needed("xarray", "to_xarray").Dataset(variables, coords, attributes)

    def _figures(self, labels: Container[Any] = ()) -> dict[str, Any]:
        """The columns but for the labels. One that shares its name with a label gives way."""
        columns: dict[str, Any] = {"status": self.status, "n": self.n, "missing": self.missing}
        columns |= _quantities(self)
        columns |= {name: getattr(self, name) for name in ("distance", "unexplained", "excluded")}
        for name in "zero_share", "method", "censored", "loglik", "aic":
            if (array := getattr(self, name)) is not None:
                columns[name] = array
        if self.inference is not None:
            for name, estimates in _quantities(self.inference).items():
                figures = estimates._fields().items()
                columns |= {f"{name}_{key}": array for key, array in figures if key != "estimate"}
            for x, estimates in self.inference.probabilities.items():
                for key, array in estimates._fields().items():
                    columns[f"probability_{x:.15g}" + f"_{key}" * (key != "estimate")] = array
            columns["p_value"] = self.inference.p_value
            columns["interval_method"] = self.inference.interval_method
        columns |= self.warnings | {"error": self.error}
        return {f"fit_{name}" if name in labels else name: x for name, x in columns.items()}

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


def array_at(result: Any, path: tuple[Any, ...]) -> Any:
    """The one that `with_arrays` finds at that path."""
    for key in path:
        result = result[key] if isinstance(result, dict) else getattr(result, key)
    return result
