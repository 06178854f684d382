"""Pictures of fits and rankings. The numbers come from the library; this module only draws."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from ._arrays import Array
from ._canvas import (
    BARS,
    DATA,
    MARKED,
    MODEL,
    band,
    dots,
    draw_qq,
    entitle,
    interval_label,
    panels_for,
    span,
)
from ._core import Error
from ._diagnostics import Diagnostics, LifePlot, ThresholdPlot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Picture: TypeAlias = Literal["density", "qq", "return_levels", "weibull", "lognormal", "survival"]


def _as_fitted(diagnostics: Diagnostics, label: str | None) -> str:
    return "ln " * diagnostics.log + (label or "value")


def _density(panel: Axes, diagnostics: Diagnostics, label: str | None, model: str) -> None:
    histogram, curve = diagnostics.histogram, diagnostics.curve
    outside = histogram.below + histogram.above
    bars = f"observed ({100 * outside:.2g}% not drawn)" if outside else "observed"
    panel.stairs(histogram.density, histogram.edges, fill=True, color=BARS, label=bars)
    if len(curve.x):
        panel.plot(curve.x, curve.density, color=MODEL, label="fitted model")
    span(panel, histogram.x_axis, histogram.y_axis)
    title = f"Density: {model.splitlines()[0]}" if model else "Density"
    entitle(panel, title, _as_fitted(diagnostics, label), "density", "best")


def _qq(panel: Axes, diagnostics: Diagnostics, label: str | None, _: str) -> None:
    unit = _as_fitted(diagnostics, label)
    draw_qq(panel, diagnostics.qq, diagnostics.level, "Quantiles (Q-Q)", unit)


def _return_levels(panel: Axes, diagnostics: Diagnostics, label: str | None, _: str) -> None:
    levels = diagnostics.return_levels
    span(panel, levels.x_axis, levels.y_axis)
    sides = levels.lower, levels.upper
    band(panel, levels.period, *sides, interval_label(diagnostics.level, *sides))
    corrected = not np.isnan(levels.corrected).all()
    if corrected:
        panel.plot(levels.period, levels.corrected, color=MODEL, label="corrected")
    style: dict[str, Any] = {"linestyle": "--", "linewidth": 1} if corrected else {}
    panel.plot(levels.period, levels.estimate, color=MODEL, label="plain estimate", **style)
    dots(panel, levels.observed_period, levels.observed, levels.trimmed)
    if levels.chance is not None and levels.chance_period is not None:
        top = panel.secondary_xaxis("top")
        top.set_xticks(levels.chance_period, [f"{100 * chance:g}%" for chance in levels.chance])
        top.minorticks_off()
        top.set_xlabel(levels.chance_meaning)
    low = levels.tail == "lower"
    title, place = ("Low return levels", "upper right") if low else ("Return levels", "upper left")
    entitle(panel, title, "return period T", label or levels.meaning, place)


def _lives_in(diagnostics: Diagnostics) -> LifePlot:
    if diagnostics.life is None:
        raise Error("probability paper and the survival curve need `life=True`")
    return diagnostics.life


def _fitted_lives(panel: Axes, diagnostics: Diagnostics, y: Array, model: str) -> None:
    life = _lives_in(diagnostics)
    sides = life.lower, life.upper
    band(panel, y, *sides, interval_label(diagnostics.level, *sides), upright=True)
    panel.plot(life.estimate, y, color=MODEL, label=model)


def _paper(name: str, panel: Axes, diagnostics: Diagnostics, label: str | None, model: str) -> None:
    life = _lives_in(diagnostics)
    if name not in life.papers:
        raise Error(f"{name} paper needs positive values; draw 'survival' or 'qq'")
    paper = life.papers[name]
    span(panel, paper.x_axis, paper.y_axis)
    limits = panel.get_ylim()  # Ticks beyond them would move them.
    panel.set_yticks(paper.tick_y, [f"{100 * p:g}%" for p in paper.tick_probability])
    panel.set_ylim(limits)
    panel.grid(color=BARS, linewidth=0.4)
    _fitted_lives(panel, diagnostics, paper.y, model)
    dots(panel, life.observed, paper.observed_y)
    failures = diagnostics.life_study and not diagnostics.complete
    share = "share failed" if failures else "cumulative probability"
    entitle(panel, f"{name.capitalize()} paper", label or "value", share, "best")


def _survival(panel: Axes, diagnostics: Diagnostics, label: str | None, _: str) -> None:
    life = _lives_in(diagnostics)
    span(panel, life.value_axis, life.survival_axis)
    _fitted_lives(panel, diagnostics, 1 - life.probability, "fitted model")
    panel.step(life.step_x, life.step_survival, where="post", color=DATA, label="observed")
    entitle(panel, "Survival", label or "value", "share surviving", "best")


def _usual_pictures(diagnostics: Diagnostics) -> list[str]:
    if not diagnostics.life_study:
        return ["density", "qq", "return_levels"]
    return [next(iter(_lives_in(diagnostics).papers), "density").lower(), "survival", "qq"]


_PICTURES: dict[str, Callable[[Axes, Diagnostics, str | None, str], None]] = {
    "density": _density,
    "qq": _qq,
    "return_levels": _return_levels,
    "weibull": functools.partial(_paper, "Weibull"),
    "lognormal": functools.partial(_paper, "lognormal"),
    "survival": _survival,
}


LIFE_PICTURES = frozenset({"weibull", "lognormal", "survival"})


def picture_names(pictures: str | Sequence[str] | None) -> list[str]:
    """Checked; empty for the usual ones."""
    if pictures is None:
        return []
    names = [pictures] if isinstance(pictures, str) else list(pictures)
    if not names or not all(name in _PICTURES for name in names):
        raise Error(f"`pictures` must be among {', '.join(_PICTURES)}")
    return names


def plot_fit(
    diagnostics: Diagnostics,
    axes: Axes | Iterable[Axes] | None,
    names: list[str],
    label: str | None,
    model: str,
) -> Figure:
    """`label` names the values. `model` is its title, with any second line for a legend."""
    names = names or _usual_pictures(diagnostics)
    figure, panels = panels_for(axes, len(names))
    for name, panel in zip(names, panels, strict=True):
        _PICTURES[name](panel, diagnostics, label, model)
    return figure


def plot_thresholds(scan: ThresholdPlot, axes: Iterable[Axes] | None, label: str) -> Figure:
    """Draw the shape and the return level against the threshold."""
    if not len(scan.threshold):
        raise Error("no threshold leaves enough peaks to fit, so there is nothing to plot")
    figure, panels = panels_for(axes, 2)
    level = f"{scan.period:g}-year level"
    for panel, (curve, title, unit) in zip(
        panels, [(scan.shape, "Shape", "xi"), (scan.return_level, level, label)], strict=True
    ):
        span(panel, scan.x_axis, curve.y_axis)
        sides = curve.lower, curve.upper
        band(panel, scan.threshold, *sides, interval_label(scan.level, *sides))
        panel.plot(scan.threshold, curve.corrected, ".-", color=MODEL, label="corrected")
        panel.axvline(
            scan.chosen, color=MARKED, linestyle="--", linewidth=1, label="threshold used"
        )
        entitle(panel, title, f"threshold: {label}", unit, "best")
    return figure


def plot_families(
    fitted: list[tuple[str, float, float | None]],
    measure: str,
    recommended: str | None,
    axes: Axes | None,
) -> Figure:
    """Draw a bar for each family's name, `measure` and p-value, the first at the top."""
    if not fitted:
        raise ValueError("no family could be fitted, so there is nothing to plot")
    figure, (panel,) = panels_for(axes, 1, (6.5, 1.3 + 0.25 * len(fitted)))
    names, distances, tests = zip(*fitted, strict=True)
    colours = [MODEL if name == recommended else BARS for name in names]
    bars = panel.barh(range(len(fitted)), distances, color=colours)
    labels = ["" if p is None else f"p = {p:.2g}" for p in tests]
    panel.bar_label(bars, labels, padding=4, fontsize="small")
    # A user's name for a family is text, never a formula.
    panel.set_yticks(range(len(fitted)), names, parse_math=False)
    panel.margins(x=0.17)
    panel.set(xlabel=measure, ylim=(len(fitted) - 0.4, -0.6))
    panel.set_title(f"Recommended: {recommended or 'none'}", parse_math=False)
    return figure
