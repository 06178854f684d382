"""What may stand for a distribution, a sample or a model."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from numpy.typing import ArrayLike

from . import _core, _scipy
from ._core import Error
from ._distribution import Distribution, Function, Sample, sort, wrap_sample
from ._model import Family, Model, family
from ._options import NanPolicy, text, thread_count, whole
from ._summary import Summary


class _SciPy(Protocol):
    @property
    def cdf(self) -> Callable[..., Any]: ...


class _Fitted(Protocol):
    @property
    def distribution(self) -> Distribution: ...


Data: TypeAlias = ArrayLike | Distribution | Summary
DistributionLike: TypeAlias = Data | str | Function | _SciPy | _Fitted
ModelLike: TypeAlias = str | Model | Distribution | Function | _SciPy


def as_model(model: Any) -> Model:
    if isinstance(model, str):
        return family(model)
    if isinstance(model, Model):
        return model
    if isinstance(model, Distribution):
        return Family("custom", model)
    if _scipy.is_scipy(model):
        return _scipy.model_from(model)
    if callable(model):
        return Family(getattr(model, "__name__", "custom").strip("<>"), model)
    raise Error(
        "`family` must be a name, a Family, a Model, a distribution or a quantile function, "
        f"not {type(model).__name__}"
    )


def as_family(model: ModelLike) -> Family:
    result = as_model(model)
    if not isinstance(result, Family):
        raise Error(f"{result.name} is a general model, and only a family can serve here")
    return result


def as_distribution(source: Any, threads: int | None = None) -> Distribution:
    from ._fit import Fit

    if isinstance(source, Distribution):
        return source
    if isinstance(source, Fit):
        return source.distribution
    if isinstance(source, Summary):
        return source.sample()
    if isinstance(source, str | Model):
        return distribution(source)
    if _scipy.is_scipy(source):
        return _scipy.distribution_from(source)
    if callable(source):
        return Distribution.from_quantile(source)
    return Sample(source, threads=threads)


def distribution(family: ModelLike, /, **params: float) -> Distribution:
    """The member of a family or model with these parameters; loc defaults to 0 and scale to 1.

    It also reads an expression, and converts a frozen SciPy distribution.

    >>> wf.distribution("gumbel", loc=10, scale=2)
    gumbel(loc=10, scale=2)
    >>> wf.distribution("gev(xi=0.1, scale=3)")
    gev(xi=0.1, loc=0, scale=3)
    """
    if isinstance(family, str) and "(" in family:
        family, written = _core.parse_model(text(family, "family"))
        params = written | params
    if not params and _scipy.is_scipy(family):
        return _scipy.distribution_from(family)
    return as_model(family).distribution(**params)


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
    data: Data,
    counts: ArrayLike | None,
    weights: ArrayLike | None,
    nan_policy: NanPolicy,
    threads: int | None,
) -> Sample:
    if not isinstance(data, (Distribution, Summary)):
        return wrap_sample(sort(data, counts, weights, nan_policy, thread_count(threads)))
    if counts is not None or weights is not None:
        raise Error(f"a {type(data).__name__} takes no further `counts` or `weights`")
    sample = as_sample(data)
    if nan_policy == "raise" and sample.missing > 0:
        raise Error(f"{sample.missing} values are missing, and `nan_policy` is raise")
    return sample
