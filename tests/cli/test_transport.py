"""Bias correction with map, drift with compare, and quantize."""

import csv
import math
from statistics import NormalDist, fmean

import pytest
from pytest import approx


def last_column(output):
    return [float(row[-1] or "nan") for row in list(csv.reader(output.splitlines()))[1:]]


def test_split_ties_gives_the_observed_dry_days(wasserfit, cases):
    file = cases / "qmap_dry_days.csv"
    job = "map", file, "--column", "model", "--from", file, "--to", file, "--to-column", "observed"
    output, errors = wasserfit(*job)
    assert last_column(output).count(0) == 0
    assert "large_tie" in errors
    assert "--split-ties" in errors
    output, errors = wasserfit(*job, "--split-ties")
    assert last_column(output).count(0) == 129
    assert fmean(last_column(output)) == approx(4.50, abs=0.005)
    assert errors == ""
    assert wasserfit(*job, "--split-ties", "--threads", 1)[0] == output
    assert wasserfit(*job, "--split-ties", "--seed", 1)[0] != output


@pytest.mark.parametrize(
    ("delta", "expected"), [("ratio", lambda x: 6 * x), ("difference", lambda x: 4 * x)]
)
def test_delta_keeps_the_change_of_a_piped_series(wasserfit, delta, expected):
    days = [(7 * i) % 30 + 1 for i in range(30)]
    past = wasserfit.table("past.csv", x=days)
    seen = wasserfit.table("seen.csv", x=[3 * x for x in days])
    future = "x\n" + "".join(f"{2 * x}\n" for x in days)
    output, _ = wasserfit("map", "-", "--from", past, "--to", seen, "--delta", delta, stdin=future)
    assert last_column(output) == approx([expected(x) for x in days])


def test_extrapolate_and_infinite_images(wasserfit):
    ends = "--from", "uniform", "--to", "uniform(loc=10,scale=2)"
    output, errors = wasserfit("map", "-", *ends, "--extrapolate", stdin="x\n7\n-1\n")
    assert (last_column(output), errors) == ([18, 9], "")
    _, errors = wasserfit("map", "-", "--from", "uniform", "--to", "normal", stdin="x\n1\n")
    assert "infinite_image" in errors


def test_map_by_matches_groups_by_label(wasserfit):
    wasserfit.table("new.csv", month=["b", "a", "c", "a", "b"], x=[2, 1, 1, "NA", 1])
    wasserfit.table("from.csv", month=["a", "a", "b", "b", "c"], x=[1, 2, 1, 2, 1])
    wasserfit.table("to.csv", x=[70, 80, 5, 6], month=["b", "b", "a", "a"])
    job = "map", "new.csv", "--column", "x", "--by", "month", "--from", "from.csv"
    output, errors = wasserfit(*job, "--to", "to.csv")
    assert last_column(output) == approx([80, 5, math.nan, math.nan, 70], nan_ok=True)
    assert "no values for 'c'" in errors
    output, _ = wasserfit(*job, "--to", "uniform", "--where", "month=b")
    assert last_column(output) == [0.75, 0.25]


def test_a_saved_fit_with_zeros_gives_a_drought_index(wasserfit, cases):
    file = cases / "gamma_zeros.csv"
    saved, _ = wasserfit("fit", file, "--family", "gamma2", "--zeros", "--format", "json")
    (wasserfit.folder / "fit.json").write_text(saved)
    output, errors = wasserfit(
        "map", "-", "--from", "fit.json", "--to", "normal", stdin="x\n0\n1e-12\n"
    )
    assert last_column(output) == approx([NormalDist().inv_cdf(p) for p in (0.1, 0.2)])
    assert "infinite" not in errors


