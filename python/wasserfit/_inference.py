"""Estimates with their uncertainty."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np

from ._arrays import Array
from ._display import Result, Table, figure


@dataclasses.dataclass(frozen=True, repr=False)
class Estimate(Result):
    """One quantity. What does not exist, or was not computed, is None.

    `corrected` is as likely to be too low as too high, and is the figure to use. An open side of
    the interval from `lower` to `upper` is infinite.
    """

    estimate: float
    standard_error: float | None
    corrected: float | None
    lower: float | None
    upper: float | None


@dataclasses.dataclass(frozen=True, repr=False)
class Inference(Result):
    """What `Fit.infer` returns."""

    params: dict[str, Estimate]
    mean: Estimate
    sd: Estimate
    #: By probability, those of the return periods included. Always in the data's own unit.
    quantiles: dict[float, Estimate]
    #: By return period.
    return_levels: dict[float, Estimate]
    #: Of the test that the data come from the family.
    p_value: float | None
    level: float
    #: "implicit_bootstrap", "asymptotic" or "none".
    interval_method: str
    #: Of `params`, then `mean` and `sd`.
    covariance: Array | None = dataclasses.field(compare=False)
    #: Whether `params`, `mean` and `sd` describe the natural logarithms.
    log: bool
    #: Why a figure is absent or an interval open.
    notes: list[str]

    def _table(self) -> Table:
        levels = {f"return period {period:g}": one for period, one in self.return_levels.items()}
        quantiles = {
            f"quantile {probability:.15g}": one
            for probability, one in self.quantiles.items()
            if one not in levels.values()
        }
        rows = [
            (name, *(figure(value, one.standard_error) for value in dataclasses.astuple(one)))
            for name, one in [
                *self.params.items(),
                ("mean", self.mean),
                ("sd", self.sd),
                *quantiles.items(),
                *levels.items(),
            ]
        ]
        title = "Estimates"
        if self.interval_method != "none":
            title += f" with {100 * self.level:g}% intervals ({self.interval_method})"
        notes = [LOG_NOTE] if self.log else []
        if self.p_value is not None:
            notes.append(f"Test of fit: p = {self.p_value:.3g}")
        header = ("", "estimate", "standard_error", "corrected", "lower", "upper")
        return Table(title, header, rows, notes + self.notes)


LOG_NOTE = "All but the distribution and its quantiles describe the natural logarithms."


def inference_of(fields: dict[str, Any], log: bool) -> Inference:
    quantiles = [(p, period, Estimate(**one)) for p, period, one in fields["quantiles"]]
    converted: dict[str, Any] = {
        "params": {name: Estimate(**one) for name, one in fields["params"].items()},
        "mean": Estimate(**fields["mean"]),
        "sd": Estimate(**fields["sd"]),
        "quantiles": {p: one for p, _, one in quantiles},
        "return_levels": {period: one for _, period, one in quantiles if period is not None},
        "covariance": np.array(fields["covariance"]) if fields["covariance"] else None,
    }
    return Inference(**(fields | converted), log=log)
