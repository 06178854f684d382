"""wf.regress, against least squares and SciPy's likelihoods."""

import io
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from matplotlib.figure import Figure
from scipy import optimize, stats

import wasserfit as wf

YEARS = np.arange(1961, 2021)


@pytest.fixture
def sea(rng):
    return pd.DataFrame({"year": YEARS, "level": rng.normal(0.5 * (YEARS - 1900), 4)})


@pytest.fixture
def lives(rng):
    """Two designs at three voltages, tested for up to 900 hours."""
    frame = pd.DataFrame({"kv": np.repeat([20, 30, 40], 30), "design": ["A", "B"] * 45})
    scale = 4e5 / frame["kv"] ** 2 * np.where(frame["design"] == "B", 2, 1)
    hours = scale * rng.weibull(2, 90)
    return frame.assign(hours=hours.clip(upper=900), failed=hours < 900)


def life_test(lives):
    terms = ["log(kv)", "design"]
    return wf.regress(lives["hours"], "weibull2", scale=terms, data=lives, failed=lives["failed"])


@pytest.mark.parametrize(
    "terms",
    [
        lambda x: {"loc": {"year": x["year"].tolist()}},
        lambda x: {"loc": x["year"]},
        lambda x: {"loc": x[["year"]]},
        lambda x: {"loc": "year", "data": x},
        lambda x: {"loc": ["year"], "data": pl.DataFrame(x.to_dict("list"))},
        lambda x: {"loc": "year", "data": xr.Dataset(x.set_index("year"))},
    ],
)
def test_a_normal_trend_is_least_squares(sea, terms):
    line = stats.linregress(YEARS, sea["level"])
    trend = wf.regress(sea["level"], "normal", **terms(sea))
    assert trend.coefficients["loc"] == pytest.approx(line.intercept)
    assert trend.coefficients["loc:year"] == pytest.approx(line.slope)
    assert trend.distribution({"year": 2030}).mean == pytest.approx(
        line.intercept + 2030 * line.slope
    )
    test = trend.infer().tests["loc:year"]
    assert test.statistic == pytest.approx(-60 * np.log(1 - line.rvalue**2))


def test_a_censored_life_test_reaches_the_likelihoods_maximum(lives):
    hours, failed = lives["hours"], lives["failed"]

    def cost(x):
        log_scale = x[0] + x[1] * np.log(lives["kv"]) + x[2] * (lives["design"] == "B")
        law = stats.weibull_min(x[3], scale=np.exp(log_scale))
        return -np.where(failed, law.logpdf(hours), law.logsf(hours)).sum()

    best = optimize.minimize(cost, [13, -2, 0.7, 2], method="Nelder-Mead", tol=1e-8)
    regression = life_test(lives)
    names = ["log_scale", "log_scale:log(kv)", "log_scale:design=B", "c"]
    assert [regression.coefficients[name] for name in names] == pytest.approx(best.x, rel=1e-5)
    assert (regression.loglik, regression.censored) == (pytest.approx(-best.fun), (~failed).sum())

    result = regression.infer({"kv": [15, 20], "design": "B"}, quantiles=[0.1])
    assert result.ratios["design=B"].estimate == pytest.approx(np.exp(best.x[2]), rel=1e-5)
    scales = np.exp(best.x[0] + best.x[1] * np.log([15, 20]) + best.x[2])
    frame = result.to_frame().loc["quantile_0.1"]
    assert frame["given_kv"].tolist() == [15, 20]
    expected = stats.weibull_min.ppf(0.1, best.x[3], scale=scales)
    np.testing.assert_allclose(frame["estimate"], expected, rtol=1e-5)
    assert result.quantiles == result.predictions[0].quantiles
    assert "Given kv = 20, design = B" in repr(result)


def test_categories_of_numbers_are_labels(sea):
    site = pd.Categorical([2.0, 10.0, 30.0] * 20)
    means = sea["level"].groupby(site, observed=True).mean()
    for term in {"site": site}, {"labels(site)": np.asarray(site)}:
        regression = wf.regress(sea["level"], "normal", loc=term)
        for label, mean in means.items():
            assert regression.params({"site": label})["loc"] == pytest.approx(mean)


def test_block_extremes_bring_their_years_and_their_tail(sea):
    lows = wf.extremes(sea.set_index("year")["level"], block="year", tail="lower")
    trend = wf.regress(lows, "normal", loc="year")
    level = trend.infer({"year": 2000}, return_periods=[10]).return_levels[10]
    assert level.estimate == pytest.approx(trend.distribution({"year": 2000}).quantile(0.1))
    peaks = wf.extremes(sea.set_index("year")["level"], threshold=40)
    with pytest.raises(wf.Error, match="no peaks"):
        wf.regress(peaks, "gpd", scale="year")


