"""The rows of peers.py for the Python package. Each case takes a divisor for its sizes."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import special, stats

import wasserfit as wf
from peers_timing import Row, best, near, power, same, with_either_sort


def gev_values(*shape: int) -> np.ndarray:
    """xi = 0.1 in the standard unit, where SciPy's search does not go astray."""
    x = np.random.default_rng(1).exponential(size=shape)
    x **= -0.1  # In place, so that no copy raises the process's peak memory.
    x -= 1
    x /= 0.1
    return x


def normal_values(n: int, seed: int = 1) -> np.ndarray:
    return np.random.default_rng(seed).normal(size=n)


def normal_formula(n: int) -> tuple[float, float]:
    x = normal_values(n)

    def fit() -> tuple[float, float]:
        z = special.ndtri(np.arange(1, n) / n)
        return x.mean(), np.diff(np.sort(x)) @ np.exp(-0.5 * z * z) / np.sqrt(2 * np.pi)

    time, (_, sd) = best(fit)
    return time, sd


def normal_large(divisor: int) -> Iterator[Row]:
    n = 10**7 // divisor
    x, task = normal_values(n), f"normal fit of {power(n)} values"
    ours, fit = best(lambda: wf.fit(x, "normal"))
    theirs, sd = with_either_sort(normal_formula, n)
    yield Row(task, "the same formula in NumPy", ours, theirs, *same("sd", fit.sd, sd, 1e-10))
    theirs, (_, sd) = best(lambda: stats.norm.fit(x))
    yield Row(task, "`scipy.stats.norm.fit`", ours, theirs, *near("sd", fit.sd, sd, 0.01))


def normal_small(divisor: int) -> Iterator[Row]:
    x = normal_values(50)
    ours, fit = best(lambda: wf.fit(x, "normal"), calls=1000)
    theirs, (loc, _) = best(lambda: stats.norm.fit(x), calls=1000)
    answers = same("mean", fit.mean, loc, 1e-12)
    yield Row("normal fit of 50 values", "`scipy.stats.norm.fit`", ours, theirs, *answers)


def lmoments3_fit(n: int) -> tuple[float, float]:
    from lmoments3 import distr

    x = gev_values(n)
    return best(lambda: -distr.gev.lmom_fit(x)["c"])


def gev_large(divisor: int) -> Iterator[Row]:
    n = 10**6 // divisor
    x, task, chance = gev_values(n), f"GEV fit of {power(n)} values", 10 / np.sqrt(n)
    ours, xi = best(lambda: wf.fit(x, "gev").params["xi"])
    theirs, other = best(lambda: -stats.genextreme.fit(x)[0])
    yield Row(task, "`scipy.stats.genextreme.fit`", ours, theirs, *near("xi", xi, other, chance))
    theirs, other = with_either_sort(lmoments3_fit, n)
    yield Row(task, "lmoments3", ours, theirs, *near("xi", xi, other, chance))


def gumbel_test(divisor: int) -> Iterator[Row]:
    x, draws = np.random.default_rng(1).gumbel(size=100), 999 if divisor == 1 else 99
    ours, p = best(lambda: wf.fit(x, "gumbel").infer(draws=draws).p_value)
    theirs, other = best(
        lambda: stats.goodness_of_fit(stats.gumbel_r, x, n_mc_samples=draws, rng=1).pvalue
    )
    task = f"Gumbel test of 100 values, {draws} draws"
    answers = f"p {p:.2f} and {other:.2f}, of different statistics"
    yield Row(
        task,
        "`scipy.stats.goodness_of_fit`",
        ours,
        theirs,
        answers,
        (p > 0.05) == (other > 0.05),
    )


def two_samples(n: int) -> tuple[np.ndarray, np.ndarray]:
    return normal_values(n), 1 + 2 * normal_values(n, seed=2)


def pot_distance(n: int) -> tuple[float, float]:
    import ot

    a, b = two_samples(n)
    return best(lambda: np.sqrt(ot.wasserstein_1d(a, b, p=2)))


