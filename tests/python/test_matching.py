"""What goes with the values meets the right ones, or is refused."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr

import wasserfit as wf

pytestmark = pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")


@pytest.fixture
def lives(rng):
    """Square, so that only the names tell units from sites."""
    return xr.DataArray(rng.weibull(2, (12, 12)), dims=["unit", "site"])


@pytest.fixture
def table(rng):
    year = np.arange(1961, 2001)
    columns = {"year": year, "x": rng.gamma(3, size=40), "n": 1 + year % 3, "flag": year % 4 == 0}
    return pd.DataFrame(columns)


@pytest.mark.parametrize("along", [{"axis": 0}, {"dim": "unit"}])
def test_flags_follow_the_names_of_dimensions(lives, along):
    hours, running = lives.clip(max=1), lives > 1
    batch = wf.fit_many(hours, "exponential1", censored=running.T, method="mle", **along)
    expected = hours.sum("unit") / (~running).sum("unit")
    np.testing.assert_allclose(batch.params["scale"], expected, rtol=1e-6)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_flags_follow_the_names_of_columns(frame):
    hours = frame({"a": [1, 2, 4, 8, 9], "b": [1, 3, 5, 7, 9]})
    running = frame({"b": [0, 0, 0, 0, 0], "a": [0, 0, 0, 1, 1]})
    batch = wf.fit_many(hours, "exponential1", axis=0, censored=running, method="mle")
    assert batch.params["scale"] == pytest.approx([24 / 3, 25 / 5])


def test_a_gradients_targets_and_weights_follow_the_names_of_dimensions(lives):
    shifted = (lives + lives.site).rename(unit="other")
    gradient = wf.cost_gradient(lives, shifted.T, axis=0)
    np.testing.assert_allclose(gradient, np.tile(-2 * np.arange(12) / 12, (12, 1)), atol=1e-12)
    np.testing.assert_allclose(wf.cost_gradient(lives, lives.T), 0, atol=1e-12)
    expected = 2 * lives * lives / lives.sum("site")
    np.testing.assert_allclose(wf.cost_gradient(lives, [0], weights=lives.T), expected)


def test_weights_in_another_order_stay_by_position_with_a_warning(lives):
    frame = pd.DataFrame(lives.to_numpy())
    for values, weights in (lives, lives.T), (frame, frame.iloc[:, ::-1]):
        with pytest.warns(UserWarning, match="in another order"):
            batch = wf.fit_many(values, "normal", axis=0, weights=weights)
        np.testing.assert_allclose(batch.mean, np.average(values, 0, weights.to_numpy()))


@pytest.mark.parametrize(
    "call",
    [
        lambda x, t: wf.fit(x, "weibull2", failed=t["flag"]),
        lambda x, t: wf.Sample.from_bounds(x, t["x"] + 1),
        lambda x, t: wf.Sample(x, entry=t["x"] / 2),
        lambda x, t: wf.fit_many([x], "weibull2", censored=[t["flag"]]),
        lambda x, t: wf.fit_many(x, "weibull2", groups=[1] * 40, censored=t["flag"]),
        lambda x, t: wf.fit_many(x.to_frame(), "weibull2", axis=0, censored=t[["flag"]]),
        lambda x, t: wf.regress(x, "normal", loc="year", data=t),
        lambda x, t: wf.regress(x.to_xarray(), "normal", loc=t["year"].to_xarray()),
        lambda x, t: wf.extremes(x, t["year"], block="year"),
        lambda x, t: wf.compare(x, by=t["flag"]),
        lambda x, t: wf.map_groups(x, "normal", "normal", by=t["flag"]),
        lambda x, t: wf.map_groups(t["x"], t["x"], x, by=t["flag"]),
    ],
)
def test_an_index_that_differs_is_refused(table, call):
    with pytest.raises(wf.Error, match="index differs"):
        call(table["x"].sort_values(), table)


def mean_of_summary(values, counts):
    summary = wf.Summary()
    summary.update(values, counts=counts)
    return wf.fit(summary, "normal").mean


@pytest.mark.parametrize(
    "mean",
    [
        lambda x, n: wf.Sample(x, counts=n).mean,
        lambda x, n: wf.fit(x, "normal", weights=n).mean,
        lambda x, n: wf.fit_many(x, "normal", groups=n).mean,
        mean_of_summary,
    ],
)
def test_counts_weights_and_groups_stay_by_position_with_a_warning(table, mean):
    x = table["x"].sort_values()
    with pytest.warns(UserWarning, match="index differs") as caught:
        result = mean(x, table["n"])
    assert [each.filename for each in caught if "index" in str(each.message)] == [__file__]
    np.testing.assert_array_equal(result, mean(x.to_numpy(), table["n"]))


def test_covariates_are_joined_to_extremes_on_the_year(table):
    backwards = table[::-1]
    maxima = wf.extremes(backwards["x"][3:], backwards["year"][3:], block="year")
    kept = table[:-3]
    slopes = np.linalg.lstsq(kept[["year", "n"]].assign(one=1), kept["x"], rcond=None)[0]
    by_year = backwards.set_index("year")
    for options in [
        {"loc": ["year", "n"], "data": backwards},
        {"loc": ["year", "n"], "data": by_year},
        {"loc": backwards[["year", "n"]]},
        {"loc": ["year", "n"], "data": backwards.rename(columns={"year": "Year"})},
        {"loc": pl.DataFrame({name: backwards[name].to_numpy() for name in ("year", "n")})},
        {"loc": ["year", "n"], "data": xr.Dataset(by_year)},
        {"loc": {"year": by_year.index.to_series(), "n": by_year["n"]}},
    ]:
        found = wf.regress(maxima, "normal", **options).coefficients
        assert [found["loc:year"], found["loc:n"]] == pytest.approx(slopes[:2], rel=1e-5)
    for options, message in [
        ({"loc": "n", "data": kept[["n"]]}, "named 'year'"),
        ({"loc": "n", "data": table[1:]}, "0 rows for 1961"),
        ({"loc": "n", "data": pd.concat([table, table[:1]])}, "2 rows for 1961"),
        ({"loc": {"n": kept["n"].to_numpy()}}, "order of time"),
        ({"loc": "year", "censored": kept["flag"].to_numpy()}, "order of time"),
    ]:
        with pytest.raises(wf.Error, match=message):
            wf.regress(maxima, "normal", **options)


def test_a_covariate_of_other_years_or_rows_is_refused(table):
    maxima = wf.extremes(table["x"], table["year"], block="year")
    dates = pd.date_range("1962", periods=40, freq="YS", name="Year")
    for index in range(1962, 2002), dates, dates.date, dates.year.astype(str).rename(None):
        with pytest.raises(wf.Error, match="other years"):
            wf.regress(maxima, "normal", loc={"n": table["n"].set_axis(index)})
    falling = table[::-1].reset_index(drop=True)
    for options in {"loc": dict(falling[["year", "n"]])}, {"loc": falling[["n"]], "data": falling}:
        with pytest.raises(wf.Error, match="another order"):
            wf.regress(maxima, "normal", **options)
    coordinate = table.set_index("year").to_xarray().year
    assert wf.regress(maxima, "normal", loc={"year": coordinate, "n": table["n"]}).n == 40
    centred = wf.regress(maxima, "normal", loc={"year": table["year"] - 1980})
    slope = np.polyfit(table["year"], table["x"], 1)[0]
    assert centred.coefficients["loc:year"] == pytest.approx(slope, rel=1e-5)
    backwards = table.assign(x=table["x"].mask(table["year"] == 1970))[::-1]
    dated = wf.extremes(backwards["x"], backwards["year"])
    with pytest.raises(wf.Error, match="order of time"):
        wf.regress(dated, "normal", loc=backwards.dropna()["n"])


def test_monthly_extremes_take_a_table_of_their_own_rows(rng):
    months = pd.date_range("1961", periods=48, freq="MS")
    rows = pd.DataFrame({"year": months.year, "wave": np.sin(months.month), "x": rng.random(48)})
    maxima = wf.extremes(rows["x"], months, block="month")
    slope = wf.regress(maxima, "normal", loc="wave", data=rows).coefficients["loc:wave"]
    assert slope == pytest.approx(np.polyfit(rows["wave"], rows["x"], 1)[0], rel=1e-5)


def test_a_batch_takes_extremes_only_with_their_tail_and_rate(table):
    lows = wf.extremes(table["x"], table["year"], block="year", tail="lower")
    for values, options in (lows, {}), (lows, {"groups": lows.years > 1980}), ([[lows]], {}):
        with pytest.raises(wf.Error, match="dictionary"):
            wf.fit_many(values, "normal", **options)
    batch = wf.fit_many({"a": lows}, "normal", return_periods=[10])
    expected = wf.fit(table["x"], "normal").distribution.quantile(0.1)
    assert batch.return_levels[10] == pytest.approx([expected])


@pytest.mark.parametrize("draws", [None, 0])
def test_a_bad_series_of_a_dictionary_does_not_stop_the_rest(draws):
    series = {"a": [None] * 3, "b": [1, 2, 4, 9], "c": [], "d": [1, np.inf, 3], "e": [2, 4, 9]}
    batch = wf.fit_many(series, "normal", draws=draws)
    assert batch.status.tolist() == ["empty", "fitted", "empty", "failed", "fitted"]
    assert batch.missing.tolist() == [3, 0, 0, 0, 0]
    assert "index 1" in batch.error[3]
    np.testing.assert_allclose(batch.to_frame()["mean"], [np.nan, 4, np.nan, np.nan, 5])
    assert wf.fit_many({"a": []}, "normal", draws=draws).status.tolist() == ["empty"]


def test_a_dataset_needs_a_variable(lives):
    with pytest.raises(wf.Error, match=r"dataset\['hours'\]"):
        wf.fit_many(lives.to_dataset(name="hours"), "normal", dim="unit")
