"""Dated records: --time, blocks, peaks, and the command extremes."""

import datetime
import itertools
import random

import pytest


@pytest.fixture
def daily():
    """Thirty whole years, with half a year before them."""
    rng = random.Random(1)
    first, end = datetime.date(1989, 7, 1), datetime.date(2020, 1, 1)
    days = [first + datetime.timedelta(i) for i in range((end - first).days)]
    return {day: round(rng.expovariate(0.2), 2) for day in days}


def write(wasserfit, series, form="%Y-%m-%d"):
    dates = [day.strftime(form) for day in series]
    return wasserfit.table("d.csv", date=dates, rain=series.values()), "--time", "date"


def annual_maxima(series):
    years = range(1990, 2020)
    return [max(x for day, x in series.items() if day.year == year) for year in years]


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%Y%m%d", "%d %b %Y 09:00"])
def test_annual_maxima_in_any_form_and_order(wasserfit, daily, form):
    shuffled = dict(random.Random(2).sample(sorted(daily.items()), len(daily)))
    rows = wasserfit.csv("extremes", *write(wasserfit, shuffled, form), "--block", "year")
    assert [float(row["rain"]) for row in rows] == annual_maxima(daily)
    assert [row["year"] for row in rows] == [str(year) for year in range(1990, 2020)]
    for row in rows:
        assert daily[datetime.date.fromisoformat(row["time"][:10])] == float(row["rain"])


def test_a_fit_of_blocks_is_that_of_their_extremes(wasserfit, daily):
    asked = "--family", "gev", "--return-period", "100", "--draws", "199"
    fit = wasserfit.json("fit", *write(wasserfit, daily), "--block", "year", *asked)
    plain = wasserfit.json("fit", wasserfit.table("m.csv", x=annual_maxima(daily)), *asked)
    assert fit["quantiles"] == plain["quantiles"]
    assert fit["per_year"] == 1
    assert fit["extremes"]["left_out"] == [{"block": "1989", "coverage": 184 / 365}]
    text, errors = wasserfit("rank", *write(wasserfit, daily), "--block", "year", *asked[2:])
    assert "annual maxima of rain: 30 values" in text
    assert "upper 100-year level" in text
    assert "1989 (50%)" in errors


def test_the_seven_day_low_flow(wasserfit, daily):
    days, flows = list(daily), list(daily.values())
    lows = {}
    for i in range(6, len(days)):
        year = days[i].year + (days[i].month >= 4)
        lows[year] = min(lows.get(year, 1e9), sum(flows[i - 6 : i + 1]) / 7)
    taking = "--block", "year", "--year-start", "april", "--window", "7", "--tail", "lower"
    taken = wasserfit.json("extremes", *write(wasserfit, daily), *taking)
    whole = {year: lows[year] for year in range(1991, 2020)}
    assert {row["year"]: row["value"] for row in taken["extremes"]} == pytest.approx(whole)
    fit = wasserfit.json(
        "fit", *write(wasserfit, daily), *taking, "--family", "lognormal2", "--return-period", "10"
    )
    assert fit["quantiles"][0]["probability"] == pytest.approx(0.1)


def test_peaks_carry_their_rate_and_threshold(wasserfit, daily):
    flows = [0, *daily.values()]
    events = sum(x > 20 >= before for before, x in itertools.pairwise(flows))
    asked = "--threshold", "20", "--family", "gpd", "--return-period", "0.5,100", "--draws", "199"
    fit = wasserfit.json("fit", *write(wasserfit, daily), *asked)
    rate = events / (len(daily) / 365.2425)
    assert (fit["n"], fit["params"]["loc"]["estimate"]) == (events, 20)
    assert fit["per_year"] == pytest.approx(rate)
    assert fit["quantiles"][1]["probability"] == pytest.approx(1 - 1 / (100 * rate))


@pytest.mark.parametrize("duration", [("--time", "date"), ("--per-year", "5")])
def test_a_list_of_peaks(wasserfit, cases, duration):
    asked = "--threshold", "30", "--family", "gpd", "--method", "mle", "--return-period", "100"
    fit = wasserfit.json("fit", cases / "pot_return_rate.csv", *duration, *asked)
    # SciPy's figure for all 150 peaks, of which two are 30.0.
    assert fit["quantiles"][0]["estimate"] == pytest.approx(97.17, abs=0.1)


def test_groups_have_their_own_blocks_and_rates(wasserfit, daily):
    late = [day for day in daily if day.year >= 2005]
    rows = [("a", day, x) for day, x in daily.items()] + [
        ("b", day, 2 * daily[day]) for day in late
    ]
    site, date, rain = zip(*sorted([*rows, ("c", late[0], 1)], key=lambda row: row[1]), strict=True)
    table = wasserfit.table("g.csv", site=site, date=date, rain=rain), "--time", "date"
    maxima = wasserfit.csv("extremes", *table, "--by", "site", "--block", "year")
    of_b = [float(row["rain"]) for row in maxima if row["group"] == "b"]
    assert of_b == [2 * x for x in annual_maxima(daily)[15:]]
    asked = "--threshold", "25", "--family", "gpd", "--return-period", "100"
    a, b, c = wasserfit.json("fit", *table, "--by", "site", *asked)
    alone = wasserfit.json("fit", *table, "--where", "site=b", *asked, "--draws", "0")
    assert (b["quantiles"], b["per_year"]) == (alone["quantiles"], alone["per_year"])
    assert a["per_year"] < b["per_year"]
    assert "the largest is 1" in c["error"]
    assert "upper 100-year level" in wasserfit("fit", *table, "--by", "site", *asked)[0]


def test_time_checks_what_the_fit_assumes(wasserfit, peaks, daily):
    def codes(values):
        table = wasserfit.table("t.csv", year=range(1895, 1895 + len(values)), x=values)
        fit = wasserfit.json("fit", table, "--time", "year", "--family", "gev", "--draws", "0")
        return {warning["code"] for warning in fit["warnings"]} & {"trend", "dependence"}

    assert codes(peaks) == set()
    assert codes([x + 1000 * i for i, x in enumerate(peaks)]) == {"trend"}
    assert codes([x + y for x, y in itertools.pairwise(peaks)]) == {"dependence"}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("01/02/2020,1\n01/03/2020,2\n", "--time-format"),
        ("2020-01-01,1\n2020-02-30,2\n2020-03-01,2\n", "line 3"),
        ("2020-01-01,1\n,2\n2020-03-01,2\n", "line 3"),
        ("2020-01-01,1\n2020-01-02,<2\n2020-03-01,2\n", "line 3: --time needs exact values"),
        ("2020-01-02,1\n2020-01-01,2\n2020-01-02,3\n", "2020-01-02 is repeated"),
        ("2020-01-01,1\n2020-01-02,2\n", "--min-coverage"),
    ],
)
def test_bad_series(wasserfit, rows, expected):
    arguments = "extremes", "-", "--time", "date", "--block", "year"
    assert expected in wasserfit.fails(1, *arguments, stdin="date,x\n" + rows)


def test_a_time_format_settles_the_doubt(wasserfit):
    arguments = "extremes", "-", "--time", "t", "--block", "month", "--time-format", "%d/%m/%y"
    rows = wasserfit.csv(*arguments, stdin="t,=x\n01/02/20,1\n01/03/20,2\n")
    assert [(row["time"], row["'=x"]) for row in rows] == [("2020-02-01", "1"), ("2020-03-01", "2")]
