"""Distances, barycenters and the metric.

Wherever a distribution is wanted, these serve too: a series of numbers, a `Summary`, a `Fit` or
`Inference`, an expression such as "gumbel(loc=10, scale=2)", a frozen SciPy distribution and a
quantile function.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, vector
from ._convert import as_sample
from ._core import Error
from ._display import Result, Table, figure
from ._distribution import Distribution, Recipe
from ._inference import Verdict
from ._model import Data, DistributionLike, ModelLike, as_distribution, as_model
from ._options import COMPARE, FIT, CompareOptions, Trim, named_numbers, number, thread_count, whole
from ._record import build


def distance(a: DistributionLike, b: DistributionLike, *, threads: int | None = None) -> float:
    """W2 between two samples or distributions, in their own unit; never its square.

    >>> wf.distance([1, 2, 3], [3, 4, 5])
    2.0
    >>> wf.distance("normal", wf.distribution("normal", loc=3, scale=5))
    5.0
    """
    first, second = as_distribution(a, threads), as_distribution(b, threads)
    return _core.distance(first._handle, second._handle, thread_count(threads))


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """What `compare` returns. The three squared parts add up to the square of `distance`."""

    distance: float
    location_squared: float
    scale_squared: float
    shape_squared: float
    #: Between two samples only, as is the p-value of the test that they share a population.
    w1: float | None
    p_value: float | None
    #: If a side is a summary: the values themselves give a `distance` within this much.
    summary_distance: float | None
    #: Why a figure is absent or infinite.
    notes: list[str]
    verdict: Verdict | None = None


@COMPARE.in_signature
def compare(
    a: DistributionLike,
    b: DistributionLike,
    *,
    threads: int | None = None,
    **options: Unpack[CompareOptions],
) -> Comparison:
    """The distance, and how much of it is a shift, a change of spread and a change of shape.

    Two samples also get a permutation p-value from `draws` permutations; 0 leaves it out.

    >>> wf.compare([1, 2, 3], [3, 4, 5]).location_squared
    4.0
    """
    first, second = as_distribution(a, threads), as_distribution(b, threads)
    asked, most = COMPARE.checked(options), thread_count(threads)
    return build(Comparison, _core.compare(first._handle, second._handle, asked, most))


def _between(handle: _core.Distribution, parts: list[Distribution], recipe: Recipe) -> Distribution:
    member = handle.member()
    models = (part.model for part in parts if part.model is not None)
    model = next((model for model in models if member and model.name == member[0]), None)
    return Distribution._of(handle, recipe, model)


def barycenter(
    distributions: Iterable[DistributionLike], weights: ArrayLike | None = None
) -> Distribution:
    """The weighted mean of the quantile functions. Weights are relative, and equal by default.

    >>> wf.barycenter(["normal", "normal(loc=4, scale=3)"])
    normal(loc=2, scale=2)
    """
    parts = [as_distribution(each) for each in distributions]
    amounts = None if weights is None else vector(weights, "weights").copy()
    if amounts is not None and len(amounts) != len(parts):
        raise Error(f"there are {len(parts)} distributions but {len(amounts)} `weights`")
    handle = _core.barycenter([part._handle for part in parts], amounts)
    return _between(handle, parts, (barycenter, (parts, amounts)))


def geodesic(a: DistributionLike, b: DistributionLike, t: float) -> Distribution:
    """The point at `t`, from 0 to 1, on the shortest path from a to b.

    >>> wf.geodesic("gumbel", "gumbel(loc=8)", 0.25)
    gumbel(loc=2, scale=1)
    """
    first, second = as_distribution(a), as_distribution(b)
    handle = _core.geodesic(first._handle, second._handle, number(t, "t"))
    return _between(handle, [first, second], (geodesic, (first, second, t)))


@dataclass(frozen=True, repr=False, eq=False)
class MetricTensor(Result):
    """G in the order of `names`: the squared distance over a small step d is d @ matrix @ d."""

    names: list[str]
    matrix: Array

    def _table(self) -> Table:
        rows = [
            (name, *map(figure, row)) for name, row in zip(self.names, self.matrix, strict=True)
        ]
        return Table("Metric tensor", ("", *self.names), rows)


def metric_tensor(
    model: ModelLike,
    params: Mapping[str, float] | None = None,
    *,
    coordinates: Literal["parameters", "mean_sd"] = "parameters",
) -> MetricTensor:
    """The Wasserstein metric of a model. "mean_sd" puts those two in place of loc and scale.

    >>> np.allclose(wf.metric_tensor("gumbel", coordinates="mean_sd").matrix, np.eye(2))
    True
    """
    if coordinates not in ("parameters", "mean_sd"):
        raise Error(f"`coordinates` must be 'parameters' or 'mean_sd', not {coordinates!r}")
    names, matrix = _core.metric_tensor(
        as_model(model)._handle, named_numbers(params, "params"), coordinates == "mean_sd"
    )
    return MetricTensor(names, np.array(matrix))


def cost(data: Data, distribution: DistributionLike, *, trim: Trim = (0.0, 0.0)) -> float:
    """The squared W2 distance from the data to any distribution, over what `trim` leaves.

    >>> round(wf.cost([0.25, 0.75], "uniform") * 48, 9)
    1.0
    """
    sample, other = as_sample(data), as_distribution(distribution)
    return _core.cost(sample._handle, other._handle, FIT.checked({"trim": trim}))


@dataclass(frozen=True, repr=False)
class CostSplit(Result):
    """cost = least_cost + location_squared + scale_squared, all four squared distances."""

    cost: float
    #: From the data to the nearest distribution of the estimate's shape.
    least_cost: float
    location_squared: float
    scale_squared: float


def split_cost(data: Data, estimate: DistributionLike, *, threads: int | None = None) -> CostSplit:
    """The Pythagorean split of the cost of any estimate.

    >>> round(wf.split_cost([1, 2, 3], "normal(loc=5)").location_squared, 9)
    9.0
    """
    sample, other = as_sample(as_distribution(data, threads)), as_distribution(estimate, threads)
    return CostSplit(**_core.split_cost(sample._handle, other._handle, thread_count(threads)))


def coefficients(distribution: DistributionLike, n: int) -> Array:
    """The k for which a fit of that shape has sd = k @ sorted values.

    >>> wf.coefficients("uniform", 2).round(6)
    array([-0.433013,  0.433013])
    """
    return _core.coefficients(as_distribution(distribution)._handle, whole(n, "n", 40))


def partition(distribution: DistributionLike, n: int) -> Array:
    """The n + 1 edges that cut a distribution into cells of equal probability.

    >>> wf.partition("uniform", 4)
    array([0.  , 0.25, 0.5 , 0.75, 1.  ])
    """
    return _core.partition(as_distribution(distribution)._handle, whole(n, "n", 40))
