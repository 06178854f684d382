"""What the Matplotlib pictures share: their axes, colours and marks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import Array
from ._diagnostics import AxisRange, QuantilePlot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

MODEL = "#17609f"
DATA = "#1c2733"
BARS = "#b4bec9"
MARKED = "#c2570c"


def panels_for(
    axes: Axes | Iterable[Axes] | None, count: int, size: tuple[float, float] | None = None
) -> tuple[Figure, list[Axes]]:
    try:
        from matplotlib.axes import Axes
    except ImportError as error:
        raise ImportError("plotting needs Matplotlib: pip install matplotlib") from error
    if axes is None:
        from matplotlib import pyplot

        size = size or (0.8 + 3.9 * count, 3.9)
        figure, made = pyplot.subplots(1, count, figsize=size, layout="constrained", squeeze=False)
        for panel in made.flat:
            panel.spines[["top", "right"]].set_visible(False)
        return figure, list(made.flat)
    panels = list(np.ravel(np.array([*axes] if isinstance(axes, Iterable) else [axes], object)))
    if len(panels) != count or not all(isinstance(panel, Axes) for panel in panels):
        raise ValueError(f"`axes` must be {count} Matplotlib Axes")
    # The figure of a subfigure is the whole.
    return panels[0].figure.figure, panels


def _label_in_plain(axis: Axis, ratio: float) -> None:
    """Over few decades, Matplotlib's own labels of a logarithmic axis run into each other."""
    from matplotlib import ticker

    rounds = ticker.MaxNLocator(5) if ratio < 5 else ticker.LogLocator(subs=(1, 2, 5))
    axis.set_major_locator(rounds)
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(ticker.NullLocator())


def span(panel: Axes, x: AxisRange, y: AxisRange) -> None:
    for name, axis in ("x", x), ("y", y):
        panel.set(**{f"{name}scale": "log" if axis.log else "linear"})
        if axis.low < axis.high:
            panel.set(**{f"{name}lim": (axis.low, axis.high)})
        if axis.log and 1e-3 < axis.low < axis.high < min(1e6, 400 * axis.low):
            _label_in_plain(getattr(panel, f"{name}axis"), axis.high / axis.low)
    if not x.log:
        panel.locator_params(axis="x", nbins=5)


def entitle(panel: Axes, title: str, x: str, y: str, legend_at: str = "upper left") -> None:
    """The last step of a picture. A user's name is text, never a formula."""
    panel.set_title(title, parse_math=False)
    panel.set_xlabel(x, parse_math=False)
    panel.set_ylabel(y, parse_math=False)
    place: Any = legend_at
    for entry in panel.legend(loc=place, frameon=False, fontsize="small").get_texts():
        entry.set_parse_math(False)


def dots(
    panel: Axes, x: Array, y: Array, trimmed: Array | None = None, label: str = "observed"
) -> None:
    cut = np.zeros(len(x), bool) if trimmed is None else np.asarray(trimmed, bool)
    panel.plot(x[~cut], y[~cut], ".", color=DATA, markersize=5, label=label)
    if cut.any():
        panel.plot(x[cut], y[cut], ".", color=MARKED, markersize=5, label="trimmed")


def band(
    panel: Axes, along: Array, lower: Array, upper: Array, label: str, upright: bool = False
) -> None:
    """An open side runs past the panel's edge, so its limits must be set first."""
    if np.isnan(lower).all():
        return
    low, high = panel.get_xlim() if upright else panel.get_ylim()
    reach = 100 * (high - low)
    log = (panel.get_xscale() if upright else panel.get_yscale()) == "log"
    sides = np.clip([lower, upper], low / 100 if log else low - reach, high + reach)
    fill = panel.fill_betweenx if upright else panel.fill_between
    fill(along, sides[0], sides[1], color=MODEL, alpha=0.2, linewidth=0, label=label)


def interval_label(level: float, lower: Array, upper: Array) -> str:
    return f"{100 * level:g}% interval" + " (open)" * bool(np.isinf([lower, upper]).any())


def draw_qq(panel: Axes, qq: QuantilePlot, level: float, title: str, label: str) -> None:
    span(panel, qq.x_axis, qq.y_axis)
    band(panel, qq.model, qq.lower, qq.upper, f"{100 * level:g}% band")
    panel.plot(qq.model, qq.model, color=MODEL, label="perfect fit")
    dots(panel, qq.model, qq.observed, qq.trimmed)
    entitle(panel, title, "model's quantile", label)
