"""The reading of tables, as far as it needs the whole program."""

import gzip
import os
import subprocess

import pytest

NORMAL = "--family", "normal", "--draws", 0


def figures(fit):
    return fit["n"], pytest.approx(fit["mean"]["estimate"], rel=1e-12)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("stats_block", "--column peak", (20, 113235)),
        ("total_first", "--column peak", (20, 113235)),
        ("total_first", "--column 2", (20, 113235)),
        ("month_names_mean", "", (4, 14.85)),
        ("subtotals_by", "--column flow", (8, 11.3)),
        ("subtotals_by", "--column flow --where site!=B", (4, 14.85)),
        ("groups_with_hash", "--keep lot!=", (6, 71.5 / 6)),
        ("year_header", "--column 2019", (5, 1812)),
        ("year_header", "--where 2!=2019", (5, 1812)),
    ],
)
def test_rows_that_are_not_data(wasserfit, cases, name, options, expected):
    fit = wasserfit.json("fit", cases / f"tables/{name}.csv", *NORMAL, *options.split())
    assert figures(fit) == expected


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("subtotals_by", "--by site --column flow", {"A": (4, 14.85), "B": (4, 7.75)}),
        (
            "groups_named_max",
            "--by lot",
            {"1": (2, 10.55), "2": (2, 11.8), "max": (2, 13.4), "min": (2, 9.35)},
        ),
        ("groups_with_hash", "--by lot", {"A": (2, 10.55), "#1": (2, 11.8), "#2": (2, 13.4)}),
    ],
)
def test_groups_that_look_like_totals_or_comments(wasserfit, cases, name, options, expected):
    fits = wasserfit.json("fit", cases / f"tables/{name}.csv", *NORMAL, *options.split())
    assert {fit["group"]: figures(fit) for fit in fits} == expected


@pytest.mark.parametrize(
    ("name", "options", "parts"),
    [
        ("thousands_short_rows.csv", "--column flow", ["line 2: '1,234'", "--keep"]),
        ("year_header.csv", "", ["line 1: '2019'", "--where", "--keep"]),
        ("groups_with_hash.csv", "", ["line 4: '#1'", "--where", "--keep"]),
        ("groups_named_max.csv", "--column mass", ["line 7: 'max'", "--where", "--keep"]),
        ("big_integers.csv", "", ["line 3:", "2^53", "--keep"]),
        ("big_integers.csv", "--stream", ["2^53"]),
        ("nrfa_rejected.am", "", ["line 11:", "sections", "--skip"]),
        ("nrfa_rejected.am", "--column 2", ["line 11:", "sections"]),
    ],
)
def test_a_doubt_names_its_line_and_option(wasserfit, cases, name, options, parts):
    message = wasserfit.fails(1, "fit", cases / "tables" / name, *NORMAL, *options.split())
    assert [part for part in parts if part not in message] == []
    assert "Year Type" not in message


def test_what_map_writes_can_be_read_back(wasserfit, cases):
    ends = "--from", "uniform(loc=0,scale=8)", "--to", "uniform(loc=0.125,scale=8)"
    table, _ = wasserfit("map", cases / "tables/semicolon_whole.csv", "--column", "x", *ends)
    fit = wasserfit.json("fit", "-", "--column", "x_mapped", *NORMAL, stdin=table)
    assert figures(fit) == (3, 6.125)


def test_groups_of_several_columns(wasserfit):
    rows = "a,b,x\nu,1,1\nu,2,5\nu,1,2\nu,2,7\n"
    fits = wasserfit.json("fit", "-", "--by", "a,b", *NORMAL, stdin=rows)
    assert {fit["group"]: figures(fit) for fit in fits} == {"u,1": (2, 1.5), "u,2": (2, 6)}


def test_latin_1_labels_stay_distinct(wasserfit):
    rows = b"g,x\nM\xfcller,1\nM\xfcller,2\nM\xf6ller,4\nM\xf6ller,6\n"
    fits = wasserfit.json("fit", "-", "--by", "g", *NORMAL, stdin=rows)
    assert [fit["group"] for fit in fits] == [r"M\xfcller", r"M\xf6ller"]


def test_gzip_is_read_from_files_and_pipes(wasserfit):
    packed = gzip.compress(b"x\n1\n2\n") + gzip.compress(b"6\n")
    (wasserfit.folder / "x.csv.gz").write_bytes(packed)
    assert figures(wasserfit.json("fit", "x.csv.gz", *NORMAL)) == (3, 3)
    assert figures(wasserfit.json("fit", "-", *NORMAL, stdin=packed)) == (3, 3)


@pytest.mark.parametrize("rows", [100, 300_000])
def test_damaged_gzip_is_an_error(wasserfit, rows):
    packed = gzip.compress("".join(f"{i}\n" for i in range(rows)).encode(), 1)
    wrong_checksum = packed[:-8] + bytes([packed[-8] ^ 1]) + packed[-7:]
    appended = packed + b"7\n8\n"
    for damaged in packed[: len(packed) // 2], packed[:-1], packed[:-8], wrong_checksum, appended:
        (wasserfit.folder / "x.gz").write_bytes(damaged)
        assert "gzip is damaged" in wasserfit.fails(1, "fit", "x.gz", *NORMAL)
        assert "gzip is damaged" in wasserfit.fails(1, "fit", "-", *NORMAL, stdin=damaged)


def test_no_option_takes_the_next_as_its_value(wasserfit):
    rows = "x\n1\n2\n-9\n--\n4\n"
    marks = "--missing", "-9", "--missing", "--"
    assert wasserfit.json("fit", "-", *NORMAL, *marks, "--missing=", "--log", stdin=rows)["log"]
    for option in "--missing", "--column", "--by", "--report":
        assert f"{option} needs a value" in wasserfit.fails(2, "fit", "-", option, "--log")
    assert "--column is empty" in wasserfit.fails(2, "fit", "-", "--column=", "--log")


def test_the_words_for_separators_and_marks(wasserfit):
    for word, mark in (r"\t", "\t"), ("Semicolon", ";"), (":", ":"):
        options = "--separator", word, "--decimal", "comma"
        rows = f"a{mark}x\nu{mark}1,5\nv{mark}2,5\n"
        assert figures(wasserfit.json("fit", "-", *NORMAL, *options, stdin=rows)) == (2, 2)
    for option, text in ("--separator", "."), ("--decimal", ";"), ("--where", "!=a"):
        assert option in wasserfit.fails(2, "fit", "-", option, text)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_one_allowed_core_means_one_thread(wasserfit):
    core = min(os.sched_getaffinity(0))
    with subprocess.Popen(
        [wasserfit.path, "fit", "-", *map(str, NORMAL)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, {core}),
    ) as process:
        threads = set()
        for _ in range(200):
            process.stdin.write(b"1.5\n2.5\n" * 5000)
            threads.update(os.listdir(f"/proc/{process.pid}/task"))
    assert (process.returncode, len(threads)) == (0, 1)
