"""The optimal scalar quantiser."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, Points, elementwise
from ._core import Error
from ._display import Result
from ._distribution import Sample
from ._model import DistributionLike, as_distribution
from ._options import thread_count, whole
from ._record import build


@dataclass(frozen=True, repr=False, eq=False)
class Quantizer(Result):
    """What `quantize` returns. Call it for the nearest level of each value."""

    #: Ascending. Each is the mean of its cell, which has that share of the probability.
    levels: Array
    shares: Array
    #: Halfway between neighbouring levels, so one fewer. A value on an edge has the lower level.
    edges: Array
    #: W2 from what was quantised: the root of the mean squared error.
    distance: float
    #: From a summary: the best levels of the values themselves have a `distance` within this much.
    summary_distance: float | None
    notes: list[str]

    @overload
    def __call__(self, x: float) -> float: ...
    @overload
    def __call__(self, x: Points) -> Array: ...
    def __call__(self, x: ArrayLike) -> Any:
        """The nearest level of each x. NaN gives NaN."""
        return elementwise(partial(_core.nearest_levels, self.levels, self.edges), x, "x")

    @overload
    def encode(self, x: float) -> int: ...
    @overload
    def encode(self, x: Points) -> NDArray[np.unsignedinteger[Any]]: ...
    def encode(self, x: ArrayLike) -> Any:
        """The index of each x's level, as uint8 or uint16: `levels[codes]` decodes."""
        kind = np.min_scalar_type(len(self.levels) - 1)
        return elementwise(
            lambda points: _core.encode(self.levels, self.edges, points).astype(kind), x, "x"
        )

    @property
    def distribution(self) -> Sample:
        """The levels, with their shares as weights."""
        return Sample(self.levels, weights=self.shares)


def quantize(
    data: DistributionLike,
    levels: int,
    *,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    threads: int | None = None,
) -> Quantizer:
    """The distribution on `levels` points that is nearest in W2 to a sample, summary or model.

    It is the optimal scalar quantiser, and for a sample exact k-means.

    >>> wf.quantize([1, 2, 3, 10, 12], 2).levels
    array([ 2., 11.])
    >>> round(wf.quantize("normal", 4).distance ** 2, 4)
    0.1175
    """
    if counts is None and weights is None:
        source = as_distribution(data, threads)
    elif hasattr(data, "__len__") and not isinstance(data, str):
        source = Sample(cast(ArrayLike, data), counts=counts, weights=weights, threads=threads)
    else:
        raise Error(f"a {type(data).__name__} takes no further `counts` or `weights`")
    record = _core.quantize(source._handle, whole(levels, "levels"), thread_count(threads))
    return build(Quantizer, record)
