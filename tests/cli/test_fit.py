"""fit and rank, in each format."""

import math
import random
import re
import statistics

import pytest
from pytest import approx

ESTIMATE = ["estimate", "standard_error", "corrected", "lower", "upper"]
QUICK = "--draws", 0


def normal_sd(values):
    """The sum of k_i x_i, with k_i a difference of the normal density."""
    normal, n = statistics.NormalDist(), len(values)
    heights = [0, *(normal.pdf(normal.inv_cdf(i / n)) for i in range(1, n)), 0]
    return sum(x * (heights[i] - heights[i + 1]) for i, x in enumerate(sorted(values)))


def figures(text, name):
    line = next(line for line in text.splitlines() if line.startswith(name + " "))
    return [float(word) for word in line.removeprefix(name).split() if word != "to"]


def test_json_has_the_estimator_under_the_fixed_names(wasserfit, potomac, peaks):
    fit = wasserfit.json(
        "fit", *potomac, "--family", "NORM", "--quantile", 0.9, "--return-period", 100
    )
    head = {"family": "normal", "method": "wasserstein", "column": "peak_cfs", "n": 106}
    assert fit.items() >= (head | {"missing": 0, "excluded": 0}).items()
    mean, sd = statistics.fmean(peaks), normal_sd(peaks)
    assert list(fit["params"]) == ["loc", "scale"]
    assert list(fit["sd"]) == list(fit["params"]["loc"]) == ESTIMATE
    assert fit["mean"]["estimate"] == approx(mean, rel=1e-13)
    assert fit["sd"]["estimate"] == approx(sd, rel=1e-12)
    assert fit["distance"] ** 2 == approx(statistics.pvariance(peaks) - sd**2, rel=1e-10)
    assert fit["unexplained"] == approx(1 - sd**2 / statistics.pvariance(peaks), rel=1e-10)
    assert [each["probability"] for each in fit["quantiles"]] == [0.9, 0.99]
    level = fit["quantiles"][1]
    assert level["return_period"] == 100
    assert level["estimate"] == approx(statistics.NormalDist(mean, sd).inv_cdf(0.99), rel=1e-12)
    assert level["lower"] < level["corrected"] < level["upper"]
    assert fit["p_value"] == 0.0001
    assert "sd_bounds" not in fit


def test_text_and_csv_agree_with_json(wasserfit, potomac):
    command = "fit", *potomac, "--family", "gev", "--return-period", 100, "--draws", 199
    level = wasserfit.json(*command)["quantiles"][0]
    (row,) = wasserfit.csv(*command)
    suffixes = ["", "_standard_error", "_corrected", "_lower", "_upper"]
    assert [float(row["return_level_100" + s]) for s in suffixes] == [level[k] for k in ESTIMATE]
    text, _ = wasserfit(*command)
    order = ["corrected", "lower", "upper", "estimate", "standard_error"]
    assert figures(text, "upper 1 in 100 values") == approx([level[k] for k in order], rel=0.1)
    assert figures(text, "upper 1 in 100 values")[3:] == [round(level[k]) for k in order[3:]]
    assert all(figure % 10_000 == 0 for figure in figures(text, "upper 1 in 100 values")[:3])
    assert "Use the corrected values" in text
    assert "implicit bootstrap of the efficient estimate, 199 draws" in text
    assert len({len(line) for line in text.split("\n\n")[1].splitlines()[:-1]}) == 1


@pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 1e-3), (0, 1e-150), (0, 1e150), (0, 1)])
def test_text_resolves_the_standard_error_in_any_unit(wasserfit, offset, unit):
    draw = random.Random(1)
    values = [offset + unit * draw.gauss(5, 1) for _ in range(50)]
    text, _ = wasserfit("fit", wasserfit.table("x.csv", x=values), "--family", "normal", *QUICK)
    estimate, error = figures(text, "mean")
    assert abs(estimate - statistics.fmean(values)) < 0.02 * error
    assert max(map(len, text.splitlines())) < 80


def test_text_claims_no_more_than_was_found(wasserfit, potomac, cases):
    normal = "fit", *potomac, "--family", "normal", "--draws"
    assert "The test rejects this model" in wasserfit(*normal, 19)[0]
    assert "too few draws to reject" in wasserfit(*normal, 18)[0]
    heavy = cases / "t_heavy_tail.csv", "--method", "mle"
    assert "no finite variance" in wasserfit("fit", *heavy, "--family", "t")[0]
    assert "inf%" not in wasserfit("rank", *heavy, "--families", "t,normal")[0]


