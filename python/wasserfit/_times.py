"""Turns dates, times and years into the library's seconds since 1970."""

import datetime
import sys
from typing import Any

import numpy as np

from . import _core
from ._arrays import Array, array_and_mask, in_memory, is_missing, vector
from ._core import Error
from ._labels import is_data_array, is_pandas

_SECOND = np.timedelta64(1, "s")


def own_times(series: Any) -> Any:
    """Those that a pandas or xarray series carries, or None."""
    if is_data_array(series):
        return series.coords.get(series.dims[0]) if series.dims[0] in series.coords else None
    index: Any = getattr(series, "index", None)
    if not is_pandas(index, "Index"):
        return None
    # Numbers without a name count the rows, and are no years.
    counting = index.dtype.kind in "iuf" and index.name is None
    return None if counting else index


def _on_the_local_calendar(times: Any) -> Any:
    """Without pandas's periods and time zones. In UTC a day could fall in the year before."""
    pandas, dtype = sys.modules.get("pandas"), getattr(times, "dtype", None)
    if pandas and isinstance(dtype, pandas.PeriodDtype):
        return pandas.PeriodIndex(times).to_timestamp()
    if not pandas or not isinstance(dtype, pandas.DatetimeTZDtype):
        return times
    index = pandas.DatetimeIndex(times)
    clock, utc = index.tz_localize(None), index.tz_convert(None)
    daily = (clock - clock.normalize()).nunique() == 1
    # Summer time would repeat an hour of a finer series.
    return clock if daily else utc + (clock - utc).min()


def _cell(time: Any) -> str:
    if is_missing(time) or time != time:
        return ""
    return str(time.isoformat() if hasattr(time, "isoformat") else time)


def seconds_of(times: Any, time_format: str | None) -> Array:
    """NaN for a missing one. Numbers are years, unless there is a format."""
    array, mask = array_and_mask(_on_the_local_calendar(in_memory(times)), "times")
    if array.ndim != 1:
        raise Error(f"`times` must be one series, but has shape {array.shape}")
    if array.dtype.kind == "m":
        raise Error("`times` holds durations; add the date from which they count")
    if array.dtype.kind == "M":
        unit, _ = np.datetime_data(array.dtype)
        exact = array.astype("M8[D]") if unit in ("Y", "M") else array
        seconds = (exact - np.datetime64(0, "s")) / _SECOND
    elif array.dtype.kind in "iuf" and time_format is None:
        years = vector(array, "times")
        seconds = np.where(np.isnan(years), np.nan, _core.times_of_years(np.nan_to_num(years)))
    else:
        seconds = _core.read_times([_cell(time) for time in array.tolist()], time_format or "")
    return vector(np.where(mask, np.nan, seconds) if mask.any() else seconds, "times")


def duration_of(length: Any, name: str) -> float:
    """In seconds."""
    if isinstance(length, datetime.timedelta):
        return length.total_seconds()
    if isinstance(length, np.timedelta64) and np.datetime_data(length.dtype)[0] not in (
        "Y",
        "M",
        "generic",
    ):
        return float(length / _SECOND)
    if isinstance(length, str):
        return _core.parse_duration(length)
    if isinstance(length, int | float) and length == 0:
        return 0.0
    raise Error(f"`{name}` must be a length of time with its unit, such as '1d' or '36h'")
