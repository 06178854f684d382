"""What may stand for a sample."""

from __future__ import annotations

from typing import Any

from . import _core
from ._core import Error
from ._distribution import Distribution, Sample, wrap_sample
from ._model import Data, DistributionLike, as_distribution
from ._options import NanPolicy, whole
from ._summary import Summary


def _in_cells(source: Distribution, cells: int) -> Sample:
    return wrap_sample(_core.as_sample(source._handle, cells), (_in_cells, (source, cells)))


def as_sample(source: DistributionLike, *, cells: int = 20_000) -> Sample:
    """Any distribution in the form that `fit` takes, which calls this with the default `cells`.

    Data, and a barycenter of samples, are kept as they are. Another distribution becomes its means
    over `cells` ranges of probability, with weights.

    >>> wf.as_sample(wf.barycenter([[0, 2], [4, 8]])).values
    array([2., 5.])
    """
    result = as_distribution(source)
    return result if isinstance(result, Sample) else _in_cells(result, whole(cells, "cells"))


def sample_of(
    data: Data, given: dict[str, Any], nan_policy: NanPolicy, threads: int | None
) -> Sample:
    """`given` holds options of `Sample`."""
    if not isinstance(data, (Distribution, Summary)):
        return Sample(data, nan_policy=nan_policy, threads=threads, **given)
    if name := next((name for name, value in given.items() if value is not None), None):
        what = "`counts` or `weights`" if name in ("counts", "weights") else f"`{name}`"
        raise Error(f"a {type(data).__name__} takes no further {what}; give it with the values")
    sample = as_sample(data)
    if nan_policy == "raise" and sample.missing > 0:
        raise Error(f"{sample.missing} values are missing, and `nan_policy` is raise")
    return sample