def test_what_was_not_computed_is_null(wasserfit, potomac):
    fit = wasserfit.json("fit", *potomac, "--family", "gumbel", *QUICK)
    assert fit["sd"]["standard_error"] > 0
    assert [fit["sd"][key] for key in ESTIMATE[2:]] == [None] * 3
    assert fit["p_value"] is None


def test_log_is_said_and_quantiles_keep_their_unit(wasserfit, potomac, peaks):
    command = "fit", *potomac, "--family", "normal", "--log", "--quantile", 0.5, *QUICK
    fit = wasserfit.json(*command)
    assert fit["log"] is True
    assert fit["mean"]["estimate"] == approx(statistics.fmean(map(math.log, peaks)))
    assert fit["quantiles"][0]["estimate"] == approx(statistics.geometric_mean(peaks))
    assert "describe the natural logarithms" in wasserfit(*command)[0]


def test_fix_trim_and_method_reach_the_fit(wasserfit, potomac, peaks):
    command = "fit", *potomac, "--family", "gamma", "--fix", "loc=0", "--trim", "0,0.02", *QUICK
    fit = wasserfit.json(*command)
    assert (fit["params"]["loc"]["estimate"], fit["trim"]) == (0, [0, 0.02])
    text, _ = wasserfit(*command)
    assert "highest 2% trimmed" in text
    assert figures(text, "loc (fixed)") == [0]
    score = wasserfit.json("fit", *potomac, "--family", "normal", "--method", "score", *QUICK)
    assert score["method"] == "score"
    assert score["sd"]["estimate"] == approx(statistics.pstdev(peaks))


def test_counts_are_repeated_rows_and_weights_are_not(wasserfit):
    wasserfit.table("counted.csv", x=[1, 2, 4, 9], k=[3, 1, 2, 1])
    command = "fit", "counted.csv", "--column", "x", "--family", "normal"
    counted, weighted = (wasserfit.json(*command, kind, "k") for kind in ("--counts", "--weights"))
    assert (counted["n"], weighted["n"]) == (7, 4)
    assert weighted["p_value"] is None
    for fit in (counted, weighted):
        assert fit["sd"]["estimate"] == approx(normal_sd([1, 1, 1, 2, 4, 4, 9]))


def test_seed_matters_and_threads_do_not(wasserfit, potomac):
    command = "fit", *potomac, "--family", "gumbel", "--draws", 199
    first = wasserfit.json(*command, "--threads", 1)
    assert wasserfit.json(*command, "--threads", 3, "--seed", 0) == first
    assert wasserfit.json(*command, "--seed", 2**64 - 1) != first


def test_notes_and_warnings_go_to_standard_error(wasserfit, cases):
    rows = (cases / "latency_outlier.csv").read_text() + "NA\n-999\n"
    command = "fit", "-", "--family", "normal", "--missing", "-999", *QUICK
    fit = wasserfit.json(*command, stdin=rows)
    output, errors = wasserfit(*command, stdin=rows)
    assert fit["missing"] == 2
    assert "(2 missing)" in output
    assert "--trim" in fit["warnings"][0]["message"]
    for warning in fit["warnings"]:
        assert f"warning ({warning['code']}): {warning['message']}\n" in errors
        assert warning["message"] not in output


@pytest.mark.parametrize("log", [(), ("--log",)])
def test_family_from_a_reference(wasserfit, peaks, log):
    move = (lambda x: math.exp(3) * x**2) if log else (lambda x: 3 + 2 * x)
    wasserfit.table("reference.csv", flow=peaks)
    wasserfit.table("moved.csv", year=range(len(peaks)), x=map(move, peaks))
    reference = "--family-from", "reference.csv", "--family-column", "flow"
    fit = wasserfit.json("fit", "moved.csv", "--column", "x", *reference, *log, *QUICK)
    assert [each["estimate"] for each in fit["params"].values()] == approx([3, 2])
    assert fit["unexplained"] < 1e-12


