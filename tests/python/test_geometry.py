"""Distributions, distances, maps and barycenters."""

import math
import pickle

import numpy as np
import pytest
from scipy import optimize, stats

import wasserfit as wf


def square(u):
    return u * u


def test_methods_keep_the_shape_of_their_argument():
    normal = wf.distribution("normal")
    x = np.ma.masked_equal(np.arange(6).reshape(2, 3).T, 4)
    np.testing.assert_allclose(normal.cdf(x), stats.norm.cdf(x.astype(float).filled(np.nan)))
    assert type(normal.quantile(0.5)) is float
    assert normal.log_density(np.empty((0, 2))).shape == (0, 2)
    assert normal.quantile_integral(0.5) == pytest.approx(-stats.norm.pdf(0))
    assert (normal.mean, normal.sd, normal.skewness, normal.kurtosis) == pytest.approx((0, 1, 0, 3))
    with pytest.raises(wf.Error, match="between 0 and 1"):
        normal.quantile([0.5, 2])


def test_a_density_makes_the_same_family_as_the_built_in_one(gumbel):
    base = wf.Distribution.from_density(lambda x: math.exp(-x - math.exp(-x)))  # It overflows.
    assert wf.fit(gumbel, base).params == pytest.approx(wf.fit(gumbel, "gumbel").params, rel=1e-8)


def test_the_distance_between_samples_is_that_of_the_best_assignment(rng):
    a, b = rng.normal(size=12), rng.gumbel(size=12)
    costs = (a[:, None] - b) ** 2
    least = costs[optimize.linear_sum_assignment(costs)].mean()
    result = wf.compare(a, b, draws=0)
    assert wf.distance(a, b) == result.distance == pytest.approx(math.sqrt(least))
    assert result.location_squared == pytest.approx((a.mean() - b.mean()) ** 2)
    assert result.scale_squared == pytest.approx((a.std() - b.std()) ** 2)
    assert result.w1 == pytest.approx(stats.wasserstein_distance(a, b))
    assert result.p_value is None
    plan = wf.transport_plan(a, b)
    assert plan.mass @ (plan.source - plan.target) ** 2 == pytest.approx(least)


def test_a_fit_stands_for_its_distribution(gumbel):
    fit = wf.fit(gumbel, "gev")
    assert wf.distance(gumbel, fit) == pytest.approx(fit.distance)
    assert wf.cost(gumbel, fit) == pytest.approx(fit.distance**2)
    assert wf.coefficients(fit, len(gumbel)) @ np.sort(gumbel) == pytest.approx(fit.sd)


def test_the_map_between_normals_is_linear():
    to_target = wf.TransportMap("normal", stats.norm(3, 2))
    np.testing.assert_allclose(to_target([[-1, 0], [np.nan, 2]]), [[1, 3], [np.nan, 7]])
    assert pickle.loads(pickle.dumps(to_target))(1) == pytest.approx(5)
    assert wf.TransportMap([1, 2], [3, 4]).covers([0, 1.5]).tolist() == [False, True]


def test_a_barycenter_can_be_fitted(gumbel):
    middle = wf.barycenter([gumbel, 3 * gumbel], weights=[3, 1])
    assert wf.fit(middle, "gumbel").sd == pytest.approx(1.5 * wf.fit(gumbel, "gumbel").sd)
    with pytest.raises(wf.Error, match="but 0 `weights`"):
        wf.barycenter([gumbel], weights=[])


def test_the_metric_of_the_exponential():
    metric = wf.metric_tensor("exponential")
    assert metric.names == ["loc", "scale"]
    np.testing.assert_allclose(metric.matrix, [[1, 1], [1, 2]], rtol=1e-7)


@pytest.mark.parametrize(
    "make",
    [
        lambda: wf.distribution("gev", xi=0.1, loc=2),
        lambda: wf.Sample([3, 1, 2], weights=[1, 2, 5]),
        lambda: wf.Distribution.from_quantile(square),
        lambda: wf.Distribution.from_density(square, 0, 1),
        lambda: wf.Family("reference", [0, 1, 4]).distribution(scale=2),
        lambda: wf.geodesic("normal", [1, 2, 4], 0.3),
        lambda: wf.as_sample("logistic", cells=100),
    ],
)
def test_distributions_pickle(make):
    original = make()
    other = pickle.loads(pickle.dumps(original))
    assert repr(other) == repr(original)
    np.testing.assert_array_equal(other.quantile([0.1, 0.6]), original.quantile([0.1, 0.6]))
