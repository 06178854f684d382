"""Families, and whatever else may stand for a model or a distribution."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from numpy.typing import ArrayLike

from . import _core, _scipy
from ._core import Error
from ._distribution import Distribution, Function, Model, Parameter, Sample
from ._distribution import member as member  # Pickles of 1.0 look for it here.
from ._options import text
from ._record import forwarded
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


class Family(Model):
    """A model of the form loc + scale * Q0(u; shapes). `family` gives the built-in ones.

    The constructor makes one without shapes from any `base`: a distribution, a quantile function,
    a frozen SciPy distribution or a reference sample.

    >>> reference = wf.Family("reference", [0, 1, 2, 4, 8])
    >>> {name: round(x, 9) for name, x in wf.fit([10, 12, 14, 18, 26], reference).params.items()}
    {'loc': 10.0, 'scale': 2.0}
    """

    __slots__ = ()
    _handle: _core.Family

    description: str = forwarded("A few words on what it suits.")

    def __init__(self, name: str, base: DistributionLike) -> None:
        base = as_distribution(base)
        self._handle = _core.Family(text(name, "name"), base._handle)
        self._recipe = Family, (name, base)

    @property
    def scipy_name(self) -> str | None:
        """The name in scipy.stats of a built-in family."""
        return self._handle.scipy_name or None

    scipy_shapes: dict[str, tuple[str, float]] = forwarded("Each shape's name and sign in SciPy.")


@functools.lru_cache(maxsize=256)
def family(name: str) -> Family:
    """A built-in family by its name or SciPy's, in any letter case.

    >>> wf.family("genextreme")
    <Family gev(xi, loc, scale)>
    """
    handle = _core.family(text(name, "name"))
    if name != handle.name:
        return family(handle.name)
    result = object.__new__(Family)
    result._handle, result._recipe = handle, (family, (name,))
    return result


def families() -> list[Family]:
    """The built-in families."""
    return [family(handle.name) for handle in _core.families()]


def _model_from_scipy(candidate: Any) -> Model:
    candidate = _scipy.older_form(candidate)
    name = _scipy.name_of(candidate)
    if handle := _scipy.built_in(candidate):
        return family(handle.name)
    if shapes := _scipy.free_shapes(candidate):
        parameters: list[Parameter | str] = [*shapes, "loc", Parameter("scale", 0)]
        return Model(name, parameters, *_scipy.scaled_quantile_functions(candidate))
    return Family(name, _scipy.standard_form(candidate))


def _distribution_from_scipy(candidate: Any) -> Distribution:
    candidate = _scipy.older_form(candidate)
    lower, upper = _scipy.quantile_functions(candidate)
    if found := _scipy.member_of(candidate):
        try:
            return member(family(found[0]), found[1], False)
        except Error:
            if not math.isfinite(lower(0.5)):  # Otherwise SciPy's range of shapes is the wider.
                raise
    return Distribution.from_quantile(lower, upper)


def as_model(model: Any) -> Model:
    if isinstance(model, str):
        return family(model)
    if isinstance(model, Model):
        return model
    if isinstance(model, Distribution):
        return Family("custom", model)
    if _scipy.is_scipy(model):
        return _model_from_scipy(model)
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
    if isinstance(source, Distribution):
        return source
    for name in "fitted_distribution", "distribution":
        if isinstance(fitted := getattr(source, name, None), Distribution):
            return fitted
    if isinstance(source, Summary):
        return source.sample()
    if isinstance(source, str | Model):
        return distribution(source)
    if _scipy.is_scipy(source):
        return _distribution_from_scipy(source)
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
        return _distribution_from_scipy(family)
    return as_model(family).distribution(**params)
