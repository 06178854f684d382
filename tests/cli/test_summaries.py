"""summarize, merge and fit --stream."""

import pytest
from pytest import approx

GUMBEL = "--family", "gumbel", "--draws", 0


@pytest.mark.parametrize("log", [(), ("--log",)])
def test_merged_summaries_fit_as_the_values_do(wasserfit, peaks, log):
    wasserfit.table("a.csv", x=[*peaks[:30], "NA"])
    wasserfit.table("b.csv", x=peaks[30:60])
    wasserfit.table("c.csv", x=["NA", *peaks[60:]])
    wasserfit.table("all.csv", x=["NA", "NA", *peaks])
    assert wasserfit("summarize", "a.csv", "b.csv", "--output", "ab", *log)[0] == ""
    piped, _ = wasserfit("summarize", "c.csv", "--output", "-", *log)
    wasserfit("merge", "ab", "-", "--output", "ab", stdin=piped.encode(errors="surrogateescape"))
    options = *GUMBEL, "--quantile", 0.9
    exact = wasserfit.json("fit", "all.csv", *options, *log)
    merged = wasserfit.json("fit", "ab", *options)
    streamed = wasserfit.json("fit", "all.csv", "--stream", *options, *log)
    for fit in (merged, streamed):
        assert (fit["n"], fit["missing"], fit["log"]) == (106, 2, bool(log))
        assert fit["sd_bounds"][0] <= exact["sd"]["estimate"] <= fit["sd_bounds"][1]
        assert fit["summary_distance"] >= 0
        assert fit["quantiles"][0]["estimate"] == approx(exact["quantiles"][0]["estimate"])
    assert (merged["column"], streamed["column"]) == (None, "x")
    assert float(wasserfit.csv("fit", "ab", *GUMBEL)[0]["sd_bounds_low"]) == merged["sd_bounds"][0]


@pytest.mark.parametrize("kind", ["--counts", "--weights"])
def test_a_summary_keeps_counts_and_weights(wasserfit, kind):
    wasserfit.table("t.csv", x=[1, 2, "NA", 7], k=[1, 2, 1, 1])
    fit = wasserfit.json("fit", "t.csv", "--column", "x", kind, "k", "--stream", *GUMBEL)
    assert (fit["mean"]["estimate"], fit["missing"]) == (approx(3), 1)


def test_rank_and_compare_accept_a_summary(wasserfit, potomac):
    wasserfit("summarize", *potomac, "--output", "s")
    ranking = wasserfit.json("rank", "s", "--families", "normal,gumbel")
    assert [fit["family"] for fit in ranking["fits"]] == ["gumbel", "normal"]
    streamed = wasserfit.json("rank", *potomac, "--families", "normal,gumbel", "--stream")
    assert streamed["fits"][0]["params"] == ranking["fits"][0]["params"]
    assert wasserfit.json("compare", "s", *potomac)["distance"] == approx(0, abs=1e-6)


def test_rank_calls_nothing_corrected_that_is_not(wasserfit, potomac):
    wasserfit("summarize", *potomac, "--output", "s")
    output, _ = wasserfit(
        "rank", "s", "--families", "normal,gumbel", "--quantile", 0.99, "--draws", 0
    )
    assert "Quantiles are plain estimates." in output
    assert "*" not in output


def test_what_does_not_suit_a_summary(wasserfit, potomac, tmp_path):
    wasserfit("summarize", *potomac, "--output", "plain")
    wasserfit("summarize", *potomac, "--output", "logs", "--log")
    (tmp_path / "cut").write_bytes((tmp_path / "plain").read_bytes()[:-9])
    assert "is a summary" in wasserfit.fails(2, "fit", "plain", *GUMBEL, "--where", "x=1")
    assert "is a summary" in wasserfit.fails(2, "fit", "plain", *GUMBEL, "--by", "x")
    assert "is a summary" in wasserfit.fails(2, "rank", "plain", "--counts", "k")
    assert "summarize --log" in wasserfit.fails(1, "fit", "plain", *GUMBEL, "--log")
    assert "logarithms" in wasserfit.fails(1, "compare", "plain", "logs")
    assert "logarithms" in wasserfit.fails(1, "map", *potomac, "--from", "logs", "--to", "normal")
    assert "error: cut: " in wasserfit.fails(1, "fit", "cut", *GUMBEL)
    assert "logarithms" in wasserfit.fails(1, "merge", "plain", "logs", "--output", "out")
    assert "summarize" in wasserfit.fails(1, "merge", "plain", potomac[0], "--output", "out")
    assert "merge" in wasserfit.fails(1, "summarize", "plain", "--output", "out")
    assert wasserfit.files() == ["cut", "logs", "plain"]


def test_a_stream_passes_where_the_values_would_not_fit(wasserfit, memory_cap):
    rows = b"1\n2\n3\n6\n" * 2_000_000
    command = "fit", "-", *GUMBEL, "--threads", 1
    fit = wasserfit.json(*command, "--stream", stdin=rows, limits=memory_cap(64))
    assert (fit["n"], fit["mean"]["estimate"]) == (8_000_000, approx(3))
    assert "--stream" in wasserfit.fails(1, *command, stdin=rows, limits=memory_cap(64))
