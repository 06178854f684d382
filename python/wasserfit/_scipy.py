"""To and from scipy.stats, which is imported only when it is asked for."""

import functools
import math
import sys
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _core
from ._arrays import elementwise
from ._core import Error


def is_scipy(candidate: object) -> bool:
    """Whether it is a distribution of scipy.stats: frozen or not, or a random variable."""
    return "scipy.stats" in sys.modules and (
        hasattr(candidate, "icdf") or (hasattr(candidate, "ppf") and hasattr(candidate, "isf"))
    )


def _turned(scipy_name: str, shapes: list[float]) -> list[float]:
    """Shapes in the other convention: SciPy's c of the GEV is -xi."""
    return [-shapes[0]] if scipy_name == "genextreme" else shapes


def _wrapped(handle: _core.Distribution) -> Any:
    from scipy import stats

    def method(function: Callable[[Any], Any]) -> Any:
        return lambda _, points: elementwise(function, points, "points")

    def moments(_: object) -> tuple[float, ...]:
        return handle.mean, handle.sd**2, handle.skewness, handle.kurtosis - 3

    methods = {
        "_cdf": method(handle.cdf),
        "_sf": method(handle.upper_cdf),
        "_ppf": method(handle.quantile),
        "_isf": method(handle.upper_quantile),
        "_pdf": method(handle.density),
        "_logpdf": method(handle.log_density),
        "_stats": moments,
    }
    low, high = elementwise(handle.quantile, [0, 1], "p")
    return type("wasserfit_gen", (stats.rv_continuous,), methods)(a=low, b=high, name="wasserfit")()


def frozen_equal(handle: _core.Distribution, model: _core.Model | None) -> Any:
    from scipy import stats

    member = handle.member()
    if member and isinstance(model, _core.Family) and (name := model.scipy_name):
        _, params, log = member
        *shapes, loc, scale = params.values()
        if not log:
            return getattr(stats, name)(*_turned(name, shapes), loc=loc, scale=scale)
        if name == "norm":
            return stats.lognorm(scale, scale=math.exp(loc))
    return _wrapped(handle)


def _generator(candidate: Any) -> Any:
    """The unfrozen distribution behind it; None for a random variable such as stats.Normal()."""
    from scipy import stats

    generator = getattr(candidate, "dist", candidate)
    if isinstance(generator, stats.rv_discrete):
        raise Error(f"{generator.name} is discrete; only continuous distributions can serve")
    return generator if isinstance(generator, stats.rv_continuous) else None


def built_in(generator: Any) -> _core.Family | None:
    """The family that equals an unfrozen distribution."""
    from scipy import stats

    equals = (family for family in _core.families() if family.scipy_name)
    return next((f for f in equals if type(getattr(stats, f.scipy_name)) is type(generator)), None)


def free_shapes(candidate: Any) -> list[str]:
    """The names of its shapes, unless it is frozen."""
    unfrozen = candidate is _generator(candidate)
    return str(candidate.shapes or "").replace(",", " ").split() if unfrozen else []


def _arguments(candidate: Any) -> tuple[list[float], dict[str, float]]:
    """Its shapes, and its loc and scale if they were given."""
    if missing := free_shapes(candidate):
        raise Error(f"{candidate.name} needs a value for {', '.join(missing)}; freeze it first")
    frozen = candidate() if candidate is _generator(candidate) else candidate
    names = free_shapes(frozen.dist)
    given = dict(zip([*names, "loc", "scale"], frozen.args, strict=False)) | frozen.kwds
    return [given.pop(name) for name in names], given


def member_of(candidate: Any) -> tuple[str, dict[str, float]] | None:
    """The name of the built-in family that holds it, if one does, and its parameters there."""
    if (generator := _generator(candidate)) is None:
        return None
    shapes, placement = _arguments(candidate)
    if (family := built_in(generator)) is None:
        return None
    names = (name for name, *_ in family.parameters)
    ours = dict(zip(names, _turned(family.scipy_name, shapes), strict=False))
    return family.name, ours | placement


def quantile_functions(candidate: Any) -> tuple[Any, Any]:
    if hasattr(candidate, "icdf"):
        return candidate.icdf, getattr(candidate, "iccdf", None)
    return candidate.ppf, candidate.isf


def standard_form(candidate: Any) -> tuple[str, Any]:
    """Its name, and itself with only its shapes, so that a fit's loc and scale are SciPy's."""
    if (generator := _generator(candidate)) is None:
        return type(candidate).__name__, candidate
    return generator.name, generator(*_arguments(candidate)[0])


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


def scaled_quantile_functions(generator: Any) -> tuple[_Scaled, _Scaled]:
    """Of u, the shapes, loc and scale."""
    return _Scaled(generator.ppf), _Scaled(generator.isf)
