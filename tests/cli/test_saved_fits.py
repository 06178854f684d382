"""A fit's JSON as a side of compare and map."""

import json
import math
from pathlib import Path
from statistics import NormalDist

import pytest
from pytest import approx

FROZEN = Path(__file__).resolve().parents[1] / "frozen"


@pytest.fixture
def save(wasserfit, tmp_path):
    def run(*command):
        output, _ = wasserfit(*command, "--draws", 0, "--format", "json")
        (tmp_path / "fit.json").write_text(output)
        return json.loads(output)

    return run


def test_a_fit_says_how_it_was_made(wasserfit, potomac):
    options = "--seed", 2**64 - 1, "--draws", 39, "--robust"
    fit = wasserfit.json("fit", *potomac, "--family", "gumbel", *options)
    made = [fit[name] for name in ("format_version", "seed", "draws", "robust")]
    assert made == [2, 2**64 - 1, 39, True]
    errors = [one["standard_error"] for one in (*fit["params"].values(), fit["mean"], fit["sd"])]
    assert [math.sqrt(row[i]) for i, row in enumerate(fit["covariance"])] == approx(errors)
    assert fit["verdict"]["use"] == "corrected"


@pytest.mark.parametrize("options", [(), ("--fix", "xi=0.1")])
def test_the_data_lie_at_the_fit_s_own_distance(wasserfit, potomac, save, options):
    fit = save("fit", *potomac, "--family", "gev", *options)
    result = wasserfit.json("compare", "fit.json", *potomac)
    assert result["distance"] == approx(fit["distance"], rel=1e-6)


def test_a_trimmed_fit_is_the_whole_distribution(wasserfit, potomac, save, tmp_path):
    params = save("fit", *potomac, "--family", "normal", "--trim", "0,0.1")["params"]
    text = "\ufeff" + (tmp_path / "fit.json").read_text()
    result = wasserfit.json("compare", "-", "normal", stdin=text)
    loc, scale = params["loc"]["estimate"], params["scale"]["estimate"]
    assert result["distance"] == approx(math.hypot(loc, scale - 1))


@pytest.mark.parametrize("name", ["fit_v0.json", "fit_v1.json"])
def test_a_log_fit_maps_in_the_data_s_unit(wasserfit, name):
    """The files hold the mean and sd of the logarithms of 1, 2, 4 and 8."""
    logs = NormalDist(1.5 * math.log(2), math.sqrt(1.25) * math.log(2))
    table = wasserfit.table("x.csv", x=[0.1, 0.9])
    rows = wasserfit.csv("map", table, "--from", "uniform", "--to", FROZEN / name)
    expected = [math.exp(logs.inv_cdf(p)) for p in (0.1, 0.9)]
    assert [float(row["x_mapped"]) for row in rows] == approx(expected)
    rows = wasserfit.csv("map", table, "--from", FROZEN / name, "--to", "uniform")
    expected = [logs.cdf(math.log(x)) for x in (0.1, 0.9)]
    assert [float(row["x_mapped"]) for row in rows] == approx(expected)


def test_a_saved_fit_is_not_compared_with_logarithms(wasserfit, potomac):
    wasserfit("summarize", *potomac, "--log", "--output", "logs.wfs")
    assert "own unit" in wasserfit.fails(1, "compare", "logs.wfs", FROZEN / "fit_v1.json")


def test_json_that_is_not_one_fit(wasserfit, potomac, save):
    for command, cause in [
        (("rank", "--families", "normal"), "but a ranking"),
        (("fit", "--family", "normal", "--by", "g"), "but a list"),
        (("fit", "--family-from", "x.csv"), "own model"),
    ]:
        save(*command, wasserfit.table("x.csv", g="aaa", x=[1, 2, 4]), "--column", "x")
        assert cause in wasserfit.fails(1, "compare", "fit.json", "normal")
    save("fit", *potomac, "--family", "normal")
    assert "side of compare" in wasserfit.fails(1, "fit", "fit.json", "--family", "normal")


def test_a_damaged_or_newer_file(wasserfit):
    text = (FROZEN / "fit_v1.json").read_text()
    newer = json.dumps(json.loads(text) | {"format_version": 99})
    for stdin, cause in (text[:300], "cut short"), (newer, "upgrade wasserfit"):
        assert cause in wasserfit.fails(1, "compare", "-", "normal", stdin=stdin)


@pytest.mark.parametrize("head", ["[ms]", "{x}"])
def test_a_table_that_starts_with_a_bracket_is_a_table(wasserfit, head):
    rows = f"{head}\n1\n3\n"
    assert wasserfit.json("compare", "-", "normal", stdin=rows)["location_squared"] == approx(4)
