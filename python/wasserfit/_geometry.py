"""Distances, barycenters and the metric.

Wherever a distribution is wanted, these serve too: a series of numbers, a `Summary`, a `Fit` or
`Inference`, an expression such as "gumbel(loc=10, scale=2)", a frozen SciPy distribution and a
quantile function.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, vector
from ._convert import as_sample
from ._core import Error
from ._display import Result, Table, brief, figure, frame_of
from ._distribution import Distribution, Recipe
from ._groups import samples_by
from ._inference import Estimate, Verdict
from ._labels import matched
from ._model import Data, DistributionLike, ModelLike, as_distribution, as_model
from ._options import COMPARE, FIT, CompareOptions, Trim, named_numbers, number, thread_count, whole
from ._record import Keyed, build

if TYPE_CHECKING:
    from pandas import DataFrame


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
class QuantileDifference(Estimate):
    """The quantile `b` less the quantile `a`, with an interval that assumes no family."""

    a: float
    b: float
    #: If those are logarithms: the second quantile over the first, in the data's own unit.
    ratio: Estimate | None


def _with_interval(estimate: Estimate | None) -> tuple[str, str]:
    if estimate is None:
        return "", ""
    bounds = f"{figure(estimate.lower)} to {figure(estimate.upper)}"
    return figure(estimate.estimate), "" if estimate.lower is None else bounds


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """What `compare` returns. The three squared parts add up to the square of `distance`."""

    distance: float
    location_squared: float
    scale_squared: float
    shape_squared: float
    #: Between two samples only, as is the p-value of the distance.
    w1: float | None
    p_value: float | None
    #: If a side is a summary: the values themselves give a `distance` within this much.
    summary_distance: float | None
    #: Why a figure is absent or infinite.
    notes: list[str]
    verdict: Verdict | None = None
    #: Of the test that two samples share a population, by W2 between their pooled ranks: the one
    #: to trust, and that of the `verdict`.
    rank_p_value: float | None = None
    #: By probability, with intervals at `level`.
    quantile_differences: Annotated[
        dict[float, QuantileDifference], Keyed("quantile_differences", "probability")
    ] = field(default_factory=dict)
    level: float = 0.95
    #: Whether the figures describe logarithms.
    log: bool = False
    #: With `by`: the labels of the two sides.
    groups: tuple[Any, Any] | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        vars(self).setdefault("quantile_differences", {})  # Older pickles lack it.

    def _table(self) -> Table:
        names = "groups", "verdict", "rank_p_value", "distance", "location_squared"
        names_after = "scale_squared", "shape_squared", "w1", "p_value", "summary_distance"
        shown = {name: getattr(self, name) for name in (*names, *names_after)}
        rows = [(name, brief(value)) for name, value in shown.items() if value is not None]
        notes = [*(self.verdict.advice + self.verdict.units if self.verdict else ()), *self.notes]
        if not self.quantile_differences:
            return Table("Comparison", ("", ""), rows, notes)
        interval = f"{100 * self.level:g}% interval"
        differences = [
            (f"{p:g}", figure(d.a), figure(d.b), *_with_interval(d), *_with_interval(d.ratio))
            for p, d in self.quantile_differences.items()
        ]
        header = "", "a", "b", "b - a", interval, "b / a", interval
        return Table("Quantiles", header, differences, notes, Table("Comparison", ("", ""), rows))


@COMPARE.in_signature
def compare(
    a: DistributionLike,
    b: DistributionLike | None = None,
    *,
    by: ArrayLike | None = None,
    threads: int | None = None,
    **options: Unpack[CompareOptions],
) -> Comparison:
    """The distance, and how much of it is a shift, a change of spread and a change of shape.

    Two samples also get p-values from `draws` permutations; 0 leaves them out. `log` compares the
    logarithms, and `quantiles` asks for b less a at those probabilities. In place of `b`, `by`
    labels the two groups of `a`; the one that comes first is the first side.

    >>> wf.compare([1, 2, 3], [3, 4, 5]).location_squared
    4.0
    """
    asked, most = COMPARE.checked(options), thread_count(threads)
    if (b is None) == (by is None):
        raise Error("give either `b`, or `by` with the labels of the two groups in `a`")
    groups = None
    if by is not None:
        samples = samples_by(a, matched(a, by, "by"), "by", threads)
        if len(samples) != 2:
            raise Error(f"`by` must name two groups with values, not {len(samples)}")
        groups, (a, b) = tuple(samples), samples.values()
    first, second = as_distribution(a, threads), as_distribution(b, threads)
    record = _core.compare(first._handle, second._handle, asked, most)
    return build(Comparison, record, groups=groups)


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

    def to_frame(self) -> DataFrame:
        """The matrix as a pandas data frame, with `names` on both sides."""
        return frame_of(dict(zip(self.names, self.matrix.T, strict=True))).set_axis(self.names)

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
