"""Sets the efficient estimator's variance at n = 10^5 against the Cramer-Rao bound.

    PYTHONPATH=build/release/python python validation/efficiency.py [SAMPLES]

The bound comes from SciPy's densities, and the samples from SciPy's generators.
"""

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special, stats

import wasserfit as wf

N = 10**5


@dataclass(frozen=True)
class Setting:
    family: str
    #: SciPy's distribution, from wasserfit's parameters.
    scipy: Callable[..., Any]
    shapes: dict[str, float]
    fixed: tuple[str, ...] = ()

    @property
    def free(self) -> dict[str, float]:
        params = self.shapes | {"loc": 0.0, "scale": 1.0}
        return {name: value for name, value in params.items() if name not in self.fixed}

    def fit(self, values: np.ndarray) -> wf.Fit:
        fixed = dict.fromkeys(self.fixed, 0)
        return wf.fit(values, self.family, fixed=fixed, method="efficient", threads=1)


def gev(xi: float, **placement: float) -> Any:
    return stats.genextreme(-xi, **placement)


SETTINGS = [
    Setting("gev", gev, {"xi": -0.2}),
    Setting("gev", gev, {"xi": 0.1}),
    Setting("gev", gev, {"xi": 0.7}),
    Setting("gamma", stats.gamma, {"a": 2}, ("loc",)),
    Setting("gamma", stats.gamma, {"a": 5}),
    Setting("weibull", stats.weibull_min, {"c": 1.5}, ("loc",)),
    Setting("weibull", stats.weibull_min, {"c": 3.5}),
    Setting("weibull", stats.weibull_min, {"c": 5}),
    Setting("logistic", stats.logistic, {}),
    Setting("student_t", stats.t, {"df": 4}),
]


def scores(setting: Setting, x: np.ndarray) -> np.ndarray:
    def slope(name: str, step: float = 1e-7) -> np.ndarray:
        above, below = (
            setting.scipy(**setting.free | {name: setting.free[name] + by}).logpdf(x)
            for by in (step, -step)
        )
        return (above - below) / (2 * step)

    return np.array([slope(name) for name in setting.free])


def bound(setting: Setting) -> np.ndarray:
    """The inverse of the Fisher information, by the trapezoidal rule in logit u."""
    logits, step = np.linspace(-30, 30, 1201, retstep=True)
    u, v = special.expit(logits), special.expit(-logits)
    truth = setting.scipy(**setting.free)
    slopes = scores(setting, np.where(logits < 0, truth.ppf(u), truth.isf(v)))
    return np.linalg.inv((slopes * u * v * step) @ slopes.T)


def own_variances(setting: Setting) -> np.ndarray:
    """Of the sample whose estimate is the truth: its quantiles at i / (n + 1)."""
    ideal = setting.scipy(**setting.free).ppf(np.arange(1, N + 1) / (N + 1))
    params = setting.fit(ideal).infer(draws=0).params
    return np.array([params[name].standard_error ** 2 for name in setting.free])


def simulated_ratios(setting: Setting, samples: int) -> np.ndarray:
    """The mean squared error, over that of the bound times the mean score in the same samples.

    The latter's expectation is exactly the bound over n, so most of the chance cancels.
    """
    truth, random = setting.scipy(**setting.free), np.random.default_rng(2026)
    ours, ideal, least = [], [], bound(setting)
    for _ in range(samples):
        x = truth.rvs(N, random_state=random)
        params = setting.fit(x).params
        ours.append([params[name] - value for name, value in setting.free.items()])
        ideal.append(least @ scores(setting, x).mean(axis=1))
    return np.square(ours).sum(axis=0) / np.square(ideal).sum(axis=0)


def main(samples: int) -> None:
    warnings.simplefilter("ignore", wf.FitWarning)
    print("| model | bound | its own covariance, over the bound | simulated, over the bound |")
    print("| --- | --- | --- | --- |")
    for setting in SETTINGS:
        least = np.diag(bound(setting))
        shapes = ",".join(f"{name}={value:g}" for name, value in setting.shapes.items())
        cells = [
            setting.family + f"({shapes})" * bool(shapes) + ", loc fixed" * bool(setting.fixed),
            " ".join(f"{name} {x:.3g}" for name, x in zip(setting.free, least, strict=True)),
            " ".join(f"{x:.3f}" for x in N * own_variances(setting) / least),
            " ".join(f"{x:.2f}" for x in simulated_ratios(setting, samples)),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