def sorted_difference(n: int) -> tuple[float, float]:
    a, b = two_samples(n)
    return best(lambda: np.linalg.norm(np.sort(a) - np.sort(b)) / np.sqrt(n))


def distance(divisor: int) -> Iterator[Row]:
    n = 10**7 // divisor
    a, b = two_samples(n)
    ours, w2 = best(lambda: wf.distance(a, b))
    for peer, measure in [
        ("POT's `wasserstein_1d`", pot_distance),
        ("two sorts in NumPy (equal sizes only)", sorted_difference),
    ]:
        theirs, other = with_either_sort(measure, n)
        task = f"W₂ between two samples of {power(n)}"
        yield Row(task, peer, ours, theirs, *same("W₂", w2, other, 1e-8))


def vectorised_lmoments(series: int) -> tuple[float, np.ndarray]:
    """Probability-weighted moments, and Hosking's approximation of the GEV's shape."""
    grid = gev_values(series, 50)
    i = np.arange(50)
    weights = np.stack([np.ones(50), i / 49, i * (i - 1) / (49 * 48)], axis=1) / 50

    def fit() -> tuple[np.ndarray, ...]:
        b0, b1, b2 = (np.sort(grid) @ weights).T
        c = (2 * b1 - b0) / (3 * b2 - b0) - np.log(2) / np.log(3)
        k = 7.8590 * c + 2.9554 * c * c
        gamma = special.gamma(1 + k)
        scale = (2 * b1 - b0) * k / (gamma * (1 - 2**-k))
        return -k, b0 + scale * (gamma - 1) / k, scale

    time, (xi, _, _) = best(fit)
    return time, xi


def series_rows(series: int) -> tuple[np.ndarray, Callable[..., Row]]:
    """Times `fit_many`. Gives its grid, and what makes a row from a peer's time and shapes."""
    grid = gev_values(series, 50)
    ours, xi = best(lambda: wf.fit_many(grid, "gev").params["xi"])

    def row(peer: str, theirs: float, other: np.ndarray) -> Row:
        # The W-estimate of xi leans low in short series.
        answers = near("median xi", np.median(xi[: len(other)]), np.median(other), 0.15)
        task = f"GEV fits of {power(series)} series of 50, time for each"
        return Row(task, peer, ours / series, theirs / len(other), *answers)

    return grid, row


def many_series(divisor: int) -> Iterator[Row]:
    from lmoments3 import distr

    grid, row = series_rows(10**6 // divisor)
    some = grid[: max(5000 // divisor, 50)]
    loop = best(lambda: [-distr.gev.lmom_fit(x)["c"] for x in some])
    yield row(f"a loop of lmoments3 over {len(some):,}", *loop)
    few = grid[: max(100 // divisor, 10)]
    loop = best(lambda: [-stats.genextreme.fit(x)[0] for x in few])
    yield row(f"a loop of SciPy over {len(few)}", *loop)


def many_lmoments(divisor: int) -> Iterator[Row]:
    series = 10**6 // divisor
    _, row = series_rows(series)
    yield row("L-moments vectorised in NumPy", *with_either_sort(vectorised_lmoments, series))


def numpy_sort(n: int) -> tuple[float, None]:
    x = normal_values(n)
    return best(lambda: np.sort(x)[0])[0], None


def summary(divisor: int) -> Iterator[Row]:
    n = 10**8 // divisor
    theirs, _ = with_either_sort(numpy_sort, n)
    x = normal_values(n)

    def summarise() -> wf.Summary:
        result = wf.Summary()
        result.update(x)
        return result

    ours, result = best(summarise)
    low, high = wf.fit(result, "normal").sd_bounds
    task, inside = f"summary of {power(n)} values", low <= wf.fit(x, "normal").sd <= high
    answers = f"bounds {high / low - 1:.0e} apart hold the exact sd"
    yield Row(task, "`numpy.sort` alone", ours, theirs, answers, inside)


CASES = [
    normal_small,
    normal_large,
    gev_large,
    gumbel_test,
    distance,
    many_series,
    many_lmoments,
    summary,
]
