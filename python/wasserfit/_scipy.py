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

#: SciPy's newer classes: the older name, and an instance's loc and scale.
_NEWER: dict[str, tuple[str, Callable[[Any], dict[str, float]]]] = {
    "Normal": ("norm", lambda x: {"loc": x.mu, "scale": x.sigma}),
    "StandardNormal": ("norm", lambda _: {}),
    "Logistic": ("logistic", lambda _: {}),
    "Uniform": ("uniform", lambda x: {"loc": x.a, "scale": x.b - x.a}),
}
#: A smooth function is asked for fewer probabilities than this at one shape.
_MOST_REMEMBERED = 2000


def is_scipy(candidate: object) -> bool:
    """Whether it is a distribution of scipy.stats: frozen or not, of the older or newer kind."""
    return "scipy.stats" in sys.modules and (
        hasattr(candidate, "icdf") or (hasattr(candidate, "ppf") and hasattr(candidate, "isf"))
    )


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
    if member and isinstance(model, _core.Family) and hasattr(stats, model.scipy_name):
        _, params, log = member
        generator, loc, scale = getattr(stats, model.scipy_name), params["loc"], params["scale"]
        shapes = {name: sign * params[ours] for ours, (name, sign) in model.scipy_shapes.items()}
        if not log:
            return generator(*map(shapes.get, free_shapes(generator)), loc=loc, scale=scale)
        if generator is stats.norm:
            return stats.lognorm(scale, scale=math.exp(loc))
    return _wrapped(handle)


def older_form(candidate: Any) -> Any:
    """The rv_continuous, frozen or not, that equals one of the newer kind; or else `candidate`.

    SciPy has no public way to ask, so what is not recognised serves through its `icdf`.
    """
    from scipy import stats

    source = getattr(candidate, "dist", candidate)
    kind = source if isinstance(source, type) else type(source)
    if {"rv_discrete", "DiscreteDistribution"} & {base.__name__ for base in kind.__mro__}:
        name = getattr(source, "name", source)
        raise Error(f"{name} is discrete; only continuous distributions can serve")
    own = kind.__name__ if kind.__module__.startswith("scipy.") else ""
    if own == "ShiftedScaledDistribution" and np.all(candidate.scale > 0):
        inner = older_form(getattr(candidate, "_dist", candidate.icdf))
        if hasattr(inner, "dist"):
            loc, scale = inner.kwds.get("loc", 0), inner.kwds.get("scale", 1)
            moved = {"loc": candidate.loc + candidate.scale * loc, "scale": candidate.scale * scale}
            return inner.dist(**inner.kwds | moved)
    if own in _NEWER:
        name, placement = _NEWER[own]
        generator = getattr(stats, name)
        return generator if candidate is kind else generator(**placement(candidate))
    formula = getattr(kind, "_pdf_formula", None)  # make_distribution borrows the older method.
    if own and isinstance(generator := getattr(formula, "__self__", None), stats.rv_continuous):
        if candidate is kind:
            return generator
        return generator(**{name: getattr(candidate, name) for name in free_shapes(generator)})
    return candidate() if candidate is kind and not free_shapes(kind) else candidate


def _generator(candidate: Any) -> Any:
    """The unfrozen rv_continuous behind it, if there is one."""
    from scipy import stats

    generator = getattr(candidate, "dist", candidate)
    return generator if isinstance(generator, stats.rv_continuous) else None


def name_of(candidate: Any) -> str:
    kind = candidate if isinstance(candidate, type) else type(candidate)
    return str(getattr(_generator(candidate), "name", kind.__name__))


def built_in(generator: Any) -> _core.Family | None:
    """The family that equals an unfrozen distribution."""
    from scipy import stats

    equals = (f for f in _core.families() if hasattr(stats, f.scipy_name))
    return next((f for f in equals if type(getattr(stats, f.scipy_name)) is type(generator)), None)


def free_shapes(candidate: Any) -> list[str]:
    """The names of its shapes, unless it is frozen."""
    if isinstance(candidate, type):
        forms = getattr(candidate, "_parameterizations", None)
        return list(forms[0].parameters) if forms else []
    unfrozen = candidate is _generator(candidate)
    return str(candidate.shapes or "").replace(",", " ").split() if unfrozen else []


def _arguments(candidate: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its shapes, and its loc and scale if they were given."""
    frozen = candidate() if candidate is _generator(candidate) else candidate
    names = free_shapes(frozen.dist)
    given = dict(zip([*names, "loc", "scale"], frozen.args, strict=False)) | frozen.kwds
    return {name: given.pop(name) for name in names}, given


def member_of(candidate: Any) -> tuple[str, dict[str, float]] | None:
    """The name of the built-in family that holds it, if one does, and its parameters there."""
    if missing := ", ".join(free_shapes(candidate)):
        raise Error(f"{name_of(candidate)} needs a value for {missing}; freeze it first")
    if np.ndim(quantile_functions(candidate)[0](0.5)) > 0:
        raise Error(f"each parameter of {name_of(candidate)} must be one number")
    if (family := built_in(_generator(candidate))) is None:
        return None
    theirs, placement = _arguments(candidate)
    shapes = {ours: sign * theirs[name] for ours, (name, sign) in family.scipy_shapes.items()}
    return family.name, shapes | placement


def _iccdf(variable: Any, p: Any) -> Any:
    try:
        return variable.iccdf(p)
    except TypeError:  # SciPy 1.17 fails so at a small p, if the class has only `icdf`.
        return variable.icdf(1 - np.asarray(p))


def quantile_functions(candidate: Any) -> tuple[Any, Any]:
    if hasattr(candidate, "icdf"):
        upper = functools.partial(_iccdf, candidate) if hasattr(candidate, "iccdf") else None
        return candidate.icdf, upper
    return candidate.ppf, candidate.isf


def standard_form(candidate: Any) -> Any:
    """Itself with only its shapes, so that a fit's loc and scale are SciPy's."""
    generator = _generator(candidate)
    return candidate if generator is None else generator(**_arguments(candidate)[0])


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
        if len(asked) < _MOST_REMEMBERED:
            asked.add(u)
        return loc + scale * known[u]

    def __reduce__(self) -> tuple[Any, ...]:
        return _Scaled, (self._standard,)


def _of_class(kind: type, side: int, u: Any, *shapes: float) -> Any:
    return quantile_functions(kind(**dict(zip(free_shapes(kind), shapes, strict=True))))[side](u)


def scaled_quantile_functions(generator: Any) -> list[_Scaled]:
    """The lower and the upper one, of u, the shapes, loc and scale."""
    if isinstance(generator, type):
        return [_Scaled(functools.partial(_of_class, generator, side)) for side in (0, 1)]
    return [_Scaled(generator.ppf), _Scaled(generator.isf)]
