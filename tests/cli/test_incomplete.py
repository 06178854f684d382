"""Censored, binned and truncated records."""

import pytest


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
