"""Summaries and batches of Dask collections, on whichever scheduler Dask is using.

Nothing runs until it is computed. Each task uses one thread, since Dask runs them side by side.
"""

from __future__ import annotations

import functools
from typing import Any

import dask
import dask.array
import numpy as np

from . import _batch
from ._arrays import without_labels
from ._batch_result import Batch, with_arrays
from ._core import Error
from ._layout import checked_axis
from ._model import ModelLike, as_model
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


def _follow(result: Any, path: tuple[Any, ...]) -> Any:
    for key in path:
        result = result[key] if isinstance(result, dict) else getattr(result, key)
    return result


def _sized(values: Any) -> Any:
    """A Dask array whose chunk sizes are known."""
    array = dask.array.asanyarray(without_labels(values))
    return array.copy().compute_chunk_sizes() if np.isnan(array.size) else array


def _fit_block(values: Any, *amounts: Any, names: list[str], options: dict[str, Any]) -> Batch:
    return _batch.fit_many(values, **dict(zip(names, amounts, strict=True)), **options)


def fit_many(
    values: Any,
    family: ModelLike,
    *,
    axis: int = -1,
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
    array = _sized(values)
    axis = checked_axis(axis, array.ndim)
    given = {"counts": counts, "weights": weights}
    amounts = {name: _sized(x) for name, x in given.items() if x is not None}
    for name, amount in amounts.items():
        if amount.shape != array.shape:
            raise Error(f"`{name}` must have the same shape as the values")
    if array.numblocks[axis] > 1:
        array = array.rechunk({i: -1 if i == axis else "auto" for i in range(array.ndim)})
    options = {"threads": 1, **options, "family": as_model(family), "warn": False}
    # A batch of no series checks the options now, and shows which arrays there are.
    template = _batch.fit_many(np.empty((0, 2)), **options)
    options["axis"] = axis
    kept = array.ndim - 1
    batches = dask.array.map_blocks(
        functools.partial(_fit_block, names=list(amounts), options=options),
        array,
        *(amount.rechunk(array.chunks) for amount in amounts.values()),
        drop_axis=axis,
        meta=np.empty((0,) * kept, object),
        token="fit_many",
    )

    def lazy(path: tuple[Any, ...], example: Any) -> Any:
        meta = np.empty((0,) * kept, example.dtype)
        return batches.map_blocks(functools.partial(_follow, path=path), meta=meta, token="field")

    batch: Batch = with_arrays(template, lazy)
    return batch
