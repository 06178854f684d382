"""The optimal map and plan."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, Points, elementwise, vector
from ._convert import as_sample
from ._display import Result
from ._distribution import Distribution, Recipe, Sample
from ._groups import labelled, samples_by
from ._inference import FitWarning
from ._labels import matched, row_index
from ._model import Data, DistributionLike, as_distribution
from ._options import MAP, MapOptions, text, thread_count


class MapWarning(FitWarning):
    """A reason to doubt mapped values.

    The codes are large_tie, outside_range, infinite_image, negative_image, ratio_to_trace,
    short_series and missing_group.
    """


def _warned(mapped: tuple[Array, list[tuple[str, str]]], depth: int) -> Array:
    """The images. The warnings point at the caller, `depth` frames up."""
    images, found = mapped
    for code, message in found:
        warnings.warn(MapWarning(code, message), stacklevel=depth + 1)
    return images


class TransportMap:
    """The optimal map from one sample or distribution to another: quantile mapping.

    A value of a source sample, with all its ties, goes to the target's quantile at the middle of
    its share of the probability, and between such values the map is linear. A value outside the
    source's range goes where the nearer end does, with a `MapWarning`.

    `extrapolate` shifts such a value as that end is shifted. `split_ties` spreads equal values
    over their share of the target, in an order that `seed` chooses. `delta`, "difference" or
    "ratio", keeps the values' change from the source at every quantile. With those two, give the
    whole series in one call.

    >>> wf.TransportMap([1, 2, 3], [10, 20, 40], extrapolate=True)([1, 2.5, 7])
    array([10., 30., 44.])
    """

    __slots__ = ("_ends", "_handle", "_options")

    @MAP.in_signature
    def __init__(
        self,
        source: DistributionLike,
        target: DistributionLike,
        *,
        threads: int | None = None,
        **options: Unpack[MapOptions],
    ) -> None:
        self._options = MAP.checked(options)
        self._ends = a, b = as_distribution(source, threads), as_distribution(target, threads)
        most = thread_count(threads)
        self._handle = _core.TransportMap(a._handle, b._handle, self._options, most)

    def __reduce__(self) -> Recipe:
        return functools.partial(TransportMap, **self._options), self._ends

    @overload
    def __call__(self, x: float, *, threads: int | None = None) -> float: ...
    @overload
    def __call__(self, x: Points, *, threads: int | None = None) -> Array: ...
    def __call__(self, x: ArrayLike, *, threads: int | None = None) -> Any:
        """Where each x goes. NaN gives NaN."""
        most = thread_count(threads)
        return elementwise(lambda points: _warned(self._handle.apply(points, most), 4), x, "x")

    @overload
    def covers(self, x: float) -> bool: ...
    @overload
    def covers(self, x: Points) -> NDArray[np.bool_]: ...
    def covers(self, x: ArrayLike) -> Any:
        """Whether each x lies in the source's range, ends included."""
        return elementwise(lambda points: self._handle.covers(points).view(bool), x, "x")

    def __repr__(self) -> str:
        return "<TransportMap from {!r} to {!r}>".format(*self._ends)


def _end_by_label(
    end: Any, labels: ArrayLike, name: str, threads: int | None
) -> Callable[[Any], Distribution | None]:
    if isinstance(end, Mapping):
        return {label: as_distribution(each, threads) for label, each in end.items()}.get
    whole = as_distribution(end, threads)
    is_series = isinstance(whole, Sample) and hasattr(end, "__len__")
    return samples_by(end, labels, name, threads).get if is_series else lambda _: whole


def _labels_of(end: Any, by: Any, own: Any, name: str) -> Any:
    """`by` may well serve another period, with its own index, but not its own rows reordered."""
    if own is not None:
        return matched(end, own, name)
    ours, theirs = row_index(end), row_index(by)
    ascending = (
        ours is None
        or theirs is None
        or (ours.is_monotonic_increasing and theirs.is_monotonic_increasing)
    )
    return by if ascending else matched(end, by, "by")


@MAP.in_signature
def map_groups(
    values: ArrayLike,
    source: DistributionLike | Mapping[Any, DistributionLike],
    target: DistributionLike | Mapping[Any, DistributionLike],
    *,
    by: ArrayLike,
    source_by: ArrayLike | None = None,
    target_by: ArrayLike | None = None,
    threads: int | None = None,
    **options: Unpack[MapOptions],
) -> Array:
    """Maps each month, station or other group of a series on its own, as `TransportMap` does.

    `by` labels the values. An end that is a series is cut by `source_by` or `target_by`, which
    default to `by`. An end may also be a dictionary by label; anything else serves every group.
    A group that an end lacks gives NaN, and a `MapWarning`.

    >>> wf.map_groups([1, 2, 1, 2], [1, 2, 1, 2], [5, 6, 70, 80], by=["a", "a", "b", "b"])
    array([ 5.,  6., 70., 80.])
    """
    asked, series = MAP.checked(options), vector(values)
    labels, places = labelled(matched(values, by, "by"), len(series), "by")
    finders = [
        _end_by_label(end, _labels_of(end, by, own, name), name, threads)
        for end, own, name in ((source, source_by, "source_by"), (target, target_by, "target_by"))
    ]

    def handles(label: Any) -> tuple[str, Any, Any]:
        first, second = (find(label) for find in finders)
        return text(str(label), "by"), first and first._handle, second and second._handle

    groups = [handles(label) for label in labels]
    return _warned(_core.map_groups(series, places, groups, asked, thread_count(threads)), 2)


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
