"""wf.extremes, against pandas."""

import datetime
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from matplotlib.figure import Figure

import wasserfit as wf


@pytest.fixture
def daily(rng):
    """Thirty whole years, with half a year before them."""
    days = pd.date_range("1989-07-01", "2019-12-31")
    return pd.Series(rng.exponential(5, len(days)), days, name="rain")


@pytest.mark.parametrize(
    "form",
    [
        lambda x: (x,),
        lambda x: (x.sample(frac=1, random_state=1),),
        lambda x: (x.tz_localize("Pacific/Auckland"),),
        lambda x: (x, list(x.index.tz_localize("Pacific/Auckland").to_pydatetime())),
        lambda x: (x, pl.Series(x.index.to_numpy()).dt.replace_time_zone("Pacific/Auckland")),
        lambda x: (x, x.index.strftime("%Y%m%d").astype(int)),
        lambda x: (x, x.index.strftime("%Y%m%d").astype(float)),
        lambda x: (x.to_period("D"),),
        lambda x: (xr.DataArray(x.rename_axis("time")).chunk(999),),
        lambda x: (x.to_numpy(), x.index.to_numpy().astype("M8[D]")),
        lambda x: (x.tolist(), x.index.date.tolist()),
        lambda x: (x, x.index.strftime("%d/%m/%Y")),
        lambda x: (pl.Series(x.to_numpy()), pl.Series(x.index.to_numpy()).dt.date()),
    ],
)
def test_annual_maxima_of_any_dated_series(daily, form):
    taken = wf.extremes(*form(daily), block="year")
    by_year = daily["1990":].groupby(lambda day: day.year)
    frame = taken.to_frame().set_index("year")
    assert frame["value"].to_dict() == by_year.max().to_dict()
    assert frame["time"].to_dict() == by_year.idxmax().to_dict()
    assert taken.left_out == {"1989": 184 / 365}


@pytest.mark.parametrize("form", [pd.Index, list, lambda x: pl.Series(list(x.to_pydatetime()))])
def test_hours_across_summer_time_are_not_repeated(rng, form):
    hours = pd.date_range("2001", "2004", freq="h", tz="Europe/Berlin", inclusive="left")
    series = pd.Series(rng.normal(size=len(hours)), hours)
    taken = wf.extremes(series, form(hours), block="year")
    assert taken.values.tolist() == series.groupby(hours.year).max().tolist()
    assert taken.coverage.tolist() == [1, 1, 1]


def test_days_keep_their_dates_where_summer_time_skips_midnight():
    hours = pd.date_range("2015", "2019", freq="h", tz="America/Santiago", inclusive="left")
    days = pd.Series(0.0, hours).resample("D").max()
    days[days.index.day_of_year == 1] = [1, 2, 3, 4]
    assert wf.extremes(days, block="year").values.tolist() == [1, 2, 3, 4]


def test_years_serve_as_times_and_a_trend_is_raised(rng):
    years = pd.Index(np.arange(1950, 2010), name="year")
    taken = wf.extremes(pd.Series(rng.gumbel(size=60) + years / 10, years), block="year")
    assert taken.years.tolist() == years.tolist()
    with pytest.warns(wf.FitWarning, match="trend"):
        wf.fit(taken, "normal", support="real")
    batch = wf.fit_many({"a": taken, "b": rng.gumbel(size=9)}, "normal", warn=False)
    assert batch.to_frame().set_index("group")["trend"].to_dict() == {"a": True, "b": False}


def test_the_seven_day_low_flow(daily):
    lows = wf.extremes(daily, block="year", year_start="apr", window=7, tail="lower")
    expected = daily.rolling(7).mean()["1990-04":"2019-03"].resample("YS-APR").min()
    np.testing.assert_allclose(lows, expected)
    fit = wf.fit(lows, "weibull2")
    result = fit.infer(return_periods=[10], draws=0)
    assert result.return_levels[10].estimate == pytest.approx(fit.distribution.quantile(0.1))
    assert "lower 10-year level" in repr(result)
    ranking = wf.rank(lows, ["weibull2"], return_periods=[10], draws=99)
    assert "lower 10-year level" in repr(ranking)
    levels = fit.diagnostics(draws=0).return_levels
    assert levels.chance_meaning == "annual non-exceedance probability"
    assert levels.observed[-1] == lows.values.min()
    with pytest.raises(wf.Error, match="`tail` 'lower'"):
        fit.infer(tail="upper")


