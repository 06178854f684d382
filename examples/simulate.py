"""Writes the simulated tables of this folder. Each function states its truth.

python3 examples/simulate.py
"""

import csv
import datetime
import math
import random
from collections.abc import Iterator
from pathlib import Path

Rows = Iterator[tuple[object, ...]]


def pumps(rng: random.Random) -> Rows:
    """Weibull lives with shape 1.8 and scale 9,000 hours, in a fleet of mixed ages."""
    yield "hours", "failed"
    for _ in range(80):
        life, age = rng.weibullvariate(9000, 1.8), rng.uniform(500, 8000)
        yield round(min(life, age)), "yes" if life <= age else "no"


def capacitors(rng: random.Random) -> Rows:
    """Weibull lives with shape 2 and an activation energy of 0.7 eV, tested for 2,000 hours."""
    yield "celsius", "hours", "failed"
    for celsius in (105, 125, 150):
        scale = 1000 * math.exp(0.7 * 11604.518 * (1 / (celsius + 273.15) - 1 / 398.15))
        for _ in range(15):
            life = rng.weibullvariate(scale, 2)
            yield celsius, round(min(life, 2000)), "yes" if life <= 2000 else "no"


def wells(rng: random.Random) -> Rows:
    """Lognormal concentrations with median 1.5 and s = 1.1, from three laboratories."""
    yield "well", "arsenic"
    for well in range(1, 61):
        value, limit = rng.lognormvariate(math.log(1.5), 1.1), (0.5, 1, 2)[well % 3]
        yield f"W{well}", f"{value:.2f}" if value >= limit else f"<{limit}"


def creek(rng: random.Random) -> Rows:
    """Lognormal peaks with median 2,000 and s = 0.8, but for a drought in one year of six.

    Of the 80 years before the gauge, only the floods over 9,000 are remembered.
    """
    yield "year", "peak_cfs"
    for year in range(1891, 2021):
        peak = rng.lognormvariate(math.log(2000), 0.8)
        if peak < 900:
            peak *= max(rng.uniform(-0.3, 0.3), 0)
        if year > 1970 or peak > 9000:
            yield year, round(peak)


def daily_flow(rng: random.Random) -> Rows:
    """A river that storms fill, most often in spring, and that drains fast and slowly."""
    yield "date", "flow"
    quick, slow = 0.0, 10.0
    first = datetime.date(1995, 10, 1)
    for day in range((datetime.date(2020, 10, 1) - first).days):
        date = first + datetime.timedelta(day)
        wet = rng.random() < 0.08 + 0.05 * math.cos(2 * math.pi * (date.month - 3) / 12)
        storm = rng.lognormvariate(3, 0.8) if wet else 0
        quick, slow = 0.5 * quick + storm, 0.98 * slow + 0.08 * storm
        yield date, f"{quick + slow:.1f}"


def tides(rng: random.Random) -> Rows:
    """Gumbel annual maxima with scale 14 cm, whose loc rises from 150 cm by 0.5 cm a year."""
    yield "year", "level_cm"
    for year in range(1961, 2021):
        yield year, round(150 + 0.5 * (year - 1961) - 14 * math.log(rng.expovariate(1)))


def latency(rng: random.Random) -> Rows:
    """Lognormal times with s = 0.6, of which the new version's are 15% longer; and timeouts."""
    yield "version", "ms"
    for version, median in (("old", 40), ("new", 46)):
        for _ in range(600):
            ms = 30000 if rng.random() < 0.004 else rng.lognormvariate(math.log(median), 0.6)
            yield version, f"{ms:.1f}"


if __name__ == "__main__":
    for table in pumps, capacitors, wells, creek, daily_flow, tides, latency:
        with open(Path(__file__).with_name(f"{table.__name__}.csv"), "w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(table(random.Random(1)))
