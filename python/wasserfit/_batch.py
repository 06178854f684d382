"""Fitting many series at once."""

from __future__ import annotations

import warnings
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._batch_result import Batch, with_arrays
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
    asked = FIT_AND_INFERENCE.checked(options if draws is None else {**options, "draws": draws})
    if groups is not None and axis not in (0, -1):
        raise Error("give `axis` or `groups`, not both")
    if asked.get("robust") and draws is None:
        raise Error("`robust` needs `draws`; 0 gives standard errors alone")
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
    flags = fields.pop("warning_flags")
    fields["warnings"] = {code: flags & (1 << k) != 0 for k, code in enumerate(_core.warning_codes)}
    fields["status"] = np.array(_core.statuses).take(fields["status"])
    fields["error"] = np.array(fields.pop("errors"), object).take(fields.pop("error_index"))
    for name in "n", "missing", "excluded":
        fields[name] = fields[name].view(np.int64)
    if inference := fields["inference"]:
        inference["interval_method"] = np.array(inference["interval_method"], "U18")
    fields = with_arrays(fields, lambda _, array: array.reshape(arranged.shape))
    batch = build(Batch, fields, family=model.name, groups=arranged.groups)
    if warn:
        _warn(batch)
    return batch
