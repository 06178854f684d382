"""Sets the error and the interval of a GEV's 0.99 quantile beside L-moments and likelihood.

PYTHONPATH=build/release/python python validation/rivals.py [SAMPLES]
"""

import sys
import warnings
from collections.abc import Iterator

import numpy as np
from profile_likelihood import Profile

import wasserfit as wf

P = 0.99
SETTINGS = [(-0.2, 50), (0.1, 30), (0.1, 100), (0.3, 30), (0.3, 100)]


def figures(samples: np.ndarray) -> Iterator[tuple[str, np.ndarray, np.ndarray | None]]:
    """For each method, its value and its two bounds in every sample."""
    batch = wf.fit_many(samples, "gev", quantiles=[P], draws=9999, threads=1)
    level = batch.inference.quantiles[P]
    yield "corrected", level.corrected, np.array([level.lower, level.upper])
    yield "plain", level.estimate, None

    moments = wf.fit_many(samples, "gev", quantiles=[P], method="lmoments", threads=1)
    yield "L-moments", moments.quantiles[P], None

    starts = zip(*moments.params.values(), strict=True)
    profiles = [Profile(x, P, *start) for x, start in zip(samples, starts, strict=True)]
    bounds = np.transpose([each.interval() for each in profiles])
    yield "likelihood", np.array([each.quantile for each in profiles]), bounds

    for name, options, inference in [
        ("L-moments, corrected", {"method": "lmoments"}, {}),
        ("`intervals` wasserstein", {}, {"intervals": "wasserstein"}),
    ]:
        levels = [
            wf.fit(x, "gev", **options)
            .infer(quantiles=[P], draws=999, seed=seed, threads=1, **inference)
            .quantiles[P]
            for seed, x in enumerate(samples)
        ]
        value, *ends = np.array([[q.corrected, q.lower, q.upper] for q in levels], float).T
        yield name, value, np.array(ends)


def main(count: int) -> None:
    warnings.simplefilter("ignore", wf.FitWarning)
    print("| xi, n | value | low, % | median error | rms error | median width | coverage, % |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for xi, n in SETTINGS:
        model = wf.distribution("gev", xi=xi)
        truth, label = model.quantile(P), f"{xi}, {n}"
        for name, value, bounds in figures(model.draw((count, n), seed=2026)):
            error = value - truth
            cells = [label, name, f"{100 * np.mean(error < 0):.0f}"]
            cells += [f"{np.median(abs(error)):.2f}", f"{np.sqrt(np.mean(error**2)):.2f}", "", ""]
            if bounds is not None:
                covered = (bounds[0] <= truth) & (truth <= bounds[1])
                cells[-2:] = (
                    f"{np.median(bounds[1] - bounds[0]):.2f}",
                    f"{100 * covered.mean():.1f}",
                )
            print(f"| {' | '.join(cells)} |", flush=True)
            label = ""


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
