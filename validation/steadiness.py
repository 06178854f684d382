"""How far the Potomac's 100-year flood and its bounds move over 20 seeds.

PYTHONPATH=build/release/python python validation/steadiness.py
"""

from pathlib import Path

import numpy as np

import wasserfit as wf


def main() -> None:
    record = Path(__file__).parents[1] / "examples/potomac.csv"
    peaks = np.loadtxt(record, delimiter=",", skiprows=1, usecols=1)
    print("| family | corrected | lower bound | upper bound |\n| --- | --- | --- | --- |")
    for family, log in ("gev", False), ("lognormal", False), ("pearson3", True):
        fit = wf.fit(peaks, family, log=log)
        levels = [fit.infer(return_periods=[100], seed=i).return_levels[100] for i in range(20)]
        parts = np.transpose([[each.corrected, each.lower, each.upper] for each in levels])
        cells = [
            f"{round(x.min(), -2):,.0f} to {round(x.max(), -2):,.0f} ({x.max() / x.min() - 1:.1%})"
            for x in parts
        ]
        print(f"| {family}{', log' * log} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
