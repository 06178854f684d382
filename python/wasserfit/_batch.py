"""Fitting many series at once."""

from __future__ import annotations

import warnings
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._batch_result import Batch, BatchInference, deferred_estimates, with_arrays
from ._core import Error
from ._inference import FitWarning
from ._layout import along_axis, by_group
from ._model import ModelLike, as_model
from ._options import FIT_AND_INFERENCE, BatchOptions, NanPolicy, omits, thread_count
from ._record import build


def _warn(batch: Batch) -> None:
    for code, flags in batch.warnings.items():
        if count := np.count_nonzero(flags):
            message = f"in {count} of {flags.size} series; .warnings[{code!r}] says which"
            warnings.warn(FitWarning(code, message), stacklevel=3)


def _inference_of(fields: dict[str, Any], shape: tuple[int, ...]) -> BatchInference:
    source = fields.pop("source")

    def deferred(place: Any) -> Any:
        if isinstance(place, dict):
            return {key: deferred(each) for key, each in place.items()}
        return deferred_estimates(lambda part: source.figures(place, part).reshape(shape))

    names, codes = np.array(_core.interval_methods), fields.pop("interval_method")
    # One name takes 72 bytes, and most batches have only one.
    alike = codes.size > 1000 and codes.min() == codes.max()
    methods = np.broadcast_to(names[codes[:1]], shape) if alike else names[codes].reshape(shape)
    figures = {"p_value": fields.pop("p_value").reshape(shape), "level": fields.pop("level")}
    return BatchInference(**deferred(fields), **figures, interval_method=methods)


@FIT_AND_INFERENCE.in_signature
def fit_many(
    values: ArrayLike,
    family: ModelLike,
    *,
    axis: int = -1,
    groups: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    nan_policy: NanPolicy = "omit",
    draws: int | None = None,
    warn: bool = True,
    threads: int | None = None,
    **options: Unpack[BatchOptions],
) -> Batch:
    """Fits each series as `fit` would. One that cannot be fitted gets its own `status`.

    Args:
        values: An array with its series along `axis`, a list of series of any lengths, or one
            series with a label in `groups` for each value.
        quantiles: Probabilities at which to give each fit's quantile; likewise `return_periods`.
        draws: Also give what `Fit.infer` would, in `inference`. 0 gives standard errors, and 9999
            corrected values, intervals and tests too.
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
    asked = FIT_AND_INFERENCE.checked(options if draws is None else {**options, "draws": draws})
    if groups is not None and axis not in (0, -1):
        raise Error("give `axis` or `groups`, not both")
    for name in "robust", "at", "shape_prior":
        if asked.get(name) and draws is None:
            raise Error(f"`{name}` needs `draws`; 0 gives standard errors alone")
    arranged = along_axis(values, axis) if groups is None else by_group(values, groups)
    fields = _core.fit_many(
        arranged.values,
        arranged.alike(counts, "counts"),
        arranged.alike(weights, "weights"),
        omits(nan_policy),
        arranged.layout,
        model._handle,
        asked,
        thread_count(threads),
    )
    for name in "n", "missing", "excluded":
        counted = fields[name].view(np.int64)
        # Fresh zeros take no memory until they are written to.
        fields[name] = counted if counted.any() else np.zeros(counted.size, np.int64)
    flags = fields.pop("warning_flags")
    fields["warnings"] = {code: flags & (1 << k) != 0 for k, code in enumerate(_core.warning_codes)}
    fields["status"] = np.array(_core.statuses).take(fields["status"])
    fields["error"] = np.array(fields.pop("errors"), object).take(fields.pop("error_index"))
    inference = fields["inference"] and _inference_of(fields.pop("inference"), arranged.shape)
    fields = with_arrays(fields, lambda _, array: array.reshape(arranged.shape))
    batch = build(Batch, fields, family=model.name, groups=arranged.groups, inference=inference)
    if warn:
        _warn(batch)
    return batch
