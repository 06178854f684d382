"""Help, and the commands that are wrong whatever the data."""

import re
import shlex

import pytest

COMMANDS = ["fit", "rank", "extremes", "compare", "map", "quantize"]
COMMANDS += ["study", "summarize", "merge", "families"]


def test_version_and_overview(wasserfit):
    assert re.fullmatch(r"wasserfit \d+\.\d+\.\d+\n", wasserfit("--version")[0])
    output, errors = wasserfit("--help")
    assert all(f"\n  {command} " in output for command in COMMANDS)
    assert errors == ""


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_a_terminal_and_its_examples_use_its_options(wasserfit, command):
    output, _ = wasserfit(command, "--help")
    options, examples = output.split("Examples:")
    assert max(map(len, output.splitlines())) <= 100
    own = [line for line in examples.splitlines() if f"wasserfit {command}" in line]
    assert own
    for option in re.findall(r"--[a-z-]+", " ".join(own)):
        assert f"  {option} " in options


# No file exists, so status 2 shows that the fault was found before any was opened.
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", "name a command"),
        ("fitt x.csv", "no command 'fitt'"),
        ("fit", "FILE is required"),
        ("fit x.csv", "wasserfit rank"),
        ("fit x.csv y.csv --family gev", "'y.csv' is one argument too many"),
        ("fit x.csv --family gumble", "gumbel"),
        ("fit x.csv --family gev --colum a", "no option --colum"),
        ("fit x.csv --family gev --family normal", "more than once"),
        ("fit x.csv --family gev --column ''", "--column is empty"),
        ("fit x.csv --family gev --side left", "both, lower, upper"),
        ("fit x.csv --family gev --intervals mle", "--method"),
        ("fit x.csv --family gev --shape-prior 0.1", "0.1,0.15"),
        ("fit x.csv --family gev --shape-prior 0.1,0", "positive sd"),
        ("fit x.csv --family gumbel --shape-prior 0.1,0.1", "one free shape"),
        ("fit x.csv --family gev --shape-prior 0.1,0.1 --draws 0", "--draws is 0"),
        ("fit x.csv --family cauchy", "--trim"),
        ("fit x.csv --family gev --fix shape=1", "xi, loc, scale"),
        ("fit x.csv --family gev --fix loc=0 --fix loc=1", "twice"),
        ("fit x.csv --family gev --trim 0.1", "0,0.02"),
        ("fit x.csv --family gev --trim 0.5,0.5", "--trim"),
        ("fit x.csv --family gev --method score", "score"),
        ("fit x.csv --family gev --quantile 99", "--quantile"),
        ("fit x.csv --family gev --quantile nan", "not a number"),
        ("fit x.csv --family gev --return-period 1", "--return-period"),
        ("fit x.csv --family gev --level 95", "--level"),
        ("fit x.csv --family gev --draws 1e12", "200000"),
        ("fit x.csv --family gev --draws -1", "--draws"),
        ("fit x.csv --family gev --draws 9.5", "whole"),
        ("fit x.csv --family gev --threads 1e9", "--threads"),
        ("fit x.csv --family gev --format xml", "json"),
        ("fit x.csv --family gev --separator ab", "--separator"),
        ("fit x.csv --family gev --counts a --weights b", "exclude"),
        ("fit x.csv --family gev --where g", "station=01515000"),
        ("fit x.csv --family gev --by g --stream", "--by"),
        ("fit x.csv --family gev --by g --report r.html", "--by"),
        ("fit x.csv --family gev --family-from y.csv", "exclude"),
        ("fit x.csv --family gev --family-column a", "--family-from"),
        ("fit x.csv --family-from y.csv --fix xi=0", "loc, scale"),
        ("fit x.csv --family gev --at 480,000", "480000"),
        ("fit x.csv --family gev --at 0,05", "0.05"),
        ("fit x.csv --family gev --return-period 10,000", "not one number"),
        ("fit x.csv --family gev --censor-above 1,500", "without a comma"),
        ("fit x.csv --family gev --censored a --failed b", "one column of flags"),
        ("fit x.csv --family gev --lower a", "go together"),
        ("fit x.csv --family gev --lower a --upper b --column a", "--column is not for"),
        ("fit x.csv --family gev --also-below 30", "29700,107"),
        ("fit x.csv --family gev --also-below 30,1.5", "--also-below"),
        ("fit x.csv --family gev --truncated 5,2", "--truncated"),
        ("fit x.csv --family gev --failed f --stream", "--stream does not keep"),
        ("fit x.csv --family gev --block year", "--time date"),
        ("fit x.csv --family gev --threshold 3", "--per-year"),
        ("fit x.csv --family gev --time t --block week", "year or month"),
        ("fit x.csv --family gev --time t --block year --threshold 3", "choose one"),
        ("fit x.csv --family gev --time t --block year --per-year 365", "drop --per-year"),
        ("fit x.csv --family gev --time t --threshold 3 --separation 2", "1d"),
        ("fit x.csv --family gev --time t --time-format dd/mm/yyyy", "%d/%m/%Y"),
        ("fit x.csv --family gev --time t --counts n", "one exact value"),
        ("extremes x.csv --time t", "--block year"),
        ("summarize x.csv --failed f", "it is for fit"),
        ("rank x.csv --families gev,nope", "nope"),
        ("rank x.csv --fix nope=1", "nope"),
        ("rank x.csv --trim 0.6,0.4", "--trim"),
        ("rank x.csv --by g", "--where"),
        ("compare x.csv", "B is required"),
        ("compare x.csv 'gev(loc=1.5)'", "xi"),
        ("compare x.csv 'gumbel(loc=1.5'", "')'"),
        ("compare normal gumbel --counts a", "neither side"),
        ("map x.csv --from normal", "--to"),
        ("map x.csv --from normal --to gumbel --format json", "no JSON"),
        ("study gev", "xi"),
        ("study normal --n 30,", "empty item"),
        ("study normal --n 1e15", "--n"),
        ("study normal --repetitions 1e15", "--repetitions"),
        ("study normal --quantile 0.9,0.99", "one --quantile"),
        ("summarize x.csv", "--output"),
        ("merge a.wfs b.wfs", "--output"),
        ("families gev", "too many"),
    ],
)
def test_bad_usage(wasserfit, line, expected):
    assert expected in wasserfit.fails(2, *shlex.split(line))
    assert wasserfit.files() == []


