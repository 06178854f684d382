"""fit_many."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import wasserfit as wf

pytestmark = pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")


def assert_equals_single_fits(batch, series, family, **options):
    for i, values in enumerate(series):
        fit = wf.fit(values, family, **options)
        for name, value in fit.params.items():
            assert batch.params[name].flat[i] == pytest.approx(value, abs=1e-6 * fit.sd)
        assert batch.distance.flat[i] == pytest.approx(fit.distance, abs=1e-6 * fit.sd)
        assert (batch.n.flat[i], batch.missing.flat[i]) == (fit.n, fit.missing)
        codes = {code for code, flags in batch.warnings.items() if flags.flat[i]}
        assert codes == {warning.code for warning in fit.warnings}


@pytest.mark.parametrize("axis", [0, 1, -1])
@pytest.mark.parametrize("order", "CF")
def test_any_axis_of_a_grid_with_gaps(rng, axis, order):
    grid = np.asarray(np.moveaxis(rng.gumbel(size=(3, 4, 40)), -1, axis), order=order)
    grid = np.ma.masked_where(rng.uniform(size=grid.shape) < 0.05, grid)
    batch = wf.fit_many(grid, "gev", axis=axis)
    assert batch.params["xi"].shape == (3, 4)
    assert_equals_single_fits(batch, np.moveaxis(grid, axis, -1).reshape(12, 40), "gev")


def test_rows_of_different_lengths_and_masked_rows(rng):
    for lengths in (10, 25, 7), (9, 9):
        rows = [np.ma.masked_greater(rng.normal(size=n), 0.8) for n in lengths]
        assert_equals_single_fits(wf.fit_many(rows, "normal"), rows, "normal")


def test_one_series_gives_arrays_of_no_dimension(gumbel):
    batch = wf.fit_many(gumbel, "gumbel", trim=(0, 0.1), log=True)
    assert batch.sd.shape == ()
    assert_equals_single_fits(batch, [gumbel], "gumbel", trim=(0, 0.1), log=True)


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical, pl.Series])
def test_groups_come_out_in_order(rng, container):
    labels, values = rng.choice(["08", "8", "a"], 90), rng.normal(size=90)
    batch = wf.fit_many(values, "normal", groups=container(labels.tolist()))
    assert batch.groups.tolist() == ["08", "8", "a"]
    assert_equals_single_fits(batch, [values[labels == label] for label in batch.groups], "normal")


@pytest.mark.parametrize(
    "labels",
    [
        np.array([1, np.nan, 1]),
        ["a", np.nan, "a"],
        ["a", None, "a"],
        pd.Series(["a", None, "a"], dtype="string"),
        np.ma.masked_equal([1, 0, 1], 0),
        np.array(["2020", "NaT", "2020"], "M8[Y]"),
    ],
)
def test_a_missing_label_is_refused(labels):
    with pytest.raises(wf.Error, match="label at index 1"):
        wf.fit_many([1, 2, 3], "normal", groups=labels)


def test_counts_lie_like_the_values(rng):
    grid, counts = rng.normal(size=(20, 3)), rng.integers(1, 4, (20, 3))
    batch = wf.fit_many(grid, "normal", axis=0, counts=np.asfortranarray(counts))
    assert_equals_single_fits(batch, map(np.repeat, grid.T, counts.T), "normal")


def test_a_bad_series_costs_only_itself(rng):
    grid = rng.normal(size=(4, 30))
    grid[0], grid[1], grid[2, 5] = np.nan, 7, np.inf
    batch = wf.fit_many(grid, "normal")
    assert batch.status.tolist() == ["empty", "failed", "failed", "fitted"]
    assert np.isnan(batch.sd).tolist() == [True, True, True, False]
    assert "infinite" in batch.error[2]
    assert batch.error[3] == ""


def test_one_warning_for_each_code(rng):
    grid = rng.normal(size=(5, 50))
    grid[:2, 0] = 1e3
    with pytest.warns(wf.FitWarning) as caught:
        wf.fit_many(grid, "normal")
    assert [str(w.message)[:25] for w in caught if w.message.code == "outlier"] == [
        "outlier: in 2 of 5 series"
    ]


def test_intervals_equal_those_of_single_fits(rng):
    grid = rng.gumbel(size=(2, 30))
    grid[0] = np.nan
    options = {"quantiles": [0.5], "return_periods": [100], "draws": 99, "seed": 3}
    batch, single = (
        wf.fit_many(grid, "gumbel", **options),
        wf.fit(grid[1], "gumbel").infer(**options),
    )
    for many, one in [
        (batch.inference.return_levels[100], single.return_levels[100]),
        (batch.inference.quantiles[0.5], single.quantiles[0.5]),
        (batch.inference.params["scale"], single.params["scale"]),
    ]:
        for name, value in one.to_dict().items():
            np.testing.assert_allclose(getattr(many, name), [np.nan, value], rtol=1e-6)
    assert batch.return_levels[100][1] == pytest.approx(single.return_levels[100].estimate)
    frame = pd.DataFrame(pickle.loads(pickle.dumps(batch)).to_dict())
    assert frame["p_value"][1] == single.p_value
    assert frame["return_level_100_upper"][1] == pytest.approx(single.return_levels[100].upper)
    assert "1 fitted, 1 empty" in repr(batch)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"axis": 2}, "`axis`"),
        ({"counts": [1, 1, 1]}, "same shape"),
        ({"groups": [1, 2, 3]}, "one series"),
        ({"return_periods": [0]}, "return"),
        ({"robust": True}, "`draws`"),
    ],
)
def test_bad_options_stop_the_whole_batch(options, message):
    with pytest.raises(wf.Error, match=message):
        wf.fit_many(np.eye(3), "normal", **options)


def test_no_series_and_no_values():
    assert wf.fit_many(np.empty((0, 5)), "gev").sd.shape == (0,)
    assert wf.fit_many([], "gev", groups=[]).sd.shape == (0,)
    assert wf.fit_many(np.empty((2, 0)), "gev").status.tolist() == ["empty"] * 2


def test_many_series_get_the_intervals_of_single_fits():
    grid = wf.distribution("gev(xi=0.1, loc=10)").draw(120 * 30).reshape(4, 30, 30)
    asked = {"return_periods": [100], "draws": 999}
    batch = pickle.loads(pickle.dumps(wf.fit_many(grid, "gev", warn=False, **asked)))
    single = wf.fit(grid[2, 7], "gev").infer(**asked)
    for many, one in [
        (batch.inference.return_levels[100], single.return_levels[100]),
        (batch.inference.params["scale"], single.params["scale"]),
    ]:
        found = {name: array[2, 7] for name, array in vars(many).items()}
        assert found == pytest.approx(one.to_dict(), rel=0.01)
    assert batch.inference.p_value[2, 7] == pytest.approx(single.p_value, abs=0.02)


def test_many_series_give_the_probability_of_a_value():
    grid = wf.distribution("normal").draw(3 * 400).reshape(3, 400)
    columns = wf.fit_many(grid, "normal", at=0, draws=99).to_dict()
    assert columns["probability_0_corrected"] == pytest.approx(0.5, abs=0.07)
