"""Censored, binned and truncated records. An exponential's likelihood gives the right values."""

import json
import math

import pytest

HOURS = [120, 340, 450, 610, 800, 950, 1300, 1700, 2100, 2500, 2500, 3100]
FAILED = [1, 1, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0]
ROWS = list(zip(HOURS, FAILED, strict=True))
MEAN_LIFE = sum(HOURS) / sum(FAILED)
EXPONENTIAL = "--family", "exponential1", "--method", "mle"

FORMS = {
    "--failed f": {"t": HOURS, "f": FAILED},
    "--censored f": {"t": HOURS, "f": ["no" if f else "Yes" for f in FAILED]},
    "--lower t --upper u": {"t": HOURS, "u": [t if f else "" for t, f in ROWS]},
    "--column t": {"t": [t if f else f"{t}+" for t, f in ROWS]},
    "--column t --failed f": {"t": [t if f else f">{t}" for t, f in ROWS], "f": FAILED},
}


def scale_of(fit):
    return fit["params"]["scale"]["estimate"]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_life_test(wasserfit, form):
    fit = wasserfit.json(
        "fit", wasserfit.table("t.csv", **FORMS[form]), *form.split(), *EXPONENTIAL
    )
    assert (fit["n"], fit["censored"]) == (12, 6)
    assert scale_of(fit) == pytest.approx(MEAN_LIFE)
    assert fit["loglik"] == pytest.approx(-6 * math.log(MEAN_LIFE) - 6)


def test_text_and_csv_say_how_it_was_fitted(wasserfit):
    table = wasserfit.table("t.csv", t=HOURS, f=FAILED), "--failed", "f"
    text, _ = wasserfit("fit", *table, "--family", "weibull2", "--quantile", "0.1")
    assert "by efficient: 12 values (6 censored)" in text
    text, _ = wasserfit("fit", *table, *EXPONENTIAL)
    assert f"AIC {12 * math.log(MEAN_LIFE) + 14:.2f}" in text
    assert "profile likelihood" in text
    (row,) = wasserfit.csv("fit", *table, *EXPONENTIAL)
    assert row["censored"] == "6"
    assert float(row["aic"]) == pytest.approx(2 - 2 * float(row["loglik"]))
    assert "--method" in wasserfit.fails(1, "fit", *table, "--family=gev", "--method=wasserstein")


@pytest.mark.parametrize(
    "command",
    ["fit --family weibull2", "fit --family weibull2 --by g", "rank --families weibull2"],
)
def test_a_life_study_has_return_periods_only_if_asked(wasserfit, command):
    table = wasserfit.table("t.csv", g="a" * 12, t=HOURS, f=FAILED), "--failed", "f"
    job = *command.split(), *table, "--quantile", "0.1", "--at", "500", "--draws", "99"
    text, _ = wasserfit(*job)
    for words in "c (β)", "scale (η)", "quantile 0.1 (B10 life)", "P(above 500)":
        assert words in text
    assert "return period" not in text
    assert "return period of 500" in wasserfit(*job, "--per-year", "1")[0]


def test_probabilities_logarithms_and_saved_fits(wasserfit):
    table = wasserfit.table("t.csv", t=HOURS, f=FAILED), "--failed", "f", "--at", "1000"
    fit = wasserfit.json("fit", *table, *EXPONENTIAL)
    failing = 1 - math.exp(-1000 / MEAN_LIFE)
    assert fit["probabilities"][0]["estimate"] == pytest.approx(failing)
    (wasserfit.folder / "fit.json").write_text(json.dumps(fit))
    output, _ = wasserfit("map", "-", "--from", "fit.json", "--to", "uniform", stdin="t\n1000\n")
    assert float(output.split(",")[-1]) == pytest.approx(failing)

    weibull = wasserfit.json("fit", *table, "--family", "weibull2", "--method", "mle")
    of_logs = wasserfit.json("fit", *table, "--family", "gumbel_min", "--log", "--method", "mle")
    assert of_logs["loglik"] == pytest.approx(weibull["loglik"])
    assert scale_of(of_logs) == pytest.approx(1 / weibull["params"]["c"]["estimate"])


