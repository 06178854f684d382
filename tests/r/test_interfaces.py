"""R, Python and the command line give the same figures, and R runs the manual's examples."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wasserfit as wf

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("WASSERFIT", ROOT / "build/release/bin/wasserfit")).resolve()
PARTS = ["estimate", "standard_error", "corrected", "lower", "upper"]


def output_of(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_r(code, folder):
    (folder / "script.R").write_text(code)
    return output_of("Rscript", "script.R", folder=folder)


def peaks():
    return pd.read_csv(ROOT / "examples/potomac.csv")


# Whole numbers, which every reader of text takes alike.
def lives():
    random = np.random.default_rng(1)
    life, end = np.ceil(1000 * random.weibull(1.5, 60)), random.integers(300, 1500, 60)
    return pd.DataFrame({"hours": np.minimum(life, end), "failed": (life <= end).astype(int)})


def daily_rain():
    random = np.random.default_rng(2)
    dates = pd.date_range("1980-03-01", "2019-12-31")
    rain = np.round(random.gamma(0.4, 800, len(dates)))
    rain[random.random(len(dates)) < 0.01] = np.nan
    return pd.DataFrame({"date": dates, "rain": rain})


# The table, and its fit by the command, Python and R.
CASES = {
    "complete": (
        peaks,
        "--column peak_cfs --family gev --return-period 100 --per-year 1",
        lambda table: wf.fit(table.peak_cfs, "gev").infer(return_periods=[100], per_year=1),
        'wf_fit(peak_cfs ~ 1, "gev", table, return_periods = 100, per_year = 1)',
    ),
    "censored": (
        lives,
        "--column hours --failed failed --family weibull2 --quantile 0.1",
        lambda table: wf.fit(table.hours, "weibull2", failed=table.failed).infer(quantiles=[0.1]),
        'wf_fit(survival::Surv(hours, failed) ~ 1, "weibull2", table, quantiles = 0.1)',
    ),
    "water years": (
        daily_rain,
        "--column rain --time date --block year --year-start 10 --family gev --return-period 100",
        lambda table: wf.fit(
            wf.extremes(table.rain, table.date, block="year", year_start=10), "gev"
        ).infer(return_periods=[100]),
        """wf_fit(wf_extremes(rain ~ as.Date(date), table, block = "year", year_start = 10), "gev",
                  return_periods = 100)""",
    ),
    "peaks": (
        daily_rain,
        "--column rain --time date --threshold 3000 --family gpd --method mle --return-period 50",
        lambda table: wf.fit(
            wf.extremes(table.rain, table.date, threshold=3000), "gpd", method="mle"
        ).infer(return_periods=[50]),
        """wf_fit(wf_extremes(rain ~ date, table, threshold = 3000), "gpd", method = "mle",
                  return_periods = 50)""",
    ),
}


def figures_of(record):
    estimates = [*record["params"].values(), record["mean"], record["sd"], *record["quantiles"]]
    figures = [estimate[part] for part in PARTS for estimate in estimates]
    figures += [record[name] for name in ("n", "missing", "distance", "p_value")]
    return np.array([np.nan if figure is None else float(figure) for figure in figures])


@pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")
@pytest.mark.parametrize("case", CASES)
def test_the_three_agree_to_the_last_bit(case, tmp_path):
    make_table, flags, in_python, in_r = CASES[case]
    table = make_table()
    table.to_csv(tmp_path / "table.csv", index=False)
    command = PROGRAM, "fit", "table.csv", *flags.split(), "--format", "json"
    record = json.loads(output_of(*command, folder=tmp_path))
    assert record["quantiles"][0]["lower"] < record["quantiles"][0]["upper"]

    in_python(table).save(tmp_path / "python.json")
    saved = json.loads((tmp_path / "python.json").read_text())
    np.testing.assert_array_equal(figures_of(saved), figures_of(record))

    printed = run_r(
        f"""library(wasserfit)
        table <- read.csv("table.csv")
        fit <- {in_r}
        figures <- unlist(c(as.data.frame(fit)[-1], fit[c("n", "missing", "distance", "p_value")]))
        cat(sprintf("%.17g", replace(figures, is.na(figures), NaN)))""",
        tmp_path,
    )
    np.testing.assert_array_equal(np.array(printed.split(), float), figures_of(record))


def test_r_and_the_command_read_each_other_s_fits(tmp_path):
    fit = PROGRAM, "fit", ROOT / "examples/potomac.csv", "--column", "peak_cfs", "--family", "gev"
    (tmp_path / "theirs.json").write_text(output_of(*fit, "--format", "json", folder=tmp_path))
    run_r(
        f"""library(wasserfit)
        fit <- wf_fit(read.csv("{fit[2]}")$peak_cfs, "gev")
        stopifnot(identical(as.data.frame(wf_load("theirs.json")), as.data.frame(fit)))
        wf_save(fit, "ours.json")""",
        tmp_path,
    )
    compare = PROGRAM, "compare", "ours.json", "theirs.json", "--format", "json"
    assert json.loads(output_of(*compare, folder=tmp_path))["distance"] == 0


@pytest.mark.parametrize("page", ["README.md", "docs/r.md"])
def test_the_examples_run_and_print_what_the_page_shows(page, tmp_path):
    blocks = re.findall(r"^```r\n(.*?)^```$", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    code = "".join(block for block in blocks if "install" not in block)
    assert "library(wasserfit)" in code
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    printed = [line.rstrip() for line in run_r(code, tmp_path).splitlines()]
    for shown in re.findall(r"^#> (.*)$", code, re.MULTILINE):
        assert shown in printed