@pytest.mark.parametrize("command", [("fit", "--family", "normal"), ("rank",)])
@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ("", ()),
        ("x\n1\n", ()),
        ("x\n2\n2\n2\n", ()),
        ("x\n1\n2\nthree\n4\n", ()),
        ("x,y\n1,2\n3,5\n", ()),
        ("x\n0\n1\n2\n", ("--log",)),
        ("x,k\n1,1e300\n2,1e300\n", ("--column", "x", "--counts", "k")),
    ],
)
def test_bad_data_is_named(wasserfit, command, rows, options):
    assert "error: standard input" in wasserfit.fails(1, *command, "-", *options, stdin=rows)


def test_the_probability_of_a_value_is_shown_three_ways(wasserfit, potomac):
    command = "fit", *potomac, "--family", "gev", "--at", 480000, "--side", "lower", "--draws", 999
    (found,) = wasserfit.json(*command)["probabilities"]
    assert (found["value"], found["upper"]) == (480000, 1)
    assert found["exceedance"]["upper"] == approx(1 - found["lower"])
    assert found["return_period"]["corrected"] == approx(1 / (1 - found["corrected"]))
    (row,) = wasserfit.csv(*command)
    assert float(row["exceedance_480000_upper"]) == found["exceedance"]["upper"]
    text, _ = wasserfit(*command)
    assert "one-sided" in text
    assert re.search(
        r"^upper return period of 480000, values +2\d0 +\d0 to inf", text, re.MULTILINE
    )


def test_rank(wasserfit, potomac):
    command = "rank", *potomac, "--families", "normal,cauchy,lognormal,gumbel", "--draws", 199
    ranking = wasserfit.json(*command)
    *fits, failed = ranking["fits"]
    assert [fit["family"] for fit in fits] == ["lognormal", "gumbel", "normal"]
    assert ranking["recommended"] == "lognormal"
    assert fits[0] == wasserfit.json("fit", *potomac, "--family", "lognormal", "--draws", 199)
    assert "--trim" in failed["error"]
    rows = wasserfit.csv(*command)
    assert [row["recommended"] for row in rows] == ["true", "false", "false", "false"]
    assert [bool(row["s"]) for row in rows] == [True, False, False, False]
    text, _ = wasserfit(*command)
    assert "Recommended: lognormal" in text
    assert re.search(r"^cauchy +not fitted", text, re.MULTILINE)


def test_rank_without_tests_recommends_none(wasserfit, potomac):
    ranking = wasserfit.json("rank", *potomac, *QUICK)
    assert ranking["recommended"] is None
    forms = {"exponential1", "gamma2", "weibull2", "lognormal2", "loglogistic2", "log_pearson3"}
    assert {fit["family"] for fit in ranking["fits"]} == forms | {
        family["name"] for family in wasserfit.json("families")
    } - {"cauchy"}


def test_study(wasserfit):
    command = "study", "uniform(scale=2)", "--n", "10,40", "--repetitions", 400, "--draws", 0
    command += "--method", "wasserstein"
    rows = wasserfit.json(*command)["rows"]
    assert [row["n"] for row in rows] == [10, 40]
    # For the uniform, the estimate's mean is exactly (n - 1)/n of the truth.
    sd = rows[0]["quantities"]["sd"]
    assert sd["truth"] == approx(2 / math.sqrt(12))
    assert sd["bias"] == approx(-sd["truth"] / 10, rel=0.25)
    assert sd["coverage"] is None
    row = next(row for row in wasserfit.csv(*command) if row["quantity"] == "sd")
    assert float(row["bias"]) == sd["bias"]
    assert "\nn = 40 " in wasserfit(*command)[0]


def test_rank_leads_with_the_figure_across_families(wasserfit, potomac):
    command = "rank", *potomac, "--return-period", 100, "--per-year", 1, "--draws", 199
    across = wasserfit.json(*command)["across_families"]
    assert sum(across["weights"].values()) == approx(1)
    (level,) = across["quantiles"]
    text, _ = wasserfit(*command)
    assert len(text.splitlines()) <= 24
    assert text.index("upper 100-year level") < text.index("Recommended")
    shown = re.search(r"^upper 100-year level +(\d+)", text, re.MULTILINE)[1]
    assert float(shown) == approx(level["corrected"], rel=0.05)
    row = wasserfit.csv(*command)[0]
    assert float(row["across_families_return_level_100_upper"]) == level["upper"]