def test_a_historical_period(wasserfit, cases):
    record = cases / "usgs_historic.rdb", "--column", "peak_va", "--also-below", "29700,107"
    fit = wasserfit.json("fit", *record, "--family=lp3", "--method=mle", "--return-period=100")
    assert fit["quantiles"][0]["estimate"] == pytest.approx(32731, abs=1)


def test_an_unread_sign_of_an_incomplete_record_gets_a_note(wasserfit, cases):
    lives = "fit", wasserfit.table("a.csv", t=HOURS, Failed=FAILED, shift=FAILED), "--column=t"
    assert wasserfit(*lives, *EXPONENTIAL)[1].count("were not read; if they mark censored") == 1
    for use in "--failed=Failed", "--by=Failed", "--where=Failed=1":
        assert "not read" not in wasserfit(*lives, *EXPONENTIAL, use)[1]
    for name, noted in ("status", True), ("isCensored", True), ("marital_status", False):
        path = wasserfit.table("b.csv", t=HOURS, **{name: ["", *map(float, FAILED[1:])]})
        notes = wasserfit("fit", path, "--column=t", "--truncated=0.001,inf", *EXPONENTIAL)[1]
        assert ("not read" in notes) == noted
    peaks = "fit", cases / "usgs_historic.rdb", "--column=peak_va", "--family=lp3", "--draws=0"
    assert "code 7" in wasserfit(*peaks)[1]
    assert "code 7" not in wasserfit(*peaks, "--also-below=29700,107")[1]


def test_a_limit_on_ties_is_raised_for_dated_rows_too(wasserfit):
    values = [1] * 8 + [2] * 20 + [3] * 12 + [4, 4, 4, 5, 5, 6, 7, 9]
    path = wasserfit.table("a.csv", year=range(1950, 1998), x=values)
    asked = "fit", path, "--column=x", "--family=lognormal2", "--draws=0"
    for dated in [], ["--time=year"]:
        assert "limit_on_ties" in wasserfit(*asked, *dated, "--censor-below=2")[1]
        assert "limit_on_ties" not in wasserfit(*asked, *dated, "--censor-below=1.5")[1]


def test_non_detects_in_cells_flags_or_a_limit(wasserfit):
    values = [0.5, 0.5, 0.5, 0.7, 0.9, 1.4, 2.2, 3.1]
    below = [1, 1, 1, 0, 0, 0, 0, 0]
    asked = "--family", "lognormal2", "--method", "mle"
    cells = wasserfit.table("a.csv", x=["<0.5"] * 3 + values[3:])
    flags = wasserfit.table("b.csv", x=values, nd=below), "--nondetect", "nd"
    limit = wasserfit.table("c.csv", x=[0, 0.1, 0.4, *values[3:]]), "--censor-below", "0.5"
    added = wasserfit.table("d.csv", x=values[3:]), "--also-below", "0.5,3"
    fit = wasserfit.json("fit", cells, *asked)
    assert fit["censored"] == 3
    for form in flags, limit, added:
        assert wasserfit.json("fit", *form, *asked)["loglik"] == pytest.approx(fit["loglik"])
    assert "--nondetect" in wasserfit("fit", "b.csv", "--censored", "nd", *asked)[1]


def test_a_censored_cell_far_down_a_long_table(wasserfit):
    table = wasserfit.table("t.csv", t=[1, 3] * 100_000 + ["40+"] + [1, 3] * 100_000)
    fit = wasserfit.json("fit", table, *EXPONENTIAL)
    assert (fit["censored"], scale_of(fit)) == (1, pytest.approx(2.0001))


def test_late_entry_and_truncation(wasserfit):
    entry = [100, "", 200, 0, 500, 0, 0, 1000, 0, 0, 0, 0]
    table = wasserfit.table("t.csv", t=HOURS, f=FAILED, e=entry), "--column=t", "--failed=f"
    fit = wasserfit.json("fit", *table, "--entry", "e", *EXPONENTIAL)
    assert scale_of(fit) == pytest.approx((sum(HOURS) - 1800) / 6)
    for limits in "100,inf", "100,":
        fit = wasserfit.json("fit", *table, "--truncated", limits, *EXPONENTIAL)
        assert scale_of(fit) == pytest.approx((sum(HOURS) - 1200) / 6)


