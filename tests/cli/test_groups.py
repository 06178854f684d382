"""fit --by, and the names that come from the user's file."""

import pytest
from pytest import approx

BY = "--column", "x", "--by", "g", "--family", "normal"


@pytest.mark.parametrize("counts", [(), ("--counts", "k")])
def test_each_group_equals_its_own_fit(wasserfit, peaks, counts):
    labels = ["01594440", "7"] * 53
    weights = [1 + i % 3 for i in range(106)]
    wasserfit.table("all.csv", g=labels, x=peaks, k=weights)
    wasserfit.table("second.csv", x=peaks[1::2], k=weights[1::2])
    options = "--column", "x", "--family", "gumbel", "--quantile", 0.99, "--draws", 99, *counts
    first, second = wasserfit.json("fit", "all.csv", "--by", "g", *options)
    alone = wasserfit.json("fit", "second.csv", *options)
    assert (first["group"], second.pop("group")) == ("01594440", "7")
    assert wasserfit.json("fit", "all.csv", "--where", "g=7", *options) == alone
    assert second.keys() == alone.keys()
    assert second["n"] == alone["n"]
    assert second["quantiles"][0].pop("observed") == alone["quantiles"][0].pop("observed")
    assert second["quantiles"][0] == approx(alone["quantiles"][0], rel=1e-9)


def test_the_text_agrees_with_the_json(wasserfit, peaks):
    wasserfit.table("t.csv", g="ab" * 53, x=peaks)
    command = "fit", "t.csv", *BY, "--log", "--quantile", 0.1, "--return-period", 1e20
    rows = wasserfit(*command)[0].splitlines()[3:5]
    for row, fit in zip(rows, wasserfit.json(*command), strict=True):
        figures = [each["estimate"] for each in (*fit["params"].values(), *fit["quantiles"])]
        assert list(map(float, row.split()[2:6])) == approx(figures, rel=1e-3)


def test_a_result_says_which_rows_it_describes(wasserfit, tmp_path):
    wasserfit.table("t.csv", g=["<a>", "<a>", "b"], x=[1, 2, 4])
    output, _ = wasserfit("fit", "t.csv", "--family", "normal", "--where", "g=<a>", "--report", "r")
    assert output.startswith("normal fitted to x where g=<a>: 2 values\n")
    assert "x where g=&lt;a&gt;" in (tmp_path / "r").read_text()


def test_a_bad_group_costs_only_itself(wasserfit):
    wasserfit.table("t.csv", g="aabbbcc", x=[5, 5, 1, 2, "NA", "NA", "NA"])
    equal, good, empty = wasserfit.json("fit", "t.csv", *BY)
    assert equal["error"]
    assert (empty["n"], empty["missing"], "error" in empty) == (0, 2, True)
    assert (good["n"], good["missing"], "error" in good) == (2, 1, False)
    assert good["mean"]["corrected"] is None
    assert [bool(row["error"]) for row in wasserfit.csv("fit", "t.csv", *BY)] == [True, False, True]
    output, errors = wasserfit("fit", "t.csv", *BY)
    assert output.count("not fitted") == errors.count("not fitted") == 2
    assert "--draws 999" in output


def test_groups_run_on_across_blocks(wasserfit):
    groups = range(2100)
    wasserfit.table("t.csv", g=[*groups, *groups], x=[*groups, *(g + 2 for g in groups)])
    fits = wasserfit.json("fit", "t.csv", *BY)
    assert [fit["mean"]["estimate"] for fit in fits] == approx([g + 1 for g in groups])


def test_many_groups_of_one_value_fail_briefly_in_little_memory(wasserfit, memory_cap):
    rows = "g,x\n" + "".join(f"{i},{i}\n" for i in range(100_000))
    command = "fit", "-", *BY, "--format", "csv", "--threads", 1
    output, errors = wasserfit(*command, stdin=rows, status=1, limits=memory_cap(100))
    assert output.count("\n") == 100_001
    assert errors.count("\n") < 10


def test_labels_cannot_become_formulas(wasserfit):
    risky = ["=1+1", "+x", "-x", "@a", "-1+1", '=A("x","y")']
    plain = ["-5", "-1.5e3", "01594440", "a;=1", "a,b"]
    labels = risky + plain
    wasserfit.table("t.csv", g=labels * 2, **{"=x": [-i for i in range(2 * len(labels))]})
    rows = wasserfit.csv("fit", "t.csv", "--column", "=x", "--by", "g", "--family", "normal")
    assert [row["group"] for row in rows] == ["'" + label for label in risky] + plain
    assert {row["column"] for row in rows} == {"'=x"}
    assert all(float(row["loc"]) < 0 for row in rows)


def test_any_bytes_in_a_name_stay_harmless(wasserfit):
    labels = [b"Z\xfcrich", "Zürich".encode(), b"a\x1b[2Jb", "a\x9bb".encode()]
    rows = b"g,x\n" + b"".join(b"%s,1\n%s,1\n" % (label, label) for label in labels) + b"z,1\nz,2\n"
    groups = [fit["group"] for fit in wasserfit.json("fit", "-", *BY, stdin=rows)]
    assert groups == [r"Z\xfcrich", "Zürich", "a\x1b[2Jb", "a\x9bb", "z"]
    output, errors = wasserfit("fit", "-", *BY, stdin=rows)
    assert (output + errors).replace("\n", "").isprintable()
    assert "Zürich" in output
    assert r"Z\xfcrich" in output
