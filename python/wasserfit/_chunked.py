"""Batches of chunked arrays, as Dask's task graphs. Dask is imported only when they are used."""

import dataclasses
import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import without_labels
from ._batch import Job
from ._batch_result import Batch, array_at, with_arrays
from ._core import Error
from ._display import needed
from ._layout import checked_axis
from ._rows import refuse_extremes


def _sized(values: Any) -> Any:
    """A Dask array whose chunk sizes are known."""
    array = needed("dask.array", "a chunked batch").asanyarray(without_labels(values))
    return array.copy().compute_chunk_sizes() if np.isnan(array.size) else array


def _fit_block(values: Any, *columns: Any, names: list[str], job: Job, axis: int) -> Batch:
    return job.along(values, axis, dict(zip(names, columns, strict=True)))


def lazy_batch(job: Job, values: Any, axis: int, given: Mapping[str, Any]) -> Batch:
    """As `Job.along`, with a Dask array for each array."""
    refuse_extremes(values)
    array = _sized(values)
    axis = checked_axis(axis, array.ndim)
    columns = {name: _sized(column) for name, column in given.items()}
    for name, column in columns.items():
        if column.shape != array.shape:
            raise Error(f"`{name}` must have the same shape as the values")
    if array.numblocks[axis] > 1:
        array = array.rechunk({i: -1 if i == axis else "auto" for i in range(array.ndim)})
    if job.threads is None:  # Dask runs the tasks side by side.
        job = dataclasses.replace(job, threads=1)
    # A batch of no series checks the options now, and shows which arrays there are.
    template = job.along(np.empty((0, 2)), -1, dict.fromkeys(columns, np.empty((0, 2))))
    kept = array.ndim - 1
    batches = array.map_blocks(
        functools.partial(_fit_block, names=list(columns), job=job, axis=axis),
        *(column.rechunk(array.chunks) for column in columns.values()),
        drop_axis=axis,
        meta=np.empty((0,) * kept, object),
        token="fit_many",
    )

    def lazy(path: tuple[Any, ...], example: Any) -> Any:
        meta = np.empty((0,) * kept, example.dtype)
        return batches.map_blocks(functools.partial(array_at, path=path), meta=meta, token="field")

    batch: Batch = with_arrays(template, lazy)
    return batch
