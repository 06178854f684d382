"""Fitting many series at once, however they are held."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ._batch import Job
from ._batch_result import Batch
from ._chunked import lazy_batch
from ._convert import sample_of
from ._core import Error
from ._distribution import Distribution, Sample
from ._inference import FitWarning
from ._labels import Labels, axis_named, is_data_array, is_frame, lying_like, matched, row_index
from ._layout import checked_axis, keys_in
from ._model import Data, ModelLike, as_model
from ._options import FIT_AND_INFERENCE, BatchOptions, NanPolicy
from ._rows import (
    COLUMNS,
    Rows,
    Taken,
    censoring_in_signature,
    is_censored_data,
    take_censoring,
    with_columns_matched,
    with_limits_read,
)
from ._summary import Summary


class _Unnamed(int):
    """A default that can be told from the same number given by the caller."""


LAST_AXIS: int = _Unnamed(-1)


def job_and_columns(family: ModelLike, options: dict[str, Any]) -> tuple[Job, dict[str, Any]]:
    """From the keywords of `fit_many`, but for those that say where the series are."""
    given = {name: options.pop(name, None) for name in ("counts", "weights")}
    given |= take_censoring(options)
    columns = {name: x for name, x in given.items() if name in COLUMNS and x is not None}
    limits = {name: x for name, x in given.items() if name not in COLUMNS}
    nan_policy, threads = options.pop("nan_policy", "omit"), options.pop("threads", None)
    return Job.checked(as_model(family), options, limits, nan_policy, threads), columns


def fit_along(
    job: Job, values: Any, axis: int, dim: Hashable, columns: dict[str, Any], lazy: bool
) -> Batch:
    if dim is not None:
        if axis is not LAST_AXIS:
            raise Error("give `axis` or `dim`, not both")
        axis = axis_named(values, dim)
        columns = {name: lying_like(values, column, name) for name, column in columns.items()}
    elif axis is LAST_AXIS and is_data_array(values) and values.ndim > 1:
        warnings.warn(
            f"the series are taken along the last dimension, {values.dims[-1]!r}; say which of "
            f"{values.dims} you mean with `dim`",
            stacklevel=3,
        )
    columns = with_columns_matched(values, columns)
    batch = lazy_batch(job, values, axis, columns) if lazy else job.along(values, axis, columns)
    labels = Labels.across(values, checked_axis(axis, batch.status.ndim + 1))
    return dataclasses.replace(batch, labels=labels)


def _holds_samples(values: object) -> bool:
    return isinstance(values, Mapping) or (
        isinstance(values, list | tuple)
        and len(values) > 0
        and not np.isscalar(values[0])
        and any(isinstance(each, Sample | Taken) or is_censored_data(each) for each in values)
    )


def _sample_or_rows(series: Any, job: Job) -> Sample | Rows:
    """Its rows if it is a series of numbers, but the library makes no sample of them."""
    try:
        return sample_of(series, job.limits, job.nan_policy, job.threads)
    except Error:
        if isinstance(series, Distribution | Summary):
            raise
        return Rows.of(series, job.limits)


def _warn(batch: Batch) -> None:
    for code, flags in batch.warnings.items():
        if count := np.count_nonzero(flags):
            message = f"in {count} of {flags.size} series; .warnings[{code!r}] says which"
            warnings.warn(FitWarning(code, message), stacklevel=3)


@censoring_in_signature
@FIT_AND_INFERENCE.in_signature
def fit_many(
    values: ArrayLike | Sequence[Data] | Mapping[Any, Data],
    family: ModelLike,
    *,
    axis: int = LAST_AXIS,
    dim: Hashable = None,
    groups: Any = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    nan_policy: NanPolicy = "omit",
    draws: int | None = None,
    warn: bool = True,
    threads: int | None = None,
    **options: Unpack[BatchOptions],
) -> Batch:
    """Fits each series as `fit` would. One that cannot be fitted gets its own `status`.

    Args:
        values: An array with its series along `axis` or `dim`; a list or a dictionary of series,
            samples or extremes; or one series with `groups`.
        dim: The dimension of an xarray DataArray. If that is chunked, the batch is lazy.
        groups: A label for each value. For several keys, a data frame or a list of such columns.
        counts: Like `weights`, the flags, `upper` and `entry`, laid out as the values.
        quantiles: Probabilities at which to give each fit's quantile; likewise `return_periods`.
        draws: Also give what `Fit.infer` would, in `inference`. 0 gives standard errors, and 9999
            corrected values, intervals and tests too.
        warn: Raise one `FitWarning` for each code that any series has, unless the batch is lazy.

    The other options are those of `fit` and `Fit.infer`.

    >>> grid = wf.distribution("gumbel").draw(6 * 50).reshape(2, 3, 50)
    >>> wf.fit_many(grid, "gumbel").params["scale"].shape
    (2, 3)
    >>> batch = wf.fit_many([1, 2, 4, 7], "normal", groups=["a", "a", "a", "b"], warn=False)
    >>> batch.groups.tolist(), batch.status.tolist()
    (['a', 'b'], ['fitted', 'failed'])
    """
    named = {"counts": counts, "weights": weights, "nan_policy": nan_policy, "threads": threads}
    job, columns = job_and_columns(family, {**options, **named, "draws": draws})
    lazy = dim is not None and getattr(values, "chunks", None) is not None
    if _holds_samples(values):
        if dim is not None and isinstance(values, Mapping) and is_frame(values):
            example = next(iter(values), "name")
            raise Error(f"choose one variable of the dataset, as in dataset[{example!r}]")
        placing = {"dim": dim, "groups": groups, "axis": None if axis == -1 else axis, **columns}
        if name := next((name for name, x in placing.items() if x is not None), None):
            raise Error(f"each of these series is a sample of its own, so `{name}` does not apply")
        items: Any = values.values() if isinstance(values, Mapping) else values
        samples = [_sample_or_rows(each, job) for each in items]
        batch = job.each(samples, list(values) if isinstance(values, Mapping) else None)
    elif groups is None:
        batch = fit_along(job, values, axis, dim, columns, lazy)
    elif dim is not None or axis not in (0, -1):
        raise Error(f"give `{'axis' if dim is None else 'dim'}` or `groups`, not both")
    else:
        if row_index(values) is not None:
            for key in keys_in(groups).values():
                matched(values, key, "groups")
        series, read = with_limits_read(values, with_columns_matched(values, columns))
        batch = job.by(series, groups, read)
    if warn and not lazy:
        _warn(batch)
    return batch
