"""The tests and intervals of `compare`, and the change that `delta` keeps.

PYTHONPATH=build/release/python python validation/transport.py
"""

import numpy as np
from scipy import stats

import wasserfit as wf

SAMPLES = 1000
SPREAD = 1.2


def rejections(n: int, factor: float, rounded: bool) -> str:
    rng = np.random.default_rng(1)
    p_values = []
    for seed in range(SAMPLES):
        a, b = rng.lognormal(0, SPREAD, (2, n)) * [[1], [factor]]
        a, b = (a.round(), b.round()) if rounded else (a, b)
        result = wf.compare(a, b, draws=199, seed=seed)
        p_values.append([result.rank_p_value, result.p_value, stats.ks_2samp(a, b).pvalue])
    return " | ".join(f"{100 * share:.1f}" for share in np.mean(np.array(p_values) <= 0.05, axis=0))


def coverage(n: int, p: float) -> float:
    rng = np.random.default_rng(2)
    truth = 0.22 * stats.lognorm.ppf(p, SPREAD)
    covered = 0
    for _ in range(SAMPLES):
        a, b = rng.lognormal(0, SPREAD, (2, n)) * [[1], [1.22]]
        difference = wf.compare(a, b, draws=0, quantiles=[p]).quantile_differences[p]
        covered += difference.lower <= truth <= difference.upper
    return covered / SAMPLES


def worst_change(delta: str | None, change: np.ufunc) -> float:
    """At the deciles, for three gammas and 30 years of days."""
    rng = np.random.default_rng(3)
    seen, past, future = rng.gamma([[4], [8.15], [16]], [[7.5], [3.68], [2.63]], (3, 10_950))
    options = {"delta": delta} if delta else {"extrapolate": True}
    corrected = wf.TransportMap(past, seen, **options)(future)
    deciles = np.quantile([corrected, seen, future, past], np.arange(1, 10) / 10, axis=1).T
    return np.abs(change(*deciles[:2]) / change(*deciles[2:]) - 1).max()


def main() -> None:
    print("| second sample | n a side | rejected, %: ranks | distance | Kolmogorov-Smirnov |")
    print("| --- | --- | --- | --- | --- |")
    for factor, n in (1.22, 2000), (1, 2000), (1, 30):
        for rounded in False, True:
            name = ("22% larger" if factor > 1 else "the same") + ", both rounded" * rounded
            print(f"| {name} | {n:,} | {rejections(n, factor, rounded)} |", flush=True)
    for n, p in (30, 0.5), (2000, 0.5), (2000, 0.99):
        print(f"The difference at {p} of {n} a side: {coverage(n, p):.1%} covered")
    for delta, change in ("ratio", np.divide), ("difference", np.subtract):
        kept, plain = worst_change(delta, change), worst_change(None, change)
        print(f"A decile's {delta} is off by {kept:.2%} with delta, and {plain:.0%} without")


if __name__ == "__main__":
    main()
