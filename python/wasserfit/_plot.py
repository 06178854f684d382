"""Pictures of fits and rankings. The numbers come from the library; this module only draws."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import Array
from ._diagnostics import AxisRange, Diagnostics

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MODEL = "#17609f"
_DATA = "#1c2733"
_BARS = "#b4bec9"
_TRIMMED = "#c2570c"


def _panels(
    axes: Axes | Iterable[Axes] | None, count: int, size: tuple[float, float]
) -> tuple[Figure, list[Axes]]:
    try:
        from matplotlib.axes import Axes
    except ImportError as error:
        raise ImportError("plotting needs Matplotlib: pip install matplotlib") from error
    if axes is None:
        from matplotlib import pyplot

        figure, made = pyplot.subplots(1, count, figsize=size, layout="constrained", squeeze=False)
        for panel in made.flat:
            panel.spines[["top", "right"]].set_visible(False)
        return figure, list(made.flat)
    panels = list(np.ravel(np.array([*axes] if isinstance(axes, Iterable) else [axes], object)))
    if len(panels) != count or not all(isinstance(panel, Axes) for panel in panels):
        raise ValueError(f"`axes` must be {count} Matplotlib Axes")
    # The figure of a subfigure is the whole.
    return panels[0].figure.figure, panels


def _span(panel: Axes, x: AxisRange, y: AxisRange) -> None:
    for name, axis in ("x", x), ("y", y):
        panel.set(**{f"{name}scale": "log" if axis.log else "linear"})
        if axis.low < axis.high:
            panel.set(**{f"{name}lim": (axis.low, axis.high)})


def _observations(panel: Axes, x: Array, y: Array, diagnostics: Diagnostics) -> None:
    cut = np.asarray(diagnostics.qq.trimmed, bool)
    panel.plot(x[~cut], y[~cut], ".", color=_DATA, markersize=5, label="observed")
    if cut.any():
        panel.plot(x[cut], y[cut], ".", color=_TRIMMED, markersize=5, label="trimmed")


def _band(panel: Axes, x: Array, lower: Array, upper: Array, label: str) -> None:
    """An open side runs past the panel's edge, so its limits must be set first."""
    low, high = panel.get_ylim()
    reach = 100 * (high - low)
    sides = np.clip([lower, upper], low - reach, high + reach)
    panel.fill_between(x, sides[0], sides[1], color=_MODEL, alpha=0.2, linewidth=0, label=label)


def _density(panel: Axes, diagnostics: Diagnostics, unit: str) -> None:
    histogram, curve = diagnostics.histogram, diagnostics.curve
    outside = histogram.below + histogram.above
    label = f"observed ({100 * outside:.2g}% not drawn)" if outside else "observed"
    panel.stairs(histogram.density, histogram.edges, fill=True, color=_BARS, label=label)
    if len(curve.x):
        panel.plot(curve.x, curve.density, color=_MODEL, label="fitted model")
    _span(panel, histogram.x_axis, histogram.y_axis)
    panel.set(title="Density", xlabel=unit, ylabel="density")


def _qq(panel: Axes, diagnostics: Diagnostics, unit: str) -> None:
    qq = diagnostics.qq
    _span(panel, qq.x_axis, qq.y_axis)
    panel.set(title="Quantiles (Q-Q)", xlabel="model's quantile", ylabel=unit)
    _band(panel, qq.model, qq.lower, qq.upper, f"{100 * diagnostics.level:g}% band")
    panel.plot(qq.model, qq.model, color=_MODEL, label="perfect fit")
    _observations(panel, qq.model, qq.observed, diagnostics)


def _return_levels(panel: Axes, diagnostics: Diagnostics) -> None:
    levels = diagnostics.return_levels
    _span(panel, levels.x_axis, levels.y_axis)
    panel.set(title="Return levels", xlabel="return period T", ylabel=levels.meaning or "value")
    if not np.isnan(levels.lower).all():
        is_open = np.isinf([levels.lower, levels.upper]).any()
        label = f"{100 * diagnostics.level:g}% interval" + (" (open)" if is_open else "")
        _band(panel, levels.period, levels.lower, levels.upper, label)
    corrected = not np.isnan(levels.corrected).all()
    if corrected:
        panel.plot(levels.period, levels.corrected, color=_MODEL, label="corrected")
    style: dict[str, Any] = {"linestyle": "--", "linewidth": 1} if corrected else {}
    panel.plot(levels.period, levels.estimate, color=_MODEL, label="plain estimate", **style)
    _observations(panel, levels.observed_period, levels.observed, diagnostics)


def plot_fit(diagnostics: Diagnostics, axes: Iterable[Axes] | None = None) -> Figure:
    """Draw the density, the Q-Q plot and the return levels on three axes, new ones by default."""
    figure, panels = _panels(axes, 3, (12.5, 3.9))
    unit = "ln value" if diagnostics.log else "value"
    _density(panels[0], diagnostics, unit)
    _qq(panels[1], diagnostics, unit)
    _return_levels(panels[2], diagnostics)
    for panel in panels:
        place = None if panel is panels[0] else 2  # Upper left, away from a rising curve.
        panel.legend(loc=place, frameon=False, fontsize="small")
    panels[0].locator_params(axis="x", nbins=5)
    if panels[1].get_xscale() == "linear":
        panels[1].locator_params(axis="x", nbins=5)
    return figure


def plot_distances(
    fitted: list[tuple[str, float, float | None]], recommended: str | None, axes: Axes | None
) -> Figure:
    """Draw a bar for each family's name, distance and p-value, the first at the top."""
    if not fitted:
        raise ValueError("no family could be fitted, so there is nothing to plot")
    figure, (panel,) = _panels(axes, 1, (6.5, 1.3 + 0.25 * len(fitted)))
    names, distances, tests = zip(*fitted, strict=True)
    colours = [_MODEL if name == recommended else _BARS for name in names]
    bars = panel.barh(range(len(fitted)), distances, color=colours)
    labels = ["" if p is None else f"p = {p:.2g}" for p in tests]
    panel.bar_label(bars, labels, padding=4, fontsize="small")
    # A user's name for a family is text, never a formula.
    panel.set_yticks(range(len(fitted)), names, parse_math=False)
    panel.margins(x=0.17)
    panel.set(xlabel="distance", ylim=(len(fitted) - 0.4, -0.6))
    panel.set_title(f"Recommended: {recommended or 'none'}", parse_math=False)
    return figure
