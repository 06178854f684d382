"""The numbers behind the pictures. No array holds more than 500 values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ._arrays import Array
from ._display import Result


@dataclass(frozen=True, repr=False, eq=False)
class Histogram(Result):
    """Bins of equal width. `below` and `above` are the shares that lie outside the edges."""

    edges: Array
    density: Array
    below: float
    above: float


@dataclass(frozen=True, repr=False, eq=False)
class DensityCurve(Result):
    """The model's density over the histogram and a margin."""

    x: Array
    density: Array


@dataclass(frozen=True, repr=False, eq=False)
class QuantilePlot(Result):
    """Order statistics against the model's quantiles, with a pointwise band."""

    probability: Array
    model: Array
    observed: Array
    lower: Array
    upper: Array


@dataclass(frozen=True, repr=False, eq=False)
class ReturnLevels(Result):
    """The quantile at 1 - 1/period in the data's own unit, with NaN for what is absent."""

    period: Array
    estimate: Array
    corrected: Array
    lower: Array
    upper: Array
    observed_period: Array
    observed: Array


@dataclass(frozen=True, repr=False, eq=False)
class TransportPlot(Result):
    """The model's cells of equal probability, and the observation that each is carried to."""

    edges: Array
    model: Array
    observed: Array


@dataclass(frozen=True, repr=False, eq=False)
class Diagnostics(Result):
    """What `Fit.diagnostics` returns. With `log`, all but `return_levels` describe logarithms."""

    histogram: Histogram
    curve: DensityCurve
    qq: QuantilePlot
    return_levels: ReturnLevels
    transport: TransportPlot
    level: float
    log: bool
    trim: tuple[float, float]


def diagnostics_of(fields: dict[str, Any]) -> Diagnostics:
    parts = {
        "histogram": Histogram,
        "curve": DensityCurve,
        "qq": QuantilePlot,
        "return_levels": ReturnLevels,
        "transport": TransportPlot,
    }
    return Diagnostics(**(fields | {name: part(**fields[name]) for name, part in parts.items()}))