def test_bins_with_counts(wasserfit):
    table = wasserfit.table("t.csv", a=["", 10, 20], b=[10, 20, ""], n=[50, 25, 25])
    fit = wasserfit.json("fit", table, "--lower=a", "--upper=b", "--counts=n", *EXPONENTIAL)
    assert fit["n"] == 100
    assert scale_of(fit) == pytest.approx(10 / math.log(2))


def test_groups(wasserfit):
    hours = [t * factor for t in HOURS for factor in (1, 2, 3)]
    failed = [flag for f in FAILED for flag in (f, f, 0)]
    table = wasserfit.table("t.csv", g="abc" * 12, t=hours, f=failed), "--failed=f", "--by=g"
    a, b, c = wasserfit.json("fit", *table, *EXPONENTIAL)
    assert [scale_of(a), scale_of(b)] == pytest.approx([MEAN_LIFE, 2 * MEAN_LIFE])
    assert "error" in c
    a, *_ = wasserfit.json("fit", *table, *EXPONENTIAL, "--draws", "1")
    for side in "lower", "upper":
        ratio = MEAN_LIFE / a["params"]["scale"][side]
        assert 12 * (ratio - 1 - math.log(ratio)) == pytest.approx(3.841459, rel=1e-3)
    text, _ = wasserfit("fit", *table, "--family", "weibull2")
    assert text.splitlines()[3].split()[:4] == ["a", "12", "6", "efficient"]


def test_rank_goes_by_aic_where_there_is_no_test(wasserfit):
    lower = [1, 2, 2, 3, 5, 4, 8, 6, 3, 10, 12, 7]
    table = wasserfit.table("t.csv", a=lower, b=[1.7 * x for x in lower]), "--lower=a", "--upper=b"
    arguments = (
        "rank",
        *table,
        "--families",
        "weibull2,lognormal2,exponential1",
        "--quantile",
        "0.1",
    )
    aic = [fit["aic"] for fit in wasserfit.json(*arguments)["fits"]]
    assert aic == sorted(aic)
    text, _ = wasserfit(*arguments)
    assert f"{aic[0]:.2f}" in text.split("AIC")[-2] + text.split("AIC")[-1]
    assert "corrected" not in text


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        ("1,2\n5,3\n4,6\n", "--lower a --upper b", "above the upper"),
        ("1,1\n2,maybe\n3,0\n", "--column a --failed b", "'maybe'"),
        ("1,1\n2,2\n3,0\n", "--column a --censored b", "'2'"),
        ("1,1\n2+,1\n3,0\n", "--column a --failed b", "contradicts its flag"),
        ("1,0\n<2,1\n3,0\n", "--column a --censored b", "contradicts its flag"),
        ("3,1\n2,5\n4,0\n", "--column a --entry b", "entry"),
        ("3,1\n9,5\n4,0\n", "--column a --truncated 0,5", "--truncated"),
        ("3,1\n<9,5\n4,0\n", "--column a --stream", "censored"),
    ],
)
def test_a_bad_row_stops_with_its_line(wasserfit, rows, options, expected):
    arguments = "fit", "-", "--family", "weibull2", *options.split()
    message = wasserfit.fails(1, *arguments, stdin="a,b\n" + rows)
    assert "line 3" in message
    assert expected in message


def test_a_summary_has_no_rows_to_censor(wasserfit, potomac):
    wasserfit("summarize", *potomac, "--output", "s")
    assert "is a summary" in wasserfit.fails(2, "fit", "s", "--family=gev", "--censor-below=1")


def test_a_comma_in_at_is_never_misread_in_silence(wasserfit, potomac):
    def warned(text):
        arguments = "fit", *potomac, "--family", "gumbel", "--draws", "0", "--at", text
        return "read as a list" in wasserfit(*arguments)[1]

    assert all(map(warned, ["480,500", "1,250,500", "2,5"]))
    assert not any(map(warned, ["480500", "2.5,3.5", "480, 500"]))
