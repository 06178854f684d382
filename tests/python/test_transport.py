"""Bias correction, drift, quantisers and the gradient."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wasserfit as wf


def test_a_map_warns_at_the_callers_line():
    with pytest.warns(wf.MapWarning, match="1 of 2 values lay outside") as caught:
        wf.TransportMap([1, 2, 3], [10, 20, 40])([2, 7])
    assert (caught[0].message.code, caught[0].filename) == ("outside_range", __file__)
    with pytest.warns(wf.MapWarning, match="infinity"):
        assert wf.TransportMap("uniform", "normal")(1) == np.inf


def test_split_ties_matches_a_histogram_and_pickles(rng):
    image, reference = rng.integers(0, 4, (20, 30)), rng.integers(0, 256, 600)
    matching = wf.TransportMap(image.ravel(), reference, split_ties=True, seed=3)
    assert_array_equal(np.sort(matching(image), axis=None), np.sort(reference))
    assert_array_equal(pickle.loads(pickle.dumps(matching))(image), matching(image))


def test_delta_is_cannons_formula(rng):
    past, seen, future = 1 + rng.gamma([[2], [3], [4]], size=(3, 100))
    ranks = future.argsort().argsort()
    source, target = np.sort(past)[ranks], np.sort(seen)[ranks]
    assert_allclose(wf.TransportMap(past, seen, delta="ratio")(future), target * future / source)
    added = wf.TransportMap(past, seen, delta="difference")(future)
    assert_allclose(added, target + future - source)
    with pytest.raises(wf.Error, match="difference"):
        wf.TransportMap(past, seen, delta="additive")


def test_map_groups_takes_series_dictionaries_and_models():
    frame = pd.DataFrame({"month": [2, 1, 1, 2], "model": [1.0, 1, 2, 2]})
    job = {"values": frame.model, "source": frame.model, "by": frame.month}
    mapped = wf.map_groups(**job, target=[5, 6, 70, 80], target_by=[1, 1, 2, 2])
    assert_array_equal(mapped, [70, 5, 6, 80])
    assert_array_equal(wf.map_groups(**job, target="uniform"), [0.25, 0.25, 0.75, 0.75])
    with pytest.warns(wf.MapWarning, match="no values for '2'"):
        assert_array_equal(wf.map_groups(**job, target={1: [5, 6]}), [np.nan, 5, 6, np.nan])
    with pytest.raises(wf.Error, match="target_by"):
        wf.map_groups(**job, target=[1, 2, 3])


def test_compare_two_groups(rng):
    old = rng.lognormal(0, 1.2, 500)
    labels = ["old"] * 500 + ["new"] * 500
    result = wf.compare(np.r_[old, 2 * old], by=labels, log=True, quantiles=[0.5])
    assert (result.groups, result.rank_p_value) == (("old", "new"), 0.001)
    assert result.verdict.rejected
    ratio = result.quantile_differences[0.5].ratio
    assert 1 < ratio.lower < ratio.estimate == pytest.approx(2)
    assert "b / a" in repr(result)
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(wf.Error, match="two groups"):
        wf.compare([1, 2, 3], by=["a", "b", "c"])


def test_quantize_equals_the_quadratic_programme(rng):
    x = np.sort(np.r_[rng.standard_t(2, 200), rng.normal(8, 0.01, 100)])
    sums, squares = np.r_[0, x.cumsum()], np.r_[0, (x * x).cumsum()]
    first, end = np.triu_indices(len(x) + 1, 1)
    costs = np.full((len(x) + 1, len(x) + 1), np.inf)
    costs[first, end] = (
        squares[end] - squares[first] - (sums[end] - sums[first]) ** 2 / (end - first)
    )
    least = costs[0]
    for levels in range(1, 200):
        assert wf.quantize(x, levels).distance ** 2 * len(x) == pytest.approx(least[-1], abs=1e-9)
        least = (least[:, None] + costs).min(axis=0)


def test_a_quantizer_encodes_any_shape(rng):
    weights = rng.normal(size=(8, 50)).astype(np.float32)
    quantizer = wf.quantize(weights.ravel(), 16)
    codes = quantizer.encode(weights)
    assert codes.dtype == np.uint8
    assert_array_equal(codes, np.abs(weights[..., None] - quantizer.levels).argmin(axis=-1))
    assert_array_equal(quantizer(weights), quantizer.levels[codes])
    assert wf.distance(weights.ravel(), quantizer) == pytest.approx(quantizer.distance)
    assert_array_equal(pickle.loads(pickle.dumps(quantizer)).encode(weights), codes)
    assert_allclose(wf.quantize([0, 4, 20], 2, counts=[3, 1, 1]).levels, [1, 20])


@pytest.mark.parametrize(
    ("target", "loss"),
    [
        ("normal", lambda x: wf.cost(x, "normal")),
        ([0, 1, 5], lambda x: wf.distance(x, [0, 1, 5]) ** 2),
        (wf.family("normal"), lambda x: wf.fit(x, "normal").distance ** 2),
    ],
)
def test_the_gradient_along_an_axis(rng, target, loss):
    batch = rng.normal(size=(10, 3))
    steps = 1e-5 * np.eye(10)
    expected = [[(loss(x + step) - loss(x - step)) / 2e-5 for x in batch.T] for step in steps]
    assert_allclose(wf.cost_gradient(batch, target, axis=0), expected, atol=1e-7)


def test_the_gradient_refuses_what_does_not_fit():
    with pytest.raises(wf.Error, match="shape"):
        wf.cost_gradient([1, 2], "normal", weights=[1, 2, 3])
    with pytest.raises(wf.Error, match="family"):
        wf.cost_gradient([1, 2], "normal", fixed={"loc": 0})
    with pytest.raises(wf.Error, match="index 1"):
        wf.cost_gradient([1, np.nan], "normal")


def test_each_series_may_have_its_own_target():
    rng = np.random.default_rng(5)
    x, y = rng.normal(size=(2, 6, 3))
    paired = np.take_along_axis(np.sort(y, axis=0), x.argsort(axis=0).argsort(axis=0), axis=0)
    np.testing.assert_allclose(wf.cost_gradient(x, y, axis=0), 2 * (x - paired) / 6)
    with pytest.raises(wf.Error, match="only along `axis`"):
        wf.cost_gradient(x, y[:, :2], axis=0)
