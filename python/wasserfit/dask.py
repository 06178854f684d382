"""Summaries and batches of Dask collections, on whichever scheduler Dask is using.

Nothing runs until it is computed. Each task uses one thread, since Dask runs them side by side.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import dask
import dask.array
import numpy as np

from ._arrays import without_labels
from ._batch_result import Batch
from ._core import Error
from ._fit_many import LAST_AXIS, fit_along, job_and_columns
from ._model import ModelLike
from ._options import NanPolicy, omits
from ._summary import Summary

__all__ = ["fit_many", "summarize"]

_FAN_IN = 8


def _partitions(series: Any, name: str, like: Any) -> list[Any]:
    series, like = without_labels(series), without_labels(like)
    if not dask.is_dask_collection(series) or not hasattr(series, "ndim"):
        raise Error(f"`{name}` must be a Dask array or series, not {type(series).__name__}")
    if series.ndim != 1:
        raise Error(f"`{name}` must be one series; choose a column, or pool them with ravel()")
    if isinstance(series, dask.array.Array) and isinstance(like, dask.array.Array):
        if series.shape != like.shape and not np.isnan(series.size + like.size):
            raise Error(f"there are {like.size} values but {series.size} `{name}`")
        if not np.isnan(series.size + like.size):
            series = series.rechunk(like.chunks)
    if series.npartitions != like.npartitions:
        raise Error(f"`{name}` must have the same partitions as the values")
    return list(series.to_delayed())


def _summary_of(values: Any, counts: Any, weights: Any, log: bool, policy: NanPolicy) -> Summary:
    summary = Summary(log=log)
    summary.update(values, counts=counts, weights=weights, nan_policy=policy, threads=1)
    return summary


def _merged(first: Summary, *others: Summary) -> Summary:
    merged = first.copy()  # Dask may run a task again, so its inputs must stay as they are.
    for other in others:
        merged.merge(other)
    return merged


def summarize(
    values: Any,
    *,
    counts: Any = None,
    weights: Any = None,
    log: bool = False,
    nan_policy: NanPolicy = "omit",
) -> Any:
    """A delayed `Summary` of a Dask array, series or xarray, merged from one for each partition.

    >>> import dask.array, wasserfit.dask
    >>> wasserfit.dask.summarize(dask.array.arange(1000, chunks=100)).compute()
    <Summary of 1000 values, 0 missing>
    """
    omits(nan_policy)
    parts = _partitions(values, "values", values)
    amounts = [
        [None] * len(parts) if series is None else _partitions(series, name, values)
        for name, series in (("counts", counts), ("weights", weights))
    ]
    summary_of, merged = dask.delayed(_summary_of, pure=True), dask.delayed(_merged, pure=True)
    level = [summary_of(*part, log, nan_policy) for part in zip(parts, *amounts, strict=True)]
    while len(level) > 1:
        level = [merged(*level[i : i + _FAN_IN]) for i in range(0, len(level), _FAN_IN)]
    return level[0]


def fit_many(
    values: Any,
    family: ModelLike,
    *,
    axis: int = LAST_AXIS,
    dim: Hashable = None,
    counts: Any = None,
    weights: Any = None,
    **options: Any,
) -> Batch:
    """`wasserfit.fit_many` along an axis of a chunked array: a `Batch` of Dask arrays.

    Chunks along `axis` are joined. Compute the arrays that you need in one call, or each fits the
    series again; `dask.compute(batch)` computes all. No warning is raised: see `Batch.warnings`.
    Chunk sizes that are unknown are computed at once, which takes a pass over the data.

    >>> import dask.array, wasserfit.dask
    >>> grid = dask.array.random.default_rng(0).gumbel(size=(4, 6, 50), chunks=(2, 3, 50))
    >>> wasserfit.dask.fit_many(grid, "gumbel").params["loc"].compute().shape
    (4, 6)
    """
    if "groups" in options:
        raise Error("a chunked array is fitted along `axis`; `groups` is not offered")
    options.pop("warn", None)
    job, columns = job_and_columns(family, {**options, "counts": counts, "weights": weights})
    return fit_along(job, values, axis, dim, columns, lazy=True)
