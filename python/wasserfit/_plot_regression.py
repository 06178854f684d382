"""Pictures of a regression. The numbers come from the library; this module only draws."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ._canvas import DATA, MARKED, MODEL, dots, draw_qq, entitle, panels_for, span
from ._diagnostics import QuantileCurves, RegressionDiagnostics
from ._display import brief

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def _draw_rows(panel: Axes, curves: QuantileCurves) -> None:
    x, lower, upper = curves.row_x, curves.row_lower, curves.row_upper
    exact, above, below = lower == upper, np.isinf(upper), np.isinf(lower)
    if exact.any():
        dots(panel, x[exact], lower[exact])
    for rows, y, marker, name in (above, lower, "^", "at least"), (below, upper, "v", "at most"):
        if rows.any():
            panel.plot(x[rows], y[rows], marker, color=MARKED, fillstyle="none", label=name)
    if (rows := ~(exact | above | below)).any():
        panel.vlines(x[rows], lower[rows], upper[rows], DATA, linewidth=0.6, label="between")


def _draw_curves(panel: Axes, covariate: str, curves: QuantileCurves, label: str) -> None:
    span(panel, curves.x_axis, curves.y_axis)
    x = curves.x
    if curves.labels:
        panel.set_xticks(x, curves.labels, parse_math=False)
    dashes = iter(["--", "-.", (0, (8, 2, 1, 2, 1, 2)), ":"])
    # From the top, as they lie in the picture.
    for p, y in zip(curves.probabilities[::-1], curves.quantiles[::-1], strict=True):
        style: dict[str, Any] = (
            {"linestyle": "-"} if p == 0.5 else {"linestyle": next(dashes), "linewidth": 1}
        )
        along = (x, y)
        if curves.labels:  # A level bar for each, with a gap after it.
            along = (x[:, None] + [-0.3, 0.3, np.nan]).ravel(), np.repeat(y, 3)
        panel.plot(*along, color=MODEL, label=f"{100 * p:.10g}%", **style)
    _draw_rows(panel, curves)
    held = ", ".join(f"{name} = {brief(value)}" for name, value in curves.held.items())
    entitle(panel, f"Quantiles at {held}" if held else "Quantiles", covariate, label, "best")


def plot_regression(
    diagnostics: RegressionDiagnostics, axes: Iterable[Axes] | None, label: str
) -> Figure:
    figure, (*panels, last) = panels_for(axes, len(diagnostics.curves) + 1)
    for panel, (covariate, curves) in zip(panels, diagnostics.curves.items(), strict=True):
        _draw_curves(panel, covariate, curves, label)
    draw_qq(last, diagnostics.residuals, diagnostics.level, "Residuals (Q-Q)", "residual")
    return figure
