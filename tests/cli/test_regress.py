"""The command regress."""

import datetime
import random
import statistics

import pytest
from pytest import approx

YEARS = list(range(1961, 2001))


@pytest.fixture
def levels():
    rng = random.Random(3)
    return [round(rng.gauss(0.5 * (year - 1900), 4), 2) for year in YEARS]


@pytest.fixture
def sea(wasserfit, levels):
    table = wasserfit.table("sea.csv", year=YEARS, site=["a", "=b"] * 20, level=levels)
    return "regress", table, "--column", "level", "--family", "normal"


def test_a_trend_in_every_format(wasserfit, sea, levels):
    slope, intercept = statistics.linear_regression(YEARS, levels)
    asked = *sea, "--loc", "year", "--given", "year=2000,year=2100"
    found = wasserfit.json(*asked)
    assert found["coefficients"]["loc:year"]["estimate"] == approx(slope)
    assert found["quantiles"][0]["estimate"] == approx(intercept + 2000 * slope)
    assert [each["given"] for each in found["predictions"]] == [{"year": 2000}, {"year": 2100}]
    rows = wasserfit.csv(*asked)
    assert float(rows[-1]["estimate"]) == approx(intercept + 2100 * slope)
    text, notes = wasserfit(*asked)
    assert "given year = 2100" in text
    assert "year = 2100 lies far outside" in notes


def test_a_column_of_labels(wasserfit, sea, levels):
    found = wasserfit.json(*sea, "--loc", "site", "--log", "--given", "site=a")
    first, second = (statistics.geometric_mean(levels[i::2]) for i in (0, 1))
    assert found["ratios"]["site=a"]["estimate"] == approx(first / second)
    assert found["quantiles"][0]["estimate"] == approx(first)


def test_the_blocks_of_a_dated_series_bring_their_year(wasserfit, levels):
    days = [datetime.date(year, month, 1) for year in YEARS for month in range(1, 13)]
    values = [levels[day.year - 1961] - abs(day.month - 6) for day in days]
    table = wasserfit.table("t.csv", date=days, level=values)
    asked = "--family", "normal", "--loc", "year", "--time", "date", "--block", "year"
    found = wasserfit.json("regress", table, *asked)
    slope, _ = statistics.linear_regression(YEARS, levels)
    assert found["coefficients"]["loc:year"]["estimate"] == approx(slope)


@pytest.mark.parametrize(
    ("cells", "term"), [([1, ""], "z"), ([1, 0], "log(z)"), (["a", ""], "z"), ([1, "1x"], "z")]
)
def test_a_bad_covariate_stops_with_its_line(wasserfit, levels, cells, term):
    table = wasserfit.table("t.csv", y=levels, z=[cells[0]] * 30 + [cells[1]] + [cells[0]] * 9)
    asked = "--column", "y", "--family", "normal", "--loc", term
    assert "line 32" in wasserfit.fails(1, "regress", table, *asked)


@pytest.mark.parametrize(
    ("status", "options", "message"),
    [
        (2, "", "needs terms in --loc or --scale"),
        (2, "--loc year --given 2000", "NAME=VALUE"),
        (2, "--loc year --given year=late", "--given"),
        (2, "--loc year --time year", "needs --block"),
        (1, "--loc year --quantile 0.9", "with --given"),
        (1, "--loc year,site --given year=2000", "needs a value of site"),
        (1, "--loc site --given site=c", "the data have only =b, a"),
        (1, "--loc year,year", "collinear"),
        (1, "--loc depth", "depth"),
    ],
)
def test_a_bad_request_names_its_cause(wasserfit, sea, status, options, message):
    assert message in wasserfit.fails(status, *sea, *options.split())