def test_map_by_takes_the_fits_of_fit_by(wasserfit):
    table = wasserfit.table("t.csv", month="aaabbbc", x=[1, 2, 3, 10, 20, 30, 5]), "--by", "month"
    saved, _ = wasserfit("fit", *table, "--family", "normal", "--method", "mle", "--format", "json")
    (wasserfit.folder / "fits.json").write_text(saved)
    output, errors = wasserfit("map", *table, "--from", "fits.json", "--to", "normal")
    z = math.sqrt(1.5)
    assert last_column(output) == approx([-z, 0, z, -z, 0, z, math.nan], abs=1e-7, nan_ok=True)
    assert "no values for 'c'" in errors


@pytest.fixture
def runs(wasserfit):
    times = [math.exp(1.2 * NormalDist().inv_cdf((i + 0.5) / 2000)) for i in range(2000)]
    return wasserfit.table(
        "runs.csv", build=["old"] * 2000 + ["new"] * 2000, ms=times + [1.22 * x for x in times]
    )


def test_compare_by_leads_with_the_test_of_the_ranks(wasserfit, runs):
    job = "compare", runs, "--column", "ms", "--by", "build", "--log", "--quantile", "0.5,0.99"
    result = wasserfit.json(*job)
    assert result["groups"] == ["old", "new"]
    assert result["rank_p_value"] == 0.001
    assert result["distance"] == approx(math.log(1.22))
    median, _ = result["quantile_differences"]
    assert median["probability"] == 0.5
    assert 0 < median["lower"] < median["estimate"] < median["upper"]
    assert median["ratio"]["estimate"] == approx(1.22)
    (row,) = wasserfit.csv(*job)
    assert float(row["difference_0.5_lower"]) == median["lower"]
    assert float(row["ratio_0.5"]) == approx(1.22)
    text, _ = wasserfit(*job, "--report", "page.html")
    assert text.startswith("Test of the ranks")
    assert "B  ms of build new" in text
    assert "B / A" in text
    assert "B / A" in (wasserfit.folder / "page.html").read_text()


def test_compare_needs_exactly_two_sides(wasserfit, runs):
    assert "B is required" in wasserfit.fails(2, "compare", runs)
    assert "leave out B" in wasserfit.fails(2, "compare", runs, runs, "--by", "build")
    three = wasserfit.table("t.csv", g=["a", "b", "c"], x=[1, 2, 0])
    assert "gives 3" in wasserfit.fails(1, "compare", three, "--by", "g")
    assert "t.csv" in wasserfit.fails(1, "compare", three, "uniform", "--column", "x", "--log")


def test_quantize_a_table(wasserfit):
    file = wasserfit.table("t.csv", x=[10, 1, "NA", 3, 12], n=[1, 3, 1, 1, 1])
    job = "quantize", file, "--column", "x", "--levels", 2
    result = wasserfit.json(*job)
    assert (result["levels"], result["shares"], result["edges"]) == ([2, 11], [0.5, 0.5], [6.5])
    assert result["distance"] == 1
    assert wasserfit.json(*job, "--counts", "n")["levels"] == approx([1.5, 11])
    assert [row["up_to"] for row in wasserfit.csv(*job)] == ["6.5", "inf"]
    output, _ = wasserfit(*job, "--output", "-")
    assert last_column(output) == approx([11, 2, math.nan, 2, 11], nan_ok=True)
    text, _ = wasserfit(*job, "--output", "coded.csv", "--codes")
    assert text.startswith("2 levels")
    assert (wasserfit.folder / "coded.csv").read_text().startswith("x,n,x_code\n10,1,1\n1,3,0\n")


def test_quantize_a_model_and_past_the_limits(wasserfit):
    result = wasserfit.json("quantize", "normal", "--levels", 4)
    assert result["distance"] ** 2 == approx(0.1175, abs=5e-5)
    _, errors = wasserfit("quantize", "-", "--levels", 9, stdin="x\n1\n2\n2\n")
    assert "only 2 distinct values" in errors
    assert "65536" in wasserfit.fails(2, "quantize", "normal", "--levels", 10**6)
    assert "--levels" in wasserfit.fails(2, "quantize", "normal")
    assert "--output" in wasserfit.fails(2, "quantize", "normal", "--levels", 2, "--codes")
