"""Models and families: parameters that give a distribution."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from . import _core
from ._distribution import Distribution, Recipe, returning_float
from ._options import number, pairs, text

if TYPE_CHECKING:
    from ._convert import DistributionLike


@dataclasses.dataclass(frozen=True)
class Parameter:
    """A name, the range that a fit searches, and where a general model's search begins."""

    name: str
    lower: float = -math.inf
    upper: float = math.inf
    start: float | None = None


def _fields(parameter: Parameter | str) -> tuple[str, float, float, float | None]:
    if not isinstance(parameter, Parameter):
        parameter = Parameter(parameter)
    return (
        text(parameter.name, "parameters"),
        number(parameter.lower, "lower"),
        number(parameter.upper, "upper"),
        None if parameter.start is None else number(parameter.start, "start"),
    )


def _unpacking(quantile: Callable[..., float]) -> Callable[[float, list[float]], float]:
    function = returning_float(quantile)
    return lambda u, theta: function(u, *theta)


class Model:
    """Any model, given by its quantile function `quantile(u, *parameters)`.

    A parameter without bounds may be given by its name alone. `upper_quantile` is as in
    `Distribution.from_quantile`.

    >>> power = wf.Model("power", [wf.Parameter("a", 0.1, 10)], lambda u, a: u ** (1 / a))
    >>> x = power.distribution(a=3).draw(5000)
    >>> round(wf.fit(x, power).params["a"])
    3
    """

    __slots__ = ("_handle", "_recipe")
    _handle: _core.Model
    _recipe: Recipe

    def __init__(
        self,
        name: str,
        parameters: Sequence[Parameter | str],
        quantile: Callable[..., float],
        upper_quantile: Callable[..., float] | None = None,
    ) -> None:
        parameters = tuple(parameters)
        self._handle = _core.general_model(
            text(name, "name"),
            [_fields(parameter) for parameter in parameters],
            _unpacking(quantile),
            None if upper_quantile is None else _unpacking(upper_quantile),
        )
        self._recipe = Model, (name, parameters, quantile, upper_quantile)

    def __reduce__(self) -> Recipe:
        return self._recipe

    @property
    def name(self) -> str:
        """What results call it."""
        return self._handle.name

    @property
    def parameters(self) -> list[Parameter]:
        """For a family: its shapes, then loc and scale."""
        return [Parameter(*fields) for fields in self._handle.parameters]

    def distribution(self, /, **params: float) -> Distribution:
        """The member with these parameters. A family's loc defaults to 0 and its scale to 1."""
        return member(self, params, False)

    def __repr__(self) -> str:
        names = ", ".join(parameter.name for parameter in self.parameters)
        return f"<{type(self).__name__} {self.name}({names})>"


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

    def __init__(self, name: str, base: DistributionLike) -> None:
        from ._convert import as_distribution

        base = as_distribution(base)
        self._handle = _core.family_from(text(name, "name"), base._handle)
        self._recipe = Family, (name, base)

    @property
    def scipy_name(self) -> str | None:
        """The name in scipy.stats of a built-in family."""
        return self._handle.scipy_name or None

    @property
    def description(self) -> str:
        """A few words on what it suits."""
        return self._handle.description


def member(model: Model, params: dict[str, float], log: bool) -> Distribution:
    handle = model._handle.distribution(pairs(params, "params"), log)
    return Distribution._of(handle, (member, (model, params, log)), model)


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
