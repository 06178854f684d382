"""The numbers behind the pictures. No array holds more than 500 values."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._arrays import Array
from ._display import Result, frame_of

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class AxisRange(Result):
    """What an axis shows, margins included. Unless `low` is under `high`, it spans nothing."""

    low: float = 0
    high: float = 0
    log: bool = False


@dataclass(frozen=True, repr=False, eq=False)
class Histogram(Result):
    """Bins of equal width. `below` and `above` are the shares that lie outside the edges."""

    edges: Array
    density: Array
    below: float
    above: float
    x_axis: AxisRange = AxisRange()
    y_axis: AxisRange = AxisRange()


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
    #: Whether the trim cut each value off.
    trimmed: Array | None = None
    x_axis: AxisRange = AxisRange()
    y_axis: AxisRange = AxisRange()


@dataclass(frozen=True, repr=False, eq=False)
class ReturnLevels(Result):
    """The quantile of each return period in the data's own unit, with NaN for what is absent."""

    period: Array
    estimate: Array
    corrected: Array
    lower: Array
    upper: Array
    observed_period: Array
    observed: Array
    x_axis: AxisRange = AxisRange()
    y_axis: AxisRange = AxisRange()
    #: Such as "the level that one in T values exceeds".
    meaning: str = ""
    tail: str = "upper"
    #: Whether the trim cut each observed value off.
    trimmed: Array | None = None
    #: A second scale: round probabilities, the period of each, and what they are called.
    chance: Array | None = None
    chance_period: Array | None = None
    chance_meaning: str = ""


@dataclass(frozen=True, repr=False, eq=False)
class TransportPlot(Result):
    """The model's cells of equal probability, and the observation that each is carried to."""

    edges: Array
    model: Array
    observed: Array


@dataclass(frozen=True, repr=False, eq=False)
class Paper(Result):
    """Probability paper: the ordinates of a life plot's curve and points, and of the ticks."""

    y: Array
    observed_y: Array
    tick_probability: Array
    tick_y: Array
    x_axis: AxisRange
    y_axis: AxisRange


@dataclass(frozen=True, repr=False, eq=False)
class LifePlot(Result):
    """The share failed against the value, in the data's own unit, with NaN for what is absent."""

    #: The quantile to quote at each probability, and its interval.
    probability: Array
    estimate: Array
    lower: Array
    upper: Array
    #: The parameters to quote with them.
    params: dict[str, float]
    observed_probability: Array
    observed: Array
    #: Kaplan and Meier's or Turnbull's estimate: the share that survives just after each x.
    step_x: Array
    step_survival: Array
    value_axis: AxisRange
    survival_axis: AxisRange
    #: "Weibull" and "lognormal" for positive values; first that on which the fit is straighter.
    papers: dict[str, Paper]


@dataclass(frozen=True, repr=False, eq=False)
class Diagnostics(Result):
    """What `Fit.diagnostics` returns.

    With `log`, all but `return_levels` and `life` describe the logarithms.
    """

    histogram: Histogram
    curve: DensityCurve
    qq: QuantilePlot
    return_levels: ReturnLevels
    transport: TransportPlot
    level: float
    log: bool
    trim: tuple[float, float]
    #: If not, the histogram covers the range that the data identify, and `transport` is empty.
    complete: bool = True
    #: Whether `plot` shows `life` in place of `return_levels`.
    life_study: bool = False
    life: LifePlot | None = None


@dataclass(frozen=True, repr=False, eq=False)
class ThresholdCurve(Result):
    """One quantity at each threshold, with its interval."""

    corrected: Array
    lower: Array
    upper: Array
    y_axis: AxisRange


@dataclass(frozen=True, repr=False, eq=False)
class ThresholdPlot(Result):
    """What `Extremes.thresholds` returns. Where a GPD holds, both curves stay steady."""

    threshold: Array
    peaks: Array
    shape: ThresholdCurve
    #: Of the return period `period`, in years.
    return_level: ThresholdCurve
    period: float
    #: The threshold of the peaks themselves.
    chosen: float
    level: float
    x_axis: AxisRange

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each threshold."""
        columns = {"threshold": self.threshold, "peaks": self.peaks}
        for name, curve in ("xi", self.shape), ("return_level", self.return_level):
            columns |= {f"{name}_{x}": getattr(curve, x) for x in ("corrected", "lower", "upper")}
        return frame_of(columns)


@dataclass(frozen=True, repr=False, eq=False)
class QuantileCurves(Result):
    """A regression's quantiles against one covariate, over the data."""

    #: For a covariate of labels, whose x are then 0, 1, 2 and so on.
    labels: list[str]
    #: Where the other covariates are held. Each row is moved there, keeping its probability.
    held: dict[str, Any]
    x: Array
    #: Ascending, with a row of `quantiles` over `x` for each.
    probabilities: Array
    quantiles: Array
    #: The bounds of an exact value are equal, and an open side is infinite.
    row_x: Array
    row_lower: Array
    row_upper: Array
    x_axis: AxisRange
    y_axis: AxisRange

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each x, and a column for each quantile."""
        names = (f"quantile_{p:.15g}" for p in self.probabilities)
        return frame_of(
            {"x": self.labels or self.x} | dict(zip(names, self.quantiles, strict=True))
        )


@dataclass(frozen=True, repr=False, eq=False)
class RegressionDiagnostics(Result):
    """What `Regression.diagnostics` returns."""

    #: By covariate.
    curves: dict[str, QuantileCurves]
    #: Of (value - loc) / scale, against the family's standard member.
    residuals: QuantilePlot
    level: float
