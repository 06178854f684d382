"""Pictures of fits and rankings. The numbers come from the library; this module only draws."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from ._diagnostics import Diagnostics
    from ._rank import Ranking

_Array = NDArray[np.float64]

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


def _limits(core: _Array, rest: _Array, share: float) -> tuple[float, float]:
    """The range of `core`, grown by at most `share` of its length at each end to show `rest`."""
    core = core[np.isfinite(core)]
    low, high = core.min(), core.max()
    reach = share * (high - low)
    shown = np.clip(np.append(rest[~np.isnan(rest)], [low, high]), low - reach, high + reach)
    return float(shown.min()), float(shown.max())


def _long_tailed(low: float, high: float, observed: _Array) -> bool:
    return bool(low > 0 and high / 100 > observed[len(observed) // 2])


def _scale(low: float, high: float, log: bool) -> tuple[str, tuple[float | None, float | None]]:
    if log:
        return "log", (low / 1.3, high * 1.3)
    margin = 0.04 * (high - low)
    return "linear", (low - margin, high + margin) if low < high else (None, None)


def _kept(diagnostics: Diagnostics) -> NDArray[np.bool_]:
    low, high = diagnostics.trim
    probability = diagnostics.qq.probability
    kept = (probability >= low) & (probability <= 1 - high)
    # A narrow window may fall between two plotting positions.
    return np.asarray(kept if kept.any() else ~kept)


def _observations(panel: Axes, x: _Array, y: _Array, kept: NDArray[np.bool_]) -> None:
    panel.plot(x[kept], y[kept], ".", color=_DATA, markersize=5, label="observed")
    if not kept.all():
        panel.plot(x[~kept], y[~kept], ".", color=_TRIMMED, markersize=5, label="trimmed")


def _band(panel: Axes, x: _Array, lower: _Array, upper: _Array, label: str) -> None:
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
    core = np.append(histogram.density, 0)
    if len(curve.x):
        panel.plot(curve.x, curve.density, color=_MODEL, label="fitted model")
        # The curve may have a pole, so its top few points do not set the scale alone.
        core = np.append(core, np.sort(curve.density)[len(curve.x) * 49 // 50])
    top = 1.25 * _limits(core, curve.density, 0.5)[1]
    panel.set(title="Density", xlabel=unit, ylabel="density", ylim=(0, top))


def _qq(panel: Axes, diagnostics: Diagnostics, unit: str) -> None:
    qq, kept = diagnostics.qq, _kept(diagnostics)
    x = _limits(qq.model[kept], qq.model, 0.5)
    y = _limits(np.append(qq.observed[kept], x), qq.observed, 0.5)
    log = _long_tailed(*y, qq.observed) and x[1] / 10 > x[0]
    scale, xlim = _scale(*x, log)
    panel.set(xscale=scale, yscale=scale)
    panel.set(xlim=xlim, ylim=_scale(*y, log)[1])
    panel.set(title="Quantiles (Q-Q)", xlabel="model's quantile", ylabel=unit)
    _band(panel, qq.model, qq.lower, qq.upper, f"{100 * diagnostics.level:g}% band")
    panel.plot(qq.model, qq.model, color=_MODEL, label="perfect fit")
    _observations(panel, qq.model, qq.observed, kept)


def _return_levels(panel: Axes, diagnostics: Diagnostics) -> None:
    levels, kept = diagnostics.return_levels, _kept(diagnostics)
    core = np.append(levels.observed[kept], levels.estimate[-1])
    low, high = _limits(core, levels.observed, 0.5)
    high = _limits(np.array([low, high]), levels.corrected, 1)[1]
    high = _limits(np.array([low, high]), levels.upper, 0.3)[1]
    scale, ylim = _scale(low, high, _long_tailed(low, high, levels.observed))
    panel.set(xscale="log", yscale=scale)
    panel.set(xlim=(0.93, levels.period[-1]), ylim=ylim)
    panel.set(title="Return levels", xlabel="return period", ylabel="value")
    if not np.isnan(levels.lower).all():
        is_open = np.isinf([levels.lower, levels.upper]).any()
        label = f"{100 * diagnostics.level:g}% interval" + (" (open)" if is_open else "")
        _band(panel, levels.period, levels.lower, levels.upper, label)
    corrected = not np.isnan(levels.corrected).all()
    if corrected:
        panel.plot(levels.period, levels.corrected, color=_MODEL, label="corrected")
    style: dict[str, Any] = {"linestyle": "--", "linewidth": 1} if corrected else {}
    panel.plot(levels.period, levels.estimate, color=_MODEL, label="plain estimate", **style)
    _observations(panel, levels.observed_period, levels.observed, kept)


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


def plot_ranking(ranking: Ranking, axes: Axes | None = None) -> Figure:
    """Draw each fitted family's distance as a bar, closest at the top."""
    fitted = [(one, one.fit) for one in ranking.fits if one.fit is not None]
    if not fitted:
        raise ValueError("no family could be fitted, so there is nothing to plot")
    figure, (panel,) = _panels(axes, 1, (6.5, 1.3 + 0.25 * len(fitted)))
    names = [one.family for one, _ in fitted]
    bars = panel.barh(
        range(len(fitted)),
        [fit.distance for _, fit in fitted],
        color=[_MODEL if name == ranking.recommended else _BARS for name in names],
    )
    tests = [one.inference.p_value if one.inference else None for one, _ in fitted]
    labels = ["" if p is None else f"p = {p:.2g}" for p in tests]
    panel.bar_label(bars, labels, padding=4, fontsize="small")
    # A user's name for a family is text, never a formula.
    panel.set_yticks(range(len(fitted)), names, parse_math=False)
    panel.margins(x=0.17)
    panel.set(xlabel="distance", ylim=(len(fitted) - 0.4, -0.6))
    panel.set_title(f"Recommended: {ranking.recommended or 'none'}", parse_math=False)
    return figure
