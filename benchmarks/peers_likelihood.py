"""The rows of peers.py for censored fits and regression. Each case takes a divisor for its sizes.

They need R, with its packages survival and evd.
"""

import subprocess
import tempfile
from collections.abc import Iterator

import numpy as np
from scipy import stats

import wasserfit as wf
from peers_library import gev_values
from peers_timing import Row, best, near, power, same


def in_r(package: str, job: str, *columns: np.ndarray) -> tuple[float, float]:
    """The better of two times of a job on the matrix d, after a warm-up; and its one result."""
    with tempfile.NamedTemporaryFile() as file:
        np.concatenate(columns, dtype=float).tofile(file.name)
        program = f"""
            library({package})
            d <- matrix(readBin("{file.name}", "double", 1e8), ncol = {len(columns)})
            job <- function() {{ {job} }}
            invisible(capture.output(result <- job()))
            times <- replicate(2, system.time(capture.output(invisible(job())))[["elapsed"]])
            cat(min(times), format(result, digits = 15))"""
        done = subprocess.run(
            ["Rscript", "-"], input=program.encode(), stdout=subprocess.PIPE, check=True
        )
    seconds, result = map(float, done.stdout.split())
    return seconds, result


def censored_lives(n: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(1)
    life, end = 1000 * rng.weibull(1.5, n), rng.uniform(0, 1500, n)
    return np.minimum(life, end), end < life


def censored_weibull(divisor: int) -> Iterator[Row | str]:
    def shape(hours: np.ndarray, running: np.ndarray, **options: str) -> float:
        return wf.fit(hours, "weibull2", censored=running, **options).params["c"]

    n = 10**6 // divisor
    hours, running = censored_lives(n)
    ours, c = best(lambda: shape(hours, running))
    likeliest, likeliest_c = best(lambda: shape(hours, running, method="mle"))
    job = "1 / survreg(Surv(d[, 1], 1 - d[, 2]) ~ 1)$scale"
    theirs, other = in_r("survival", job, hours, running)
    task = f"Weibull fit of {power(n)} units, {running.mean():.0%} censored"
    yield Row(task, "R's `survreg`", ours, theirs, *near("c", c, other, 10 / n**0.5))
    agreement = same("c", likeliest_c, other, 1e-6)
    yield Row("The same by `mle`", "R's `survreg`", likeliest, theirs, *agreement)
    data = stats.CensoredData.right_censored(hours, running)
    theirs, other = best(lambda: stats.weibull_min.fit(data, floc=0)[0])
    peer = "`scipy.stats.weibull_min.fit`"
    yield Row(task, peer, ours, theirs, *near("c", c, other, 10 / n**0.5))
    more = censored_lives(10 * n)
    longer, _ = best(lambda: shape(*more))
    yield f"A censored fit of ten times as many units takes {longer / ours:.1f} times as long."


def trending_gev(divisor: int) -> Iterator[Row]:
    year = np.arange(100.0)
    x = gev_values(100) + 0.02 * year
    ours, found = best(
        lambda: wf.regress(x, "gev", loc={"year": year}).infer(
            given={"year": 99}, return_periods=[100]
        )
    )
    # With the covariate 0 in the last year, fgev's parameter `quantile` is that year's level.
    job = """fit <- fgev(d[, 1], nsloc = data.frame(t = (d[, 2] - 99) / 100), prob = 0.01)
             confint(profile(fit, which = "quantile"))[2]"""
    theirs, upper = in_r("evd", job, x, year)
    task = "trending GEV of 100 values, with a test and all profile intervals"
    answers = same("its upper bound", found.return_levels[100].upper, upper, 0.01)
    yield Row(task, "R's `evd::fgev`, with that of the level", ours, theirs, *answers)


CASES = [censored_weibull, trending_gev]
