"""Turns dates, times and years into the library's seconds since 1970."""

import datetime
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Array, array_and_mask, in_memory, is_missing, vector
from ._core import Error
from ._labels import is_data_array, is_pandas, unit_of

_SECOND = np.timedelta64(1, "s")
_LATEST_YEAR = 9999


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


def _clock_and_utc(times: Any) -> tuple[NDArray[Any], NDArray[Any]] | None:
    """Of times that have a zone."""
    pandas, dtype = sys.modules.get("pandas"), getattr(times, "dtype", None)
    if pandas and isinstance(dtype, pandas.DatetimeTZDtype):
        index = pandas.DatetimeIndex(times)
        return index.tz_localize(None).to_numpy(), index.tz_convert(None).to_numpy()
    if getattr(dtype, "time_zone", None):  # Polars.
        return times.dt.replace_time_zone(None).to_numpy(), times.to_numpy()
    zoned_arrow = getattr(getattr(times, "type", None), "tz", None)
    items, mask = array_and_mask(times.to_pylist() if zoned_arrow else times, "times")
    if items.dtype.kind != "O" or items.ndim != 1 or mask.any():
        return None
    if not all(isinstance(each, datetime.datetime) and each.tzinfo for each in items):
        return None
    clock = np.array([each.replace(tzinfo=None) for each in items], "M8[us]")
    return clock, clock - np.array([each.utcoffset() for each in items], "m8[us]")


def _seconds_since_1970(times: NDArray[Any]) -> Array:
    unit, _ = np.datetime_data(times.dtype)
    exact = times.astype("M8[D]") if unit in ("Y", "M") else times
    return vector((exact - np.datetime64(0, "s")) / _SECOND, "times")


def _without_periods(times: Any) -> Any:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(getattr(times, "dtype", None), pandas.PeriodDtype):
        return pandas.PeriodIndex(times).to_timestamp()
    return times


def _cell(time: Any) -> str:
    if is_missing(time) or time != time:
        return ""
    if isinstance(time, float) and time.is_integer():
        return str(int(time))
    return str(time.isoformat() if hasattr(time, "isoformat") else time)


def seconds_of(times: Any, time_format: str | None) -> tuple[Array, list[str]]:
    """NaN for a missing one, and notes on what was assumed. Numbers up to 9999 are years."""
    if "since" in (unit_of(times) or "").split():
        raise Error(
            f"the times are numbers of {unit_of(times)!r:.60}; turn them into dates first, as "
            "xarray.decode_cf does"
        )
    times = _without_periods(in_memory(times))
    if (zoned := _clock_and_utc(times)) is not None:
        clock, utc = map(_seconds_since_1970, zoned)
        return _core.local_times(utc, np.round(clock - utc)), []
    array, mask = array_and_mask(times, "times")
    if array.ndim != 1:
        raise Error(f"`times` must be one series, but has shape {array.shape}")
    if array.dtype.kind == "m":
        raise Error("`times` holds durations; add the date from which they count")
    notes: list[str] = []
    plain = array.dtype.kind in "iuf" and time_format is None
    if array.dtype.kind == "M":
        seconds = _seconds_since_1970(array)
    elif plain and not (abs(years := np.where(mask, np.nan, array)) > _LATEST_YEAR).any():
        known = vector(np.nan_to_num(years), "times")
        seconds = np.where(np.isnan(years), np.nan, _core.times_of_years(known))
        _, notes = _core.read_times([str(int(known.min(initial=_LATEST_YEAR)))], "")
    else:
        cells = [_cell(time) for time in np.ma.array(array, mask=mask).tolist()]
        seconds, notes = _core.read_times(cells, time_format or "")
    return vector(np.where(mask, np.nan, seconds) if mask.any() else seconds, "times"), notes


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