@pytest.mark.parametrize(
    ("line", "harmless"),
    [
        ("fit t.csv --family gumbel --draws 0", "--seed 1 --level 0.9"),
        ("fit t.csv --family gumbel --by g", "--seed 1 --level 0.9 --robust"),
        ("fit t.csv --family gumbel --method mle", "--seed 1 --draws 99"),
        ("fit t.csv --family gumbel --method score --by g --quantile 0.9", "--draws 99"),
        ("rank t.csv --method score --quantile 0.9", "--seed 1 --robust --draws 99"),
        ("fit s --family gumbel", "--column x --separator ,"),
        ("compare t.csv normal", "--seed 1 --draws 99 --column-b x"),
        ("compare t.csv t.csv --column-a x --column-b x --draws 0", "--column g --seed 1"),
        ("map t.csv --from t.csv --to normal", "--format csv"),
        ("study normal --n 9 --repetitions 9 --draws 0", "--level 0.9"),
        ("merge s s --output both", "--threads 1"),
    ],
)
def test_a_harmless_option_is_accepted_and_changes_nothing(wasserfit, peaks, line, harmless):
    wasserfit.table("t.csv", g="ab" * 53, x=peaks)
    wasserfit("summarize", "t.csv", "--output", "s")
    assert wasserfit(*line.split(), *harmless.split())[0] == wasserfit(*line.split())[0]


def test_families(wasserfit):
    listed = {entry["name"]: entry for entry in wasserfit.json("families")}
    assert {"normal", "beta", "cauchy"} <= set(listed)
    assert listed["weibull"]["scipy_name"] == "weibull_min"
    xi, loc, scale = listed["gev"]["parameters"]
    assert xi["lower"] < 0 < xi["upper"] < 0.5
    assert loc == {"name": "loc", "lower": "-inf", "upper": "inf"}
    assert scale["lower"] == 0
    assert {row["name"] for row in wasserfit.csv("families")} == set(listed)
    text, _ = wasserfit("families")
    assert all(f"\n{name} " in text for name in listed)
