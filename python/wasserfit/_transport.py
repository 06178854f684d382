"""The optimal map and plan."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, Points, elementwise
from ._convert import as_sample
from ._display import Result
from ._distribution import Recipe
from ._model import Data, DistributionLike, as_distribution
from ._options import thread_count


class TransportMap:
    """The optimal map from one sample or distribution to another: quantile mapping.

    A value of a source sample, with all its ties, goes to the target's quantile at the middle of
    its share of the probability, and between such values the map is linear. A value outside the
    source's range goes where the nearer end does.

    >>> to_target = wf.TransportMap([1, 2, 3], [10, 20, 40])
    >>> to_target([1, 2.5, 7])
    array([10., 30., 40.])
    """

    __slots__ = ("_ends", "_handle")

    def __init__(
        self, source: DistributionLike, target: DistributionLike, *, threads: int | None = None
    ) -> None:
        self._ends = a, b = as_distribution(source, threads), as_distribution(target, threads)
        self._handle = _core.TransportMap(a._handle, b._handle, thread_count(threads))

    def __reduce__(self) -> Recipe:
        return TransportMap, self._ends

    @overload
    def __call__(self, x: float, *, threads: int | None = None) -> float: ...
    @overload
    def __call__(self, x: Points, *, threads: int | None = None) -> Array: ...
    def __call__(self, x: ArrayLike, *, threads: int | None = None) -> Any:
        """Where each x goes. NaN gives NaN."""
        return elementwise(lambda points: self._handle.apply(points, thread_count(threads)), x, "x")

    @overload
    def covers(self, x: float) -> bool: ...
    @overload
    def covers(self, x: Points) -> NDArray[np.bool_]: ...
    def covers(self, x: ArrayLike) -> Any:
        """Whether each x lies in the source's range, ends included."""
        return elementwise(lambda points: self._handle.covers(points).view(bool), x, "x")

    def __repr__(self) -> str:
        return "<TransportMap from {!r} to {!r}>".format(*self._ends)


@dataclass(frozen=True, repr=False, eq=False)
class TransportPlan(Result):
    """The share `mass[i]` of the probability moves from `source[i]` to `target[i]`."""

    source: Array
    target: Array
    mass: Array


def transport_plan(source: Data, target: Data) -> TransportPlan:
    """The optimal plan between two samples, ascending.

    >>> wf.transport_plan([0, 1], [5]).mass
    array([0.5, 0.5])
    """
    a, b = as_sample(source), as_sample(target)
    return TransportPlan(**_core.transport_plan(a._handle, b._handle))
