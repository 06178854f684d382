"""Fitting many series at once."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._batch_result import Batch, BatchInference, Estimates
from ._convert import ModelLike, as_model
from ._core import Error
from ._fit import FitWarning
from ._layout import along_axis, by_group
from ._options import (
    NO_TRIM,
    Method,
    NanPolicy,
    Trim,
    fit_options,
    inference_options,
    omits,
    thread_count,
)


def _reshaped(fields: Any, shape: tuple[int, ...]) -> Any:
    if isinstance(fields, dict):
        return {name: _reshaped(each, shape) for name, each in fields.items()}
    if isinstance(fields, list):
        return [_reshaped(each, shape) for each in fields]
    return fields.reshape(shape) if isinstance(fields, np.ndarray) else fields


def _by_request(options: _core.InferenceOptions, results: list[Any]) -> dict[str, Any]:
    """The library gives the quantiles, then the return periods."""
    first = len(options.quantiles)
    return {
        "quantiles": dict(zip(options.quantiles, results[:first], strict=True)),
        "return_levels": dict(zip(options.return_periods, results[first:], strict=True)),
    }


def _inference_of(fields: dict[str, Any], options: _core.InferenceOptions) -> BatchInference:
    return BatchInference(
        params={name: Estimates(**one) for name, one in fields["params"].items()},
        mean=Estimates(**fields["mean"]),
        sd=Estimates(**fields["sd"]),
        p_value=fields["p_value"],
        interval_method=np.array(fields["interval_method"], "U18").reshape(fields["p_value"].shape),
        level=options.level,
        **_by_request(options, [Estimates(**one) for one in fields["quantiles"]]),
    )


def _warn(batch: Batch) -> None:
    for code, flags in batch.warnings.items():
        if count := np.count_nonzero(flags):
            message = f"in {count} of {flags.size} series; .warnings[{code!r}] says which"
            warnings.warn(FitWarning(code, message), stacklevel=3)


def fit_many(
    values: ArrayLike,
    family: ModelLike,
    *,
    axis: int = -1,
    groups: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    fixed: Mapping[str, float] | None = None,
    trim: Trim = NO_TRIM,
    log: bool = False,
    method: Method = "wasserstein",
    nan_policy: NanPolicy = "omit",
    quantiles: ArrayLike = (),
    return_periods: ArrayLike = (),
    level: float = 0.95,
    draws: int | None = None,
    robust: bool = False,
    seed: int = 0,
    warn: bool = True,
    threads: int | None = None,
) -> Batch:
    """Fits each series as `fit` would. One that cannot be fitted gets its own `status`.

    Args:
        values: An array with its series along `axis`, a list of series of any lengths, or one
            series with a label in `groups` for each value.
        quantiles: Probabilities at which to give each fit's quantile; likewise `return_periods`.
        draws: Also run `Fit.infer` on each series, which is far slower. 0 gives standard errors,
            and 999 intervals too.
        warn: Raise one `FitWarning` for each code that any series has.

    The other options are those of `fit` and `Fit.infer`.

    >>> grid = wf.distribution("gumbel").draw(6 * 50).reshape(2, 3, 50)
    >>> wf.fit_many(grid, "gumbel").params["scale"].shape
    (2, 3)
    >>> batch = wf.fit_many([1, 2, 4, 7], "normal", groups=["a", "a", "a", "b"], warn=False)
    >>> batch.groups.tolist(), batch.status.tolist()
    (['a', 'b'], ['fitted', 'failed'])
    """
    model = as_model(family)
    fitting = fit_options(fixed, trim, log, method)
    asked = inference_options(quantiles, return_periods, level, draws or 0, robust, seed)
    if groups is not None and axis not in (0, -1):
        raise Error("give `axis` or `groups`, not both")
    if robust and draws is None:
        raise Error("`robust` needs `draws`; 0 gives standard errors alone")
    arranged = along_axis(values, axis) if groups is None else by_group(values, groups)
    fields = _core.fit_many(
        arranged.values,
        arranged.alike(counts, "counts"),
        arranged.alike(weights, "weights"),
        omits(nan_policy),
        arranged.layout,
        model._handle,
        fitting,
        asked.quantiles,
        asked.return_periods,
        None if draws is None else asked,
        thread_count(threads),
    )
    flags = fields.pop("warning_flags")
    fields["warnings"] = {code: flags & (1 << k) != 0 for k, code in enumerate(_core.warning_codes)}
    fields["status"] = np.array(_core.statuses).take(fields["status"])
    fields["error"] = np.array(fields.pop("errors"), object).take(fields.pop("error_index"))
    for name in "n", "missing", "excluded":
        fields[name] = fields[name].view(np.int64)
    fields = _reshaped(fields, arranged.shape)
    fields |= _by_request(asked, fields["quantiles"])
    fields["inference"] = fields["inference"] and _inference_of(fields["inference"], asked)
    batch = Batch(family=model.name, log=fitting.log, groups=arranged.groups, **fields)
    if warn:
        _warn(batch)
    return batch
