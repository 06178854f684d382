"""Distributions, the models that make them, and samples as distributions."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _scipy
from ._arrays import Array, elementwise, pointwise
from ._display import figure
from ._labels import label_of
from ._options import Censoring, NanPolicy, named_numbers, number, text, thread_count, whole
from ._record import forwarded
from ._rows import Rows, Sampling, Taken, censoring_in_signature, take_censoring

Function: TypeAlias = Callable[[float], float]
#: A call that makes an object again, as `__reduce__` returns it.
Recipe: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...]]


def _returning_float(function: Callable[..., Any]) -> Callable[..., float]:
    if not callable(function):
        raise _core.Error(f"a function was expected, not {type(function).__name__}")
    return lambda *arguments: float(function(*arguments))


class Distribution:
    """An immutable distribution on the line, known by its quantile function.

    Get one from `distribution`, from a fit, or from `from_quantile` or `from_density`. A method
    given an array returns one of that shape.

    >>> wf.distribution("uniform", loc=10, scale=4).quantile([0.25, 0.5])
    array([11., 12.])
    """

    __slots__ = ("_handle", "_model", "_recipe")
    _handle: _core.Distribution
    _model: Model | None
    _recipe: Recipe | None

    mean: float = forwarded("Like any moment, infinite if it diverges and NaN if undefined.")
    sd: float = forwarded("The standard deviation. A sample's has divisor n.")
    skewness: float = forwarded("The third standardised moment.")
    kurtosis: float = forwarded("The fourth standardised moment: 3 for the normal.")
    breakpoints: Array = forwarded("The probabilities between which Q is smooth.")

    def __init__(self) -> None:
        raise TypeError("use wasserfit.distribution, Distribution.from_quantile or from_density")

    @classmethod
    def _of(cls, handle: _core.Distribution, recipe: Recipe, model: Model | None = None) -> Self:
        self = object.__new__(cls)
        self._handle, self._recipe, self._model = handle, recipe, model
        return self

    def __reduce__(self) -> Recipe:
        assert self._recipe is not None
        return self._recipe

    @staticmethod
    def from_quantile(quantile: Function, upper_quantile: Function | None = None) -> Distribution:
        """From Q on (0, 1). Give `upper_quantile(p)` = Q(1 - p) too for a heavy upper tail.

        The functions take one float, and may be called from any thread.

        >>> round(wf.Distribution.from_quantile(lambda u: u**2).mean, 9)
        0.333333333
        """
        upper = None if upper_quantile is None else _returning_float(upper_quantile)
        handle = _core.from_quantile(_returning_float(quantile), upper)
        return Distribution._of(handle, (Distribution.from_quantile, (quantile, upper_quantile)))

    @staticmethod
    def from_density(
        density: Function, lower: float = -math.inf, upper: float = math.inf
    ) -> Distribution:
        """From a density on (lower, upper), which need not be normalised.

        >>> round(wf.Distribution.from_density(lambda x: x, 0, 1).cdf(0.5), 9)
        0.25
        """
        bounds = number(lower, "lower"), number(upper, "upper")
        handle = _core.from_density(_returning_float(density), *bounds)
        return Distribution._of(handle, (Distribution.from_density, (density, *bounds)))

    @pointwise
    def quantile(self, p: ArrayLike) -> Any:
        """Q(p): the value that is not exceeded with probability p."""
        return elementwise(self._handle.quantile, p, "p")

    @pointwise
    def upper_quantile(self, p: ArrayLike) -> Any:
        """Q(1 - p), accurate for the smallest p."""
        return elementwise(self._handle.upper_quantile, p, "p")

    @pointwise
    def cdf(self, x: ArrayLike) -> Any:
        """The probability of a value at or below x."""
        return elementwise(self._handle.cdf, x, "x")

    @pointwise
    def upper_cdf(self, x: ArrayLike) -> Any:
        """1 - cdf(x), accurate far into the tail."""
        return elementwise(self._handle.upper_cdf, x, "x")

    @pointwise
    def density(self, x: ArrayLike) -> Any:
        """The probability density. A sample has none."""
        return elementwise(self._handle.density, x, "x")

    @pointwise
    def log_density(self, x: ArrayLike) -> Any:
        """The natural logarithm of the density."""
        return elementwise(self._handle.log_density, x, "x")

    @pointwise
    def quantile_integral(self, p: ArrayLike) -> Any:
        """L(p), the integral of Q - mean over (0, p)."""
        return elementwise(self._handle.quantile_integral, p, "p")

    @pointwise
    def upper_quantile_integral(self, p: ArrayLike) -> Any:
        """L(1 - p)."""
        return elementwise(self._handle.upper_quantile_integral, p, "p")

    @property
    def model(self) -> Model | None:
        """The family or model that made it, if one did."""
        return self._model

    @property
    def params(self) -> dict[str, float]:
        """Its parameters in `model`; empty without one."""
        member = self._handle.member()
        return {} if member is None else member[1]

    @property
    def log(self) -> bool:
        """Whether `model` and `params` describe its natural logarithm."""
        member = self._handle.member()
        return member is not None and member[2]

    def draw(
        self, n: int | Sequence[int], *, seed: int | np.random.Generator = 0, stream: int = 0
    ) -> Array:
        """`n` independent values, or an array of them with shape `n`.

        The same seed and stream give the same values, by default too. For new values at each call,
        give a NumPy Generator as `seed`.
        """
        shape = [whole(length, "n", 40) for length in (n if np.iterable(n) else [n])]
        if isinstance(seed, np.random.Generator):
            seed = int(seed.integers(2**64, dtype=np.uint64))
        size = whole(math.prod(shape), "n", 40)
        return self._handle.draw(size, whole(seed, "seed"), whole(stream, "stream")).reshape(shape)

    def to_scipy(self) -> Any:
        """The equal frozen distribution of scipy.stats. The GEV's `c` is `-xi`.

        >>> frozen = wf.distribution("gev", xi=0.1).to_scipy()
        >>> frozen.dist.name, frozen.args
        ('genextreme', (-0.1,))
        """
        if isinstance(self, Sample):
            raise _core.Error("a sample has no equal in scipy.stats; fit a family to it first")
        return _scipy.frozen_equal(self._handle, self._model._handle if self._model else None)

    def __repr__(self) -> str:
        if self._model is None:
            return f"<Distribution with median {figure(self.quantile(0.5))}>"
        params = self.params
        shown = (f"{name}={figure(value, params.get('scale'))}" for name, value in params.items())
        member = f"{self._model.name}({', '.join(shown)})"
        return f"exp({member})" if self.log else member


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


def _unpacking(quantile: Callable[..., float]) -> Callable[[float, Sequence[float]], float]:
    function = _returning_float(quantile)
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

    name: str = forwarded("What results call it.")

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
    def parameters(self) -> list[Parameter]:
        """For a family: its shapes, then loc and scale."""
        return [Parameter(*fields) for fields in self._handle.parameters]

    def distribution(self, /, **params: float) -> Distribution:
        """The member with these parameters. A family's loc defaults to 0 and its scale to 1."""
        return member(self, params, False)

    def _with_symbol(self, parameter: str) -> str:
        """Such as "c (β)" for a Weibull."""
        symbol = self._handle.symbol(parameter)
        return f"{parameter} ({symbol})" if symbol else parameter

    def __repr__(self) -> str:
        names = ", ".join(parameter.name for parameter in self.parameters)
        return f"<{type(self).__name__} {self.name}({names})>"


