"""The program gives what release 1.0.0 gave."""

import json

import pytest

import commands
from agreement import MAY_IMPROVE, WORDS, differences, plain_figures, shows
from commands import RESULTS, frozen, rows_of, run

JSON, CSV, TEXT, HTML, FLAGS = map(frozen, ("json", "csv", "text", "html", "flags"))


@pytest.fixture
def folder(tmp_path):
    commands.add_inputs(tmp_path)
    return tmp_path


def may_improve(case):
    # The lower and upper of a family's parameter are no interval.
    return WORDS if case == "families" else MAY_IMPROVE


def check_shown(case, released, now):
    shown = {figure for figure in plain_figures(JSON[case]) if shows(released, figure, digits=3)}
    assert shown
    assert {figure for figure in shown if not shows(now, figure, digits=2)} == set()


@pytest.mark.parametrize("case", RESULTS | commands.EVERY_FAMILY)
def test_json(case, folder):
    line = (RESULTS | commands.EVERY_FAMILY)[case]
    now = json.loads(run(f"{line} --format json", folder))
    assert list(differences(JSON[case], now, may_improve(case))) == []


@pytest.mark.parametrize("case", commands.SIMULATIONS)
def test_the_released_inference(case, folder):
    line = f"{commands.SIMULATIONS[case]} {commands.RELEASED_INFERENCE} --format json"
    assert list(differences(JSON[case], json.loads(run(line, folder)), WORDS)) == []


@pytest.mark.parametrize("case", RESULTS)
def test_csv(case, folder):
    now = rows_of(run(f"{RESULTS[case]} --format csv", folder))
    assert list(differences(rows_of(CSV[case]), now, may_improve(case))) == []


@pytest.mark.parametrize("case", [case for case in RESULTS if case != "families"])
def test_text_shows_the_plain_figures(case, folder):
    check_shown(case, TEXT[case], run(RESULTS[case], folder))


def test_text_lists_the_families(folder):
    assert {family["name"] for family in JSON["families"]} <= set(run("families", folder).split())


@pytest.mark.parametrize("case", commands.REPORTS)
def test_a_report_shows_the_plain_figures(case, folder):
    check_shown(case, HTML[case], commands.report_text(RESULTS[case], folder))


@pytest.mark.parametrize("case", commands.MAPS)
def test_map(case, folder):
    released, now = rows_of(CSV[case]), rows_of(commands.mapped_table(commands.MAPS[case], folder))
    assert len(now) == len(released)
    assert list(differences(released, now)) == []


@pytest.mark.parametrize("case", commands.SUMMARIES)
def test_a_summary_holds_the_same(case, folder):
    run(commands.SUMMARIES[case], folder)
    assert list(differences(JSON[case], json.loads(run(commands.FIT_OF_SUMMARY, folder)))) == []


@pytest.mark.parametrize("status", commands.FAILURES)
def test_exit_status(status, folder):
    for line in commands.FAILURES[status]:
        assert run(line, folder, status) == ""


@pytest.mark.parametrize("command", FLAGS)
def test_every_released_flag_is_in_the_help_and_in_a_case(command, folder):
    released = set(FLAGS[command])
    assert released <= commands.flags_in(run(f"{command} --help", folder))
    lines = [
        *(f"{line} --format" for line in RESULTS.values()),
        *(f"{RESULTS[case]} --report" for case in commands.REPORTS),
        *(commands.MAPS | commands.SUMMARIES).values(),
    ]
    used = commands.flags_in(" ".join(line for line in lines if line.startswith(command)))
    assert released - used == {"--help"}


def test_version(folder):
    assert run("--version", folder).startswith("wasserfit 1.")


@pytest.mark.parametrize(
    ("now", "agrees"),
    [
        ({"fits": [{"family": "b"}, {"family": "a", "sd": 2.0, "upper": "inf", "new": 1}]}, True),
        ({"fits": [{"family": "a", "sd": 2.00001, "upper": 3.0}]}, False),
        ({"fits": [{"family": "a", "sd": 2.0, "upper": "3"}]}, False),
        ({"fits": [{"family": "a", "sd": 2.0}]}, False),
        ({"fits": [{"family": "b", "sd": 2.0, "upper": 3.0}]}, False),
    ],
)
def test_the_comparison_allows_growth_and_no_other_change(now, agrees):
    released = {"fits": [{"family": "a", "sd": 2.0, "upper": 3.0}]}
    assert (list(differences(released, now)) == []) == agrees
