"""The command lines whose output is frozen, and how to run one."""

import csv
import html
import io
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
FROZEN = HERE / "frozen"
PROGRAM = Path(os.environ.get("WASSERFIT", ROOT / "build/release/bin/wasserfit")).resolve()

#: Under these flags, corrected values, bounds and p-values too are those of the release.
RELEASED_INFERENCE = "--draws 999 --intervals wasserstein"

PEAKS = "potomac.csv --column peak_cfs"
SPEEDS = "michelson.csv --column speed_km_s"
READING = "--column load --where site=a --missing -999 --separator ';' --decimal , --skip 1"
INFERENCE = "--quantile 0.1 --return-period 50 --level 0.9 --draws 99 --robust --seed 3"
OPTIONS = f"--fix loc=0 --trim 0.02,0.05 {INFERENCE} --threads 2"

#: Run as text, JSON and CSV.
RESULTS = {
    "fit": f"fit {PEAKS} --family gev --return-period 100 --quantile 0.5",
    "fit_log": f"fit {PEAKS} --family pearson3 --log --return-period 100",
    "fit_options": f"fit loads.csv {READING} --counts times --family weibull {OPTIONS}",
    "fit_weights": f"fit loads.csv {READING} --weights times --family gamma --quantile 0.9",
    "fit_two_shapes": f"fit {SPEEDS} --family beta --draws 0",
    "fit_score": f"fit {PEAKS} --family gumbel --method score",
    "fit_mle": f"fit {PEAKS} --family gev --method mle",
    "fit_lmoments": f"fit {PEAKS} --family gev --method lmoments",
    "fit_groups": f"fit {SPEEDS} --by experiment --family normal --quantile 0.9",
    "fit_reference": f"fit {PEAKS} --family-from michelson.csv --family-column speed_km_s",
    "fit_stream": f"fit {PEAKS} --family lognormal --stream --quantile 0.99",
    "fit_summary": "fit peaks.wfs --family gumbel --return-period 100",
    "fit_log_summary": "fit logs.wfs --family normal --return-period 100",
    "rank": f"rank {PEAKS} --families gev,gumbel,normal --return-period 100",
    "rank_options": f"rank loads.csv {READING} --counts times --families weibull,gamma {OPTIONS}",
    "rank_log": f"rank loads.csv {READING} --weights times --families normal,gumbel --log",
    "rank_stream": f"rank {PEAKS} --families gumbel,logistic --stream --method score",
    "compare": f"compare loads.csv loads.csv {READING} --column-a load --column-b later"
    " --counts times --draws 99 --seed 3 --threads 2",
    "compare_model": f"compare loads.csv 'gumbel(loc=9,scale=4)' {READING} --weights times",
    "compare_summary": f"compare peaks.wfs {SPEEDS}",
    "study": "study 'gev(xi=0.1)' --n 30 --repetitions 20 --draws 39",
    "study_options": "study logistic --family normal --n 20,40 --method wasserstein --fix loc=0"
    " --trim 0.1,0.1 --quantile 0.9 --level 0.9 --repetitions 20 --draws 0 --seed 3 --threads 2",
    "families": "families",
}
#: These of them also write a report.
REPORTS = ["fit", "fit_log", "rank", "compare"]

#: Run as JSON only: the text need not list every family.
EVERY_FAMILY = {"rank_all": f"rank {PEAKS} --quantile 0.99 --draws 0"}

#: Run as JSON, with RELEASED_INFERENCE.
SIMULATIONS = {
    "simulated_gev": f"fit {PEAKS} --family gev --return-period 100",
    "simulated_gumbel": f"fit {PEAKS} --family gumbel --quantile 0.9 --level 0.8 --seed 7",
    "simulated_log": f"fit {PEAKS} --family pearson3 --log --return-period 100",
    "simulated_trim": f"fit {PEAKS} --family lognormal --fix loc=0 --trim 0,0.05 --quantile 0.9",
    "simulated_counts": f"fit loads.csv {READING} --counts times --family logistic",
    "simulated_groups": f"fit {SPEEDS} --by experiment --family normal",
    "simulated_rank": f"rank {PEAKS} --families gamma,normal --quantile 0.9",
}

#: Each prints a table, or writes it to mapped.csv.
MAPS = {
    "map_model": f"map {SPEEDS} --where experiment=1 --from michelson.csv --to normal",
    "map_counts": f"map loads.csv {READING} --from loads.csv --from-column load --to loads.csv"
    " --to-column later --counts times --output mapped.csv --format csv --threads 2",
    "map_weights": f"map loads.csv {READING} --from loads.csv --to peaks.wfs --weights times",
}

#: Each writes made.wfs, which is judged by a fit of it.
SUMMARIES = {
    "summarize": f"summarize {PEAKS} --output made.wfs",
    "summarize_log": f"summarize {PEAKS} --log --output made.wfs",
    "summarize_counts": f"summarize loads.csv {READING} --counts times --output made.wfs",
    "summarize_weights": f"summarize loads.csv {READING} --weights times --output made.wfs"
    " --threads 2",
    "merge": "merge peaks.wfs peaks.wfs --output made.wfs --threads 2",
}
FIT_OF_SUMMARY = "fit made.wfs --family gumbel --quantile 0.9 --draws 0 --format json"

#: By exit status.
FAILURES = {
    1: ["fit absent.csv --family normal", f"fit {SPEEDS} --family normal --where experiment=9"],
    2: ["fit", "nothing", f"fit {PEAKS} --family nothing", f"fit {PEAKS} --family gev --trim 1,1"],
}


def add_inputs(folder):
    for path in *(ROOT / "examples").glob("*.csv"), HERE / "loads.csv", *FROZEN.glob("*.wfs"):
        shutil.copy(path, folder)


def run(line, folder, status=0):
    """Gives the standard output."""
    done = subprocess.run(
        [PROGRAM, *shlex.split(line)], cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == status, done.stderr
    return done.stdout


def report_text(line, folder):
    """The words and figures of the HTML report, without its pictures."""
    run(f"{line} --report report.html", folder)
    page = (folder / "report.html").read_text()
    assert page.lower().startswith("<!doctype html>")
    assert "<svg" in page
    words = re.sub(r"<(svg|style)\b.*?</\1>|<[^>]*>", " ", page, flags=re.DOTALL)
    return " ".join(html.unescape(words).split()) + "\n"


def mapped_table(line, folder):
    printed = run(line, folder)
    return (folder / "mapped.csv").read_text() if "--output" in line else printed


def rows_of(table):
    """A CSV table as a dictionary for each row, with numbers for numbers and None for nothing."""
    separator = ";" if ";" in table.partition("\n")[0] else ","

    def value(cell):
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            return cell or None

    rows = csv.DictReader(io.StringIO(table), delimiter=separator)
    return [{name: value(cell) for name, cell in row.items()} for row in rows]


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def frozen(name):
    return json.loads((FROZEN / f"{name}.json").read_text())