def member(model: Model, params: dict[str, float], log: bool) -> Distribution:
    handle = model._handle.distribution(named_numbers(params, "params"), log)
    return Distribution._of(handle, (member, (model, params, log)), model)


class Sample(Distribution):
    """Observations, checked and sorted once, and their empirical distribution.

    Whatever takes data takes a sample: make one to use the same values several times.

    `counts` mean repeated rows. `weights` are relative, and give standard errors but no
    simulation. NaN and masked values are skipped and counted, or refused with
    `nan_policy="raise"`. The input is never changed.

    If some values are censored or truncated, the distribution is Kaplan and Meier's or Turnbull's
    estimate. Such a sample can be fitted, but not compared or mapped.

    Args:
        values: A series, SciPy's `CensoredData`, or what `extremes` gives. Cells such as "<0.5",
            ">500" and "500+" are censored.
        censored: True where a value is only known to be exceeded, as by a unit still running.
        failed: The same flags, the other way round.
        nondetect: True where a value is a detection limit that was not reached.
        upper: The values are lower bounds and these the upper ones, as in `from_bounds`.
        entry: What each value had to pass to be seen, such as the age when records began.
        censor_below: Of a value under it, only that much is known; likewise `censor_above`.
        also_below: (x, n), or a list of such: n more values, known only to lie under x.
        truncated: (low, high): values outside could not have been seen. None is an open side.

    >>> sample = wf.Sample([3, 1, None, 2])
    >>> sample.n, sample.missing, sample.values
    (3, 1, array([1., 2., 3.]))
    >>> round(wf.Sample([1, 2, 3, 4], censored=[False, True, False, False]).cdf(3), 9)
    0.625
    """

    __slots__ = ("_label", "_missing", "_sampling")
    _handle: _core.Sample
    _label: str | None
    _missing: int
    _sampling: Sampling | None

    n: int = forwarded("The number of observations: the sum of the counts, if there are any.")
    effective_n: float = forwarded("n, or (sum of weights)**2 / (sum of squared weights).")
    values: Array = forwarded("Ascending, and read-only.")
    counts: Array | None = forwarded("The count of each of `values`, if counts were given.")
    weights: Array | None = forwarded("The weight of each of `values`, if weights were given.")
    censored: int = forwarded("How many of the n are known only by bounds.")
    complete: bool = forwarded("Whether none is censored or truncated.")

    @censoring_in_signature
    def __init__(
        self,
        values: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        nan_policy: NanPolicy = "omit",
        threads: int | None = None,
        **censoring: Unpack[Censoring],
    ) -> None:
        given = take_censoring(censoring) | {"counts": counts, "weights": weights}
        if censoring:
            raise TypeError(f"unexpected keyword argument {next(iter(censoring))!r}")
        taken = values if isinstance(values, Taken) else None
        rows = Rows.of(values, given)
        handle = _core.sample(rows.handle(nan_policy), thread_count(threads))
        # Its own values are only the steps of its estimate, so a pickle needs the rows.
        self._adopt(handle, None if handle.complete else (_of_rows, (rows.at(),)))
        self.__setstate__((taken.label, taken._sampling) if taken else (label_of(values), None))

    @staticmethod
    def from_bounds(lower: ArrayLike, upper: ArrayLike, **options: Any) -> Sample:
        """Each value lies between its bounds. The options are those of `Sample`.

        Equal bounds are an exact value. An open side is infinite or missing.

        >>> wf.Sample.from_bounds([0, 5, 9], [5, 9, None], counts=[4, 10, 6]).censored
        20
        """
        sample = Sample(lower, upper=upper, **options)
        sample._label = None
        return sample

    def _adopt(self, handle: _core.Sample, recipe: Recipe | None = None) -> Self:
        self._handle, self._recipe, self._model = handle, recipe, None
        self._missing, self._label, self._sampling = handle.missing, None, None
        return self

    def __reduce__(self) -> Any:
        recipe = self._recipe or (_restore, (self.values, self.counts, self.weights, self._missing))
        return *recipe, (self._label, self._sampling)

    def __setstate__(self, state: tuple[str | None, Sampling | None]) -> None:
        self._label, self._sampling = state
        if self._sampling:
            self._handle = self._sampling.applied_to(self._handle)
            self._missing = self._sampling.account["missing"]

    def _asking(self, options: dict[str, Any]) -> dict[str, Any]:
        """The options of inference, unless they contradict how the values were taken."""
        if self._sampling:
            self._sampling.check(options)
        return options

    def _stated_in(self, record: dict[str, Any]) -> dict[str, Any]:
        """The record of a fit, with how the values were taken."""
        return self._sampling.added_to(record) if self._sampling else record

    @property
    def missing(self) -> int:
        """How many values were skipped."""
        return self._missing

    def __repr__(self) -> str:
        if not self.complete:
            return f"<Sample of {self.n} values, {self.censored} censored, {self.missing} missing>"
        low, high = (figure(end, self.sd) for end in self.values[[0, -1]])
        return f"<Sample of {self.n} values from {low} to {high}, {self.missing} missing>"


def wrap_sample(handle: _core.Sample, recipe: Recipe | None = None) -> Sample:
    return object.__new__(Sample)._adopt(handle, recipe)


def _of_rows(rows: Rows) -> Sample:
    return wrap_sample(_core.sample(rows.handle("omit"), 0), (_of_rows, (rows,)))


def _restore(values: Array, counts: Array | None, weights: Array | None, missing: int) -> Sample:
    sample = Sample(values, counts=counts, weights=weights)
    sample._missing = missing
    return sample