@pytest.mark.parametrize("separation", ["1d", datetime.timedelta(1), np.timedelta64(24, "h")])
def test_peaks_keep_their_threshold_and_rate(daily, separation, tmp_path):
    daily = daily["1990":]
    peaks = wf.extremes(daily, threshold=20, separation=separation)
    over = daily > 20
    assert peaks.values.tolist() == daily[over].groupby((~over).cumsum()).max().tolist()
    assert peaks.per_year == pytest.approx(len(peaks) / 30, rel=1e-3)
    fit = pickle.loads(pickle.dumps(wf.fit(pickle.loads(pickle.dumps(peaks)), "gpd")))
    assert fit.params["loc"] == fit.threshold == 20
    fit.infer(return_periods=[100], draws=99).save(tmp_path / "fit.json")
    xi, scale = fit.params["xi"], fit.params["scale"]
    level = 20 + scale * ((100 * peaks.per_year) ** xi - 1) / xi
    assert wf.load(tmp_path / "fit.json").return_levels[100].estimate == pytest.approx(level)


def test_the_shape_and_the_level_against_the_threshold(daily):
    peaks = wf.extremes(daily, threshold=20)
    figure = Figure()
    shape, level = peaks.plot_thresholds(figure.subplots(2), return_period=50).axes
    scan = peaks.thresholds(return_period=50).to_frame().set_index("threshold")
    assert scan["peaks"][20.0] == len(peaks)
    assert scan["xi_lower"][20.0] < 0 < scan["xi_upper"][20.0]
    np.testing.assert_array_equal(shape.lines[0].get_ydata(), scan["xi_corrected"])
    assert (level.get_title(), level.get_ylabel()) == ("50-year level", "rain")


def test_a_result_tells_which_blocks_were_left_out(daily):
    maxima = wf.extremes(daily, block="year")
    assert "1989" in repr(maxima)
    assert "1989" in wf.fit(maxima, "gumbel").infer(draws=0).notes[0]


def test_bad_requests_are_named(daily):
    yearly = {"block": "year"}
    for arguments, options, message in [
        ((daily.reset_index(drop=True),), yearly, "need their `times`"),
        ((daily, daily.index[1:]), yearly, "values but 11140 `times`"),
        ((pd.concat([daily, daily[5:6]]),), yearly, "1989-07-06"),
        (([1, 2], ["01/02/2001", "02/01/2001"]), yearly, "time_format"),
        (([1, 2], np.array(["2001", "NaT"], "M8[D]")), yearly, "missing"),
        ((daily,), {"threshold": 20, "separation": 3}, "with its unit"),
        ((daily,), {"block": "week"}, "year or month"),
    ]:
        with pytest.raises(wf.Error, match=message):
            wf.extremes(*arguments, **options)


def test_day_numbers_do_not_pass_for_years_in_silence(rng):
    series = pd.Series(rng.exponential(size=50)).rename_axis("day")
    assert "read as years" in wf.extremes(series, block="year").notes[0]
    assert "day first" in wf.extremes([1, 2], ["01/02/2001", "13/02/2001"]).notes[0]
    time = "time", np.arange(1950, 2000), {"units": "days since 2000-01-01"}
    with pytest.raises(wf.Error, match="days since 2000"):
        wf.extremes(xr.DataArray(series.to_numpy(), {"time": time}, ["time"]), block="year")


def test_without_a_block_every_value_is_taken_and_checked(rng):
    years = np.arange(1950, 2010)
    values = rng.normal(size=60) + years / 10
    taken = wf.extremes(values[::-1], years[::-1])
    assert (taken.values.tolist(), taken.per_year) == (values.tolist(), 1)
    assert repr(taken).startswith("dated values: 60")
    with pytest.warns(wf.FitWarning, match="trend"):
        fit = wf.fit(taken, "normal")
    assert fit.mean == pytest.approx(values.mean())
    fit = wf.fit(wf.extremes(rng.normal(size=60), 1950 + np.arange(60) / 2), "normal")
    level = fit.infer(return_periods=[10], per_year=2, draws=0).return_levels[10]
    assert level.estimate == pytest.approx(fit.distribution.quantile(0.95))
