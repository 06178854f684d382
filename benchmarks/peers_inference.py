"""The rows of peers.py for default intervals and tests. Each case takes a divisor for its sizes."""

import multiprocessing
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from scipy import stats

import wasserfit as wf
from peers_library import gev_values, numpy_sort
from peers_timing import Row, best, in_turns, power, with_either_sort

SCIPY_FIT = "one `scipy.stats.genextreme.fit`"
TRUE_LEVEL = wf.distribution("gev", xi=0.1).quantile(0.99)


def holds(name: str, value: float, estimate: wf.Estimate) -> tuple[str, bool]:
    text = f"{name}, {value:.3f}, against {estimate.lower:.3f} to {estimate.upper:.3f}"
    return text, estimate.lower < value < estimate.upper


def gev_intervals(divisor: int) -> Iterator[Row]:
    x = gev_values(100)
    (ours, result), (theirs, xi) = in_turns(
        lambda: wf.fit(x, "gev").infer(return_periods=[100]), lambda: -stats.genextreme.fit(x)[0]
    )
    task = "GEV fit of 100 values, with intervals and test"
    yield Row(task, SCIPY_FIT, ours, theirs, *holds("its xi", xi, result.params["xi"]))


def large_intervals(divisor: int) -> Iterator[Row]:
    n = 10**7 // divisor
    theirs, _ = with_either_sort(numpy_sort, n)
    fit = wf.fit(gev_values(n), "gev")
    ours, result = best(lambda: fit.infer(return_periods=[100]))
    task = f"what intervals and test add to a GEV fit of {power(n)} values"
    answers = holds("the true level", TRUE_LEVEL, result.return_levels[100])
    yield Row(task, "`numpy.sort` alone", ours, theirs, *answers)


def levels_of(grid: np.ndarray) -> tuple[np.ndarray, ...]:
    inference = wf.fit_many(grid, "gev", return_periods=[100], draws=9999, warn=False).inference
    level = inference.return_levels[100]
    return level.corrected, level.lower, level.upper, inference.p_value


def bytes_for_each(series: int) -> float:
    """The rise of a fresh process's high-water mark, beyond the values themselves."""

    def memory(field: str) -> int:
        return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])

    grid = gev_values(series, 50)
    before = memory("VmRSS")
    levels_of(grid)
    return (memory("VmHWM") - before) / series


def many_intervals(divisor: int) -> Iterator[Row | str]:
    series = 10**6 // divisor
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        size = fresh.submit(bytes_for_each, series).result()
    grid = gev_values(series, 50)
    theirs, _ = best(lambda: wf.fit_many(grid, "gev", return_periods=[100], warn=False).n[0])
    ours, (_, lower, upper, p) = best(lambda: levels_of(grid))
    covered, rejected = np.mean((lower < TRUE_LEVEL) & (upper > TRUE_LEVEL)), np.mean(p <= 0.05)
    task = f"{power(series)} series of 50, with a corrected level, interval and p-value"
    answers = f"{covered:.1%} covered, {rejected:.1%} rejected"
    agree = 0.93 <= covered <= 0.97 and 0.03 <= rejected <= 0.07
    yield Row(task, "their plain fits and levels", ours, theirs, answers, agree)
    yield f"A batch with intervals peaks at {size:.0f} bytes a series."


def ranked(x: np.ndarray) -> tuple[str, bool]:
    """What a default ranking of GEV values recommends, and whether it lets the GEV stand."""
    ranking = wf.rank(x, threads=2)
    p = ranking["gev"].inference.p_value
    return f"recommends {ranking.recommended}; the GEV's p is {p:.2f}", p > 0.05


def rank_small(divisor: int) -> Iterator[Row]:
    few, many = gev_values(100), gev_values(10_000)
    (ours, answers), (longer, long_answers), (theirs, _) = in_turns(
        lambda: ranked(few), lambda: ranked(many), lambda: stats.genextreme.fit(few)
    )
    yield Row("`rank` of 100 values, with tests", SCIPY_FIT, ours, theirs, *answers)
    yield Row("The same of 10,000 values", "that of 100", longer, ours, *long_answers)


def rank_large(divisor: int) -> Iterator[Row]:
    n = 10**7 // divisor
    theirs, _ = with_either_sort(numpy_sort, n)
    x = gev_values(n)
    ours, answers = best(lambda: ranked(x))
    task = f"`rank` of {power(n)} values, with tests"
    yield Row(task, "`numpy.sort` alone", ours, theirs, *answers)


CASES = [gev_intervals, large_intervals, many_intervals, rank_small, rank_large]
