"""From a dated series to its block extremes or its peaks."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, vector
from ._core import Error
from ._diagnostics import ThresholdPlot
from ._display import Result, Table, figure, frame_of
from ._inference import FitWarning
from ._labels import label_of, matched
from ._options import INFERENCE, number, text, thread_count, whole
from ._plot import plot_thresholds
from ._record import build
from ._rows import Sampling, Taken
from ._times import duration_of, own_times, seconds_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

_MOST_SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False)
class Extremes(Result, Taken):
    """What `extremes` returns. A fit of it follows its tail, its rate and its threshold."""

    #: Such as "annual maxima" or "peaks over 30".
    description: str
    #: In order of time, and read-only.
    values: Array
    #: When each occurred, and its year, named after the calendar year in which that ends.
    times: NDArray[np.datetime64] | None
    years: NDArray[np.int64] | None
    #: Of each block: the share of its time steps that have a value.
    coverage: Array | None
    #: The coverage of each block that had too little, by a name such as "1931".
    left_out: dict[str, float]
    tail: Literal["upper", "lower"]
    #: None if every value was taken, and they are not annual.
    per_year: float | None
    threshold: float | None
    #: The time that the values stand for, without gaps. None if every value was taken.
    years_observed: float | None
    #: `trend` and `dependence`, which a fit raises.
    warnings: list[FitWarning]
    notes: list[str]
    #: The name of the series, for the axes of pictures.
    label: str | None

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_handle": None}

    def to_dict(self) -> dict[str, Any]:
        """The result as plain Python values, with the times as ISO text."""
        times = None if self.times is None else self.times.astype(str).tolist()
        return super().to_dict() | {"times": times, "warnings": self._sampling.account["warnings"]}

    def _columns(self) -> dict[str, Any]:
        columns = {
            "year": self.years,
            "time": self.times,
            "value": self.values,
            "coverage": self.coverage,
        }
        return {name: column for name, column in columns.items() if column is not None}

    def to_frame(self) -> DataFrame:
        """A pandas data frame of `year`, `time`, `value` and, for blocks, `coverage`."""
        return frame_of(self._columns())

    def thresholds(
        self,
        *,
        return_period: float = 100,
        level: float = 0.95,
        seed: int = 0,
        threads: int | None = None,
    ) -> ThresholdPlot:
        """For peaks: the shape and the return level of a GPD over each of about 20 thresholds."""
        if self.threshold is None:
            raise Error(f"these are {self.description}, and only peaks have a `threshold`")
        if (handle := vars(self)["_handle"]) is None:
            raise Error("a pickle holds only the peaks; call `extremes` on the series again")
        periods = [number(return_period, "return_period")]
        asked = INFERENCE.checked({"return_periods": periods, "level": level, "seed": seed})
        return build(ThresholdPlot, handle.thresholds(asked, thread_count(threads)))

    def plot_thresholds(
        self, axes: Iterable[Axes] | None = None, *, label: str | None = None, **options: Any
    ) -> Figure:
        """Draws `thresholds(**options)` on two given axes or a new figure. Needs Matplotlib."""
        return plot_thresholds(self.thresholds(**options), axes, label or self.label or "value")

    def _table(self) -> Table:
        columns = self._columns()

        def cell(x: Any) -> str:
            if isinstance(x, np.datetime64):
                return str(np.datetime_as_string(x, "auto"))
            return figure(x) if isinstance(x, float) else str(x)

        shown = (map(cell, column[:_MOST_SHOWN]) for column in columns.values())
        notes = [f"The first {_MOST_SHOWN} are shown."] * (len(self) > _MOST_SHOWN)
        notes += self.notes + [str(warning) for warning in self.warnings]
        span = "" if self.years_observed is None else f" in {self.years_observed:.4g} years"
        title = f"{self.description}: {len(self)}{span}"
        return Table(title, list(columns), list(zip(*shown, strict=True)), notes)


def extremes(
    series: ArrayLike,
    times: ArrayLike | None = None,
    *,
    block: Literal["year", "month"] | None = None,
    year_start: int | str = 1,
    min_coverage: float = 0.9,
    tail: Literal["upper", "lower"] = "upper",
    window: int = 1,
    threshold: float | None = None,
    separation: str | datetime.timedelta | np.timedelta64 | None = None,
    per_year: float | None = None,
    time_format: str | None = None,
) -> Extremes:
    """The extreme of each `block` of a dated series, or its peaks over a `threshold`.

    In a fit of the result, a return period is in years, and a GPD starts at the threshold. With
    neither option every value is taken, and a fit only checks for a trend and for dependence.

    Args:
        series: The values, in any order. A missing one is a gap, which is not time observed.
        times: Dates, times, years, or such text. By default the index of a pandas series, or the
            coordinate of an xarray one.
        year_start: The month in which a year starts: 10 or "oct" for water years.
        min_coverage: A block that is less complete is left out.
        tail: "lower" takes each block's minimum.
        window: First replace each value by the mean of that many that end with it.
        separation: Exceedances no further apart are one event. By default the time step.
        per_year: The rows in a year, for a `threshold` on a series without times.
        time_format: As for strptime, if the text leaves the order of day and month open.

    >>> days = np.arange("2001", "2004", dtype="datetime64[D]")
    >>> maxima = wf.extremes(np.arange(len(days)) % 500, days, block="year")
    >>> maxima.years.tolist(), maxima.values.tolist()
    ([2001, 2002, 2003], [364.0, 499.0, 499.0])
    """
    options = {
        "block": None if block is None else text(block, "block"),
        "year_start": text(str(year_start), "year_start"),
        "min_coverage": number(min_coverage, "min_coverage"),
        "tail": text(tail, "tail"),
        "window": whole(window, "window"),
        "threshold": None if threshold is None else number(threshold, "threshold"),
        "separation": None if separation is None else duration_of(separation, "separation"),
        "per_year": None if per_year is None else number(per_year, "per_year"),
    }
    values = vector(series)
    times = own_times(series) if times is None else matched(series, times, "times")
    if times is None and per_year is None:
        raise Error("the values need their `times`, or to be a series that is indexed by them")
    seconds, notes = (None, []) if times is None else seconds_of(times, time_format)
    if seconds is not None and len(seconds) != len(values):
        raise Error(f"there are {len(values)} values but {len(seconds)} `times`")
    handle = _core.extremes(seconds, values, options)
    account, arrays = handle.account(int(np.isnan(values).sum())), handle.arrays()
    account["notes"] = notes + account["notes"]
    account["description"] = account["description"] or "dated values"
    arrays["values"].flags.writeable = False
    dated = seconds is not None
    result = build(
        Extremes,
        account,
        values=arrays["values"],
        times=np.round(arrays["times"] * 1000).astype("M8[ms]") if dated else None,
        years=arrays["years"].astype(np.int64) if dated else None,
        coverage=arrays["coverage"] if block else None,
        left_out={each["block"]: each["coverage"] for each in account["left_out"]},
        label=label_of(series),
    )
    kept = ~np.isnan(values)
    reordered = (
        seconds is not None and len(result) == kept.sum() and (np.diff(seconds[kept]) < 0).any()
    )
    vars(result).update(_handle=handle, _sampling=Sampling(account), _reordered=bool(reordered))
    return result
