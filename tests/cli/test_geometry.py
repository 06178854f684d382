"""compare and map."""

import csv
import math

import pytest
from pytest import approx


def test_two_models(wasserfit):
    sides = "normal(loc=1,scale=2)", "normal(loc=4, scale=6)"
    expected = {"distance": 5, "location_squared": 9, "scale_squared": 16, "shape_squared": 0}
    expected |= {"w1": None, "p_value": None, "location_share": 0.36, "scale_share": 0.64}
    result = wasserfit.json("compare", *sides)
    assert {name: result[name] for name in expected} == approx(expected)
    (row,) = wasserfit.csv("compare", *sides)
    assert (float(row["distance"]), row["w1"]) == (approx(5), "")
    text, _ = wasserfit("compare", *sides)
    assert "36.0%" in text
    assert "64.0%" in text


@pytest.mark.parametrize("file", ["t.csv", "-"])
def test_two_columns_of_one_file(wasserfit, tmp_path, file):
    wasserfit.table("t.csv", a=[3, 1, 2], b=[2, 4, 8])
    rows = (tmp_path / "t.csv").read_bytes()
    result = wasserfit.json("compare", file, file, "--column", "a", "--column-b", "b", stdin=rows)
    assert result["distance"] == approx(math.sqrt((1 + 4 + 25) / 3))
    assert result["w1"] == approx(8 / 3)
    assert 0 < result["p_value"] <= 1


def test_an_infinite_distance_is_valid_json(wasserfit):
    assert wasserfit.json("compare", "normal", "t(df=1.5)")["distance"] == "inf"


def test_a_file_comes_before_a_model(wasserfit):
    wasserfit.table("normal", x=[10, 12])
    assert wasserfit.json("compare", "normal", "normal()")["location_squared"] == approx(121)
    for absent in ("data (1).csv", "absent.csv", "folder/absent"):
        assert absent in wasserfit.fails(1, "compare", absent, "gumbel")


@pytest.mark.parametrize("file", ["t.csv", "-"])
def test_map_of_a_file_that_is_also_its_source(wasserfit, tmp_path, file):
    wasserfit.table("t.csv", site=["007", "a,b", "c", "d"], x=["3.0", 1, "NA", 2])
    wasserfit.table("target.csv", y=[30, 10, 20])
    ends = "--from", file, "--to", "target.csv", "--to-column", "y"
    rows = (tmp_path / "t.csv").read_bytes()
    output, _ = wasserfit("map", file, "--column", "x", *ends, stdin=rows)
    header, *rows = csv.reader(output.splitlines())
    assert header == ["site", "x", "x_mapped"]
    assert [row[:2] for row in rows] == [["007", "3.0"], ["a,b", "1"], ["c", "NA"], ["d", "2"]]
    assert [float(rows[i][2]) for i in (0, 1, 3)] == [30, 10, 20]


def test_map_warns_of_values_outside_the_source(wasserfit):
    ends = "--from", "uniform", "--to", "uniform(loc=10,scale=2)"
    output, errors = wasserfit("map", "-", *ends, stdin="x\n0.25\n7\n")
    assert [float(line.split(",")[1]) for line in output.splitlines()[1:]] == [10.5, 12]
    assert "1 of 2 values lay outside" in errors


def test_a_late_fault_in_map_is_no_success(wasserfit, tmp_path):
    wasserfit.table("t.csv", x=[0.123456789] * 150_000 + ["oops"])
    (tmp_path / "out.csv").write_text("earlier")
    command = "map", "t.csv", "--from", "uniform", "--to", "uniform"
    output, errors = wasserfit(*command, status=1)
    assert output
    assert "incomplete" in errors
    assert "oops" in wasserfit.fails(1, *command, "--output", "out.csv")
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert wasserfit.files() == ["out.csv", "t.csv"]