def test_results_are_saved_and_pickled(lives, tmp_path):
    regression, given, path = life_test(lives), {"kv": 25, "design": "A"}, tmp_path / "r.json"
    result = regression.infer(given, quantiles=[0.1], at=[100])
    for each in regression, result:
        each.save(path)
        for copy in wf.load(path), pickle.loads(pickle.dumps(wf.load(path))):
            assert type(copy) is type(each)
            assert copy.to_dict() == each.to_dict()
            assert copy.params(given) == regression.params(given)
    lives["kv"] *= 2  # The regression holds its own copy.
    again = pickle.loads(pickle.dumps(regression))
    assert again.infer(given, quantiles=[0.1], at=[100]) == result
    regression.save(path)
    with pytest.raises(wf.Error, match="holds no data"):
        wf.load(path).infer()


def test_the_pictures_show_curves_rows_and_residuals(lives):
    regression, figure = life_test(lives), Figure()
    volts, designs, residuals = regression.plot(figure.subplots(3), given={"kv": 15}).axes
    figure.savefig(io.BytesIO(), format="svg")
    lines = {line.get_label(): line.get_xydata() for line in volts.lines}
    median = regression.distribution({"kv": 15, "design": "A"}).quantile(0.5)
    assert lines["50%"][0] == pytest.approx([15, median])
    assert len(lines["at least"]) == regression.censored
    assert (volts.get_title(), volts.get_ylabel()) == ("Quantiles at design = A", "hours")
    assert [label.get_text() for label in designs.get_xticklabels()] == ["A", "B"]
    assert residuals.get_title() == "Residuals (Q-Q)"


def test_bad_requests_are_named(sea):
    level = sea["level"]
    for values, options, message in [
        (level, {}, "needs terms"),
        (level, {"loc": YEARS}, "must name each term"),
        (level, {"loc": "year"}, "as `data`"),
        (level, {"loc": {"year": YEARS[1:]}}, "60 values but 59"),
        (level, {"loc": {"year": YEARS}, "scale": {"log(year)": np.log(YEARS)}}, "untransformed"),
        (level, {"loc": {"year": [*YEARS[1:], None]}}, "missing"),
        (level, {"loc": {"site": ["a", "b"] * 29 + ["a", np.nan]}}, "missing"),
        (level, {"loc": {"day": YEARS.astype("M8[D]")}}, "holds times"),
        (wf.Sample(level), {"loc": sea["year"]}, "order of its rows"),
    ]:
        with pytest.raises(wf.Error, match=message):
            wf.regress(values, "normal", **options)
    trend = wf.regress(level, "normal", loc=sea["year"])
    for given, message in [(2050, "must map"), ({"day": 1}, "in no term"), (None, "`given`")]:
        with pytest.raises(wf.Error, match=message):
            trend.infer(given, quantiles=[0.5])
    with pytest.raises(wf.Error, match="one value of each"):
        trend.distribution({"year": [1, 2]})


@pytest.mark.parametrize(
    ("site", "labels"),
    [
        (
            pd.Categorical(["after", "before"] * 30, ["none", "before", "after"]),
            ["before", "after"],
        ),
        (pl.Series(["a", "z"] * 30, dtype=pl.Enum(["z", "a"])), ["z", "a"]),
        (pd.Categorical([10, 5] * 30), ["5", "10"]),
    ],
)
def test_the_first_category_is_the_baseline(sea, site, labels):
    regression = pickle.loads(pickle.dumps(wf.regress(sea["level"], "normal", loc={"site": site})))
    assert regression.terms[0].labels == labels
    assert regression.coefficients["loc"] == pytest.approx(sea["level"][1::2].mean())


@pytest.mark.parametrize("pair", [[True, False], [1e-5, 0.1 + 0.2], [1e22, 2]])
@pytest.mark.parametrize("form", [np.array, pd.Categorical])
def test_any_number_finds_its_label(sea, pair, form):
    regression = wf.regress(sea["level"], "normal", loc={"labels(k)": form(pair * 30)})
    for i, label in enumerate(pair):
        assert regression.params({"k": label})["loc"] == pytest.approx(sea["level"][i::2].mean())


def test_one_frame_serves_as_values_data_and_given(sea):
    line = stats.linregress(YEARS, sea["level"])
    trend = wf.regress("level", "normal", loc="year", data=sea)
    medians = [each.quantiles[0.5].estimate for each in trend.infer(sea[:2], draws=0).predictions]
    assert medians == pytest.approx(line.intercept + line.slope * YEARS[:2])
    for year in np.ma.array([2000, -9999], mask=[0, 1]), np.ma.masked, [2000, None], np.nan:
        with pytest.raises(wf.Error, match="year is missing"):
            trend.infer({"year": year})


def test_a_column_named_like_a_term_is_not_transformed_again(sea):
    logs = pd.DataFrame({"log(year)": np.log(YEARS)})
    for terms in logs, logs["log(year)"]:
        with pytest.raises(wf.Error, match="transformed again"):
            wf.regress(sea["level"], "normal", loc=terms)
