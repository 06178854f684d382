"""The transport cost as a differentiable loss."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, flat, reals
from ._core import Error
from ._distribution import Model
from ._labels import is_data_array, lying_like, matched
from ._layout import checked_axis
from ._model import DistributionLike, as_distribution
from ._options import named_numbers, thread_count


def _against_own_targets(
    rows: Array, targets: Array, weights: Array | None, threads: int | None
) -> Array:
    if rows.shape[:-1] != targets.shape[:-1]:
        raise Error("`target` must be one series, or differ from the values only along `axis`")
    gradient = np.empty(rows.shape)
    for i in np.ndindex(rows.shape[:-1]):
        own = None if weights is None else weights.reshape(rows.shape)[i]
        gradient[i] = cost_gradient(rows[i], targets[i], weights=own, threads=threads)
    return gradient


def cost_gradient(
    values: ArrayLike,
    target: DistributionLike,
    *,
    axis: int = -1,
    weights: ArrayLike | None = None,
    fixed: Mapping[str, float] | None = None,
    threads: int | None = None,
) -> Array:
    """The derivative of `cost(values, target)`, W2 squared, by each value, in their own shape.

    Each series along `axis` has its own cost. As in `cost`, the target "normal" is the standard
    one. A `Family` or `Model`, such as `wf.family("normal")`, stands for its best member for each
    series, with `fixed` held: the loss is then `fit(...).distance ** 2`. `weights`, which may be
    counts, have the shape of the values or of one series. Equal values share their derivative.
    An array with the other axes of the values gives each series its own target sample.

    >>> wf.cost_gradient([3, 1], [0, 1])
    array([2., 1.])
    """
    array = reals(values, "values")
    axis = checked_axis(axis, array.ndim)
    rows = np.moveaxis(array, axis, -1)
    amounts = None
    if weights is not None:
        weights = lying_like(values, weights, "weights") if is_data_array(values) else weights
        amounts = reals(matched(values, weights, "weights"), "weights")
        if amounts.shape not in (array.shape, rows.shape[-1:]):
            raise Error("`weights` must have the shape of the values, or that of one series")
        along = np.moveaxis(amounts, axis, -1) if amounts.ndim > 1 else amounts
        amounts = flat(np.broadcast_to(along, rows.shape))
    rest = math.prod(rows.shape[:-1]), amounts, thread_count(threads)
    if isinstance(target, Model):
        held = named_numbers(fixed, "fixed")
        gradient = _core.fitted_cost_gradient(flat(rows), target._handle, held, *rest)
    elif fixed is not None:
        raise Error("`fixed` is for a family, such as wf.family('gamma'), and `target` is not one")
    elif rows.ndim > 1 and getattr(target, "ndim", 0) == rows.ndim:
        targets = np.moveaxis(reals(matched(values, target, "target", axis), "target"), axis, -1)
        gradient = _against_own_targets(rows, targets, amounts, threads)
    else:
        gradient = _core.cost_gradient(flat(rows), as_distribution(target, threads)._handle, *rest)
    return np.moveaxis(gradient.reshape(rows.shape), -1, axis)
