"""To and from scipy.stats, which is imported only when it is asked for."""

from __future__ import annotations

import functools
import math
import sys
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._core import Error
from ._distribution import Distribution, Sample
from ._model import Family, Model, Parameter, families


def is_scipy(candidate: object) -> bool:
    """Whether it is a distribution of scipy.stats: frozen or not, or a random variable."""
    return "scipy.stats" in sys.modules and (
        hasattr(candidate, "icdf") or (hasattr(candidate, "ppf") and hasattr(candidate, "isf"))
    )


def _turned(family: Model, shapes: list[float]) -> list[float]:
    """Shapes in the other convention: SciPy's c of the GEV is -xi."""
    return [-shapes[0]] if family.name == "gev" else shapes


def _wrapped(distribution: Distribution) -> Any:
    from scipy import stats

    def method(function: Callable[[Any], Any]) -> Any:
        return lambda _, points: function(points)

    def moments(_: object) -> tuple[float, ...]:
        d = distribution
        return d.mean, d.sd**2, d.skewness, d.kurtosis - 3

    methods = {
        "_cdf": method(distribution.cdf),
        "_sf": method(distribution.upper_cdf),
        "_ppf": method(distribution.quantile),
        "_isf": method(distribution.upper_quantile),
        "_pdf": method(distribution.density),
        "_logpdf": method(distribution.log_density),
        "_stats": moments,
    }
    generator = type("wasserfit_gen", (stats.rv_continuous,), methods)
    return generator(a=distribution.quantile(0), b=distribution.quantile(1), name="wasserfit")()


def to_scipy(distribution: Distribution) -> Any:
    from scipy import stats

    if isinstance(distribution, Sample):
        raise Error("a sample has no equal in scipy.stats; fit a family to it first")
    model = distribution.model
    if not isinstance(model, Family) or model.scipy_name is None:
        return _wrapped(distribution)
    *shapes, loc, scale = distribution.params.values()
    if not distribution.log:
        return getattr(stats, model.scipy_name)(*_turned(model, shapes), loc=loc, scale=scale)
    if model.name == "normal":
        return stats.lognorm(scale, scale=math.exp(loc))
    return _wrapped(distribution)


def _generator(candidate: Any) -> Any:
    """The unfrozen distribution behind it; None for a random variable such as stats.Normal()."""
    from scipy import stats

    generator = getattr(candidate, "dist", candidate)
    if isinstance(generator, stats.rv_discrete):
        raise Error(f"{generator.name} is discrete; only continuous distributions can serve")
    return generator if isinstance(generator, stats.rv_continuous) else None


def _built_in(generator: Any) -> Family | None:
    from scipy import stats

    for family in families():
        if type(generator) is type(getattr(stats, str(family.scipy_name))):
            return family
    return None


def _shape_names(generator: Any) -> list[str]:
    return str(generator.shapes or "").replace(",", " ").split()


def _arguments(frozen: Any) -> tuple[list[float], dict[str, float]]:
    """Its shapes, and its loc and scale if they were given."""
    names = _shape_names(frozen.dist)
    given = dict(zip([*names, "loc", "scale"], frozen.args, strict=False)) | frozen.kwds
    return [given.pop(name) for name in names], given


def distribution_from(candidate: Any) -> Distribution:
    generator = _generator(candidate)
    if generator is None:
        if hasattr(candidate, "icdf"):
            return Distribution.from_quantile(candidate.icdf, getattr(candidate, "iccdf", None))
        return Distribution.from_quantile(candidate.ppf, candidate.isf)
    names = _shape_names(generator)
    if candidate is generator and names:
        raise Error(f"{generator.name} needs a value for {', '.join(names)}; freeze it first")
    frozen = generator() if candidate is generator else candidate
    family = _built_in(generator)
    if family is None:
        return Distribution.from_quantile(frozen.ppf, frozen.isf)
    shapes, placement = _arguments(frozen)
    ours = (parameter.name for parameter in family.parameters)
    return family.distribution(
        **dict(zip(ours, _turned(family, shapes), strict=False)), **placement
    )


class _Scaled:
    """loc + scale * Q0, for the library, which asks for one value at a time.

    A call to SciPy costs about the same for one value as for a thousand. A search asks for much the
    same probabilities at each step, so a new shape gets the recent ones all in one call.
    """

    def __init__(self, standard: Callable[..., Any]) -> None:
        self._standard = standard
        self._recent: deque[set[float]] = deque(maxlen=4)
        self._table = functools.lru_cache(maxsize=16)(self._new_table)

    def _evaluate(self, u: float | list[float], shapes: Sequence[float]) -> Any:
        with np.errstate(all="ignore"):  # The search tries wild shapes, and rejects them itself.
            return self._standard(u, *shapes)

    def _new_table(self, *shapes: float) -> tuple[dict[float, float], set[float]]:
        likely = list(set[float]().union(*self._recent))
        asked: set[float] = set()
        self._recent.append(asked)
        return dict(zip(likely, self._evaluate(likely, shapes).tolist(), strict=True)), asked

    def __call__(self, u: float, *params: float) -> float:
        *shapes, loc, scale = params
        known, asked = self._table(*shapes)
        if u not in known:
            known[u] = float(self._evaluate(u, shapes))
        asked.add(u)
        return loc + scale * known[u]

    def __reduce__(self) -> tuple[Any, ...]:
        return _Scaled, (self._standard,)


def model_from(candidate: Any) -> Model:
    generator = _generator(candidate)
    if generator is None:
        return Family(type(candidate).__name__, distribution_from(candidate))
    if candidate is generator:
        if (family := _built_in(generator)) is not None:
            return family
        if names := _shape_names(generator):
            parameters = [*map(Parameter, names), Parameter("loc"), Parameter("scale", 0)]
            return Model(generator.name, parameters, _Scaled(generator.ppf), _Scaled(generator.isf))
    # A frozen one gives only its shapes, so that the fit's loc and scale are SciPy's.
    shapes = [] if candidate is generator else _arguments(candidate)[0]
    return Family(generator.name, distribution_from(generator(*shapes)))
