"""Fitting one family to one sample."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import vector
from ._convert import Data, ModelLike, as_model, sample_of
from ._diagnostics import Diagnostics, diagnostics_of
from ._display import Result, Table, figure, plain
from ._distribution import Distribution, Recipe, Sample, wrap_sample
from ._inference import LOG_NOTE, Inference, inference_of
from ._model import Model, member
from ._options import (
    NO_TRIM,
    Method,
    NanPolicy,
    Trim,
    fit_options,
    inference_options,
    omits,
    thread_count,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FIELDS = (
    *("n", "params", "mean", "sd", "distance", "unexplained", "excluded", "warnings"),
    *("sd_bounds", "summary_distance"),
)


class FitWarning(UserWarning):
    """A reason to doubt a fit: a stable `code`, and a `message` that says what to do.

    The codes are shape_at_limit, outside_support, heavy_tail, outlier and few_distinct_values.
    """

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FitWarning) and self.args == other.args

    def __hash__(self) -> int:
        return hash(self.args)


class Fit(Result):
    """What `fit` returns. With `log`, all but `distribution` describe the natural logarithms."""

    __slots__ = ("_handle", "_model", "_sample")

    def __init__(self, handle: _core.Fit, sample: Sample | None, model: Model) -> None:
        self._handle = handle
        self._sample = sample
        self._model = model

    def __reduce__(self) -> Recipe:
        options = self.fixed, self.trim, self.log, self.method
        return _restore, (self.sample, self._model, options, self._fields())

    def _fields(self) -> dict[str, Any]:
        return {name: getattr(self._handle, name) for name in _FIELDS}

    @property
    def sample(self) -> Sample:
        """The data, shared and not copied."""
        if self._sample is None:
            self._sample = wrap_sample(self._handle.sample)
        return self._sample

    @property
    def model(self) -> Model:
        """The family or general model."""
        return self._model

    @property
    def family(self) -> str:
        """The name of `model`."""
        return self._model.name

    @property
    def distribution(self) -> Distribution:
        """The fitted distribution, always in the data's own unit."""
        recipe = member, (self._model, self.params, self.log)
        return Distribution._of(self._handle.distribution, recipe, self._model)

    @property
    def missing(self) -> int:
        """How many values were skipped."""
        return self.sample.missing

    @property
    def warnings(self) -> list[FitWarning]:
        """The reasons to doubt it."""
        return [FitWarning(*warning) for warning in self._handle.warnings]

    @property
    def params(self) -> dict[str, float]:
        """The parameters, the fixed ones included. `loc` and `scale` are SciPy's."""
        return self._handle.params

    @property
    def n(self) -> int:
        """The number of observations."""
        return self._handle.n

    @property
    def mean(self) -> float:
        """The model's mean."""
        return self._handle.mean

    @property
    def sd(self) -> float:
        """The model's standard deviation."""
        return self._handle.sd

    @property
    def distance(self) -> float:
        """W2 between the data and the model, in the data's unit."""
        return self._handle.distance

    @property
    def unexplained(self) -> float:
        """`distance` squared, over the variance of the data."""
        return self._handle.unexplained

    @property
    def excluded(self) -> int:
        """How many of the values used are impossible under the model."""
        return self._handle.excluded

    @property
    def sd_bounds(self) -> tuple[float, float] | None:
        """From a summary: bounds on the `sd` that the values themselves would give."""
        return self._handle.sd_bounds

    @property
    def summary_distance(self) -> float | None:
        """From a summary: its W2 distance from the values themselves."""
        return self._handle.summary_distance

    @property
    def fixed(self) -> dict[str, float]:
        """The parameters that were held."""
        return self._handle.options.fixed

    @property
    def trim(self) -> Trim:
        """The shares that were cut from the two ends."""
        return self._handle.options.trim

    @property
    def log(self) -> bool:
        """Whether the logarithms were fitted."""
        return self._handle.options.log

    @property
    def method(self) -> Method:
        """The estimator."""
        return self._handle.options.method

    def infer(
        self,
        *,
        quantiles: ArrayLike = (),
        return_periods: ArrayLike = (),
        level: float = 0.95,
        draws: int = 999,
        robust: bool = False,
        seed: int = 0,
        threads: int | None = None,
    ) -> Inference:
        """Standard errors, corrected values, intervals and the test of fit.

        With `draws=0` there are only standard errors. `robust` ones hold when the family is wrong.

        >>> fit = wf.fit(wf.distribution("gumbel", loc=10, scale=2).draw(50), "gumbel")
        >>> level = fit.infer(return_periods=[100]).return_levels[100]
        >>> level.lower < level.estimate < level.corrected < level.upper
        True
        """
        options = inference_options(quantiles, return_periods, level, draws, robust, seed)
        fields = _core.infer(self._handle, options, thread_count(threads))
        return inference_of(fields, self.log)

    def diagnostics(
        self,
        *,
        return_periods: ArrayLike = (),
        level: float = 0.95,
        draws: int = 999,
        seed: int = 0,
        threads: int | None = None,
    ) -> Diagnostics:
        """The numbers behind `plot`. The return periods reach 1000, or the longest given."""
        options = inference_options((), return_periods, level, draws, False, seed)
        fields = _core.diagnose(self._handle, options, thread_count(threads))
        return diagnostics_of(fields)

    def plot(self, axes: Iterable[Axes] | None = None, **options: Any) -> Figure:
        """Draws the density, Q-Q and return levels, on three given axes or a new figure.

        The options are those of `diagnostics`. Needs Matplotlib.
        """
        from ._plot import plot_fit

        return plot_fit(self.diagnostics(**options), axes)

    def to_dict(self) -> dict[str, Any]:
        """The result as plain Python values."""
        names = "family", "method", "fixed", "trim", "log", "missing"
        fields = {name: getattr(self, name) for name in names} | self._fields()
        fields["warnings"] = [{"code": w.code, "message": w.message} for w in self.warnings]
        return {name: plain(value) for name, value in fields.items()}

    def _table(self) -> Table:
        title = f"{self.family} fit ({self.method}) of {self.n} values"
        if self.missing:
            title += f", {self.missing} missing"
        if any(self.trim):
            title += ", trimmed by {:g} and {:g}".format(*self.trim)
        spread = self.params.get("scale", self.sd)
        rows = [
            (name + " (fixed)" * (name in self.fixed), figure(x, spread if name == "loc" else None))
            for name, x in self.params.items()
        ]
        rows.append(("mean", figure(self.mean, self.sd)))
        for name in "sd", "distance", "unexplained", "summary_distance":
            if (value := getattr(self, name)) is not None:
                rows.append((name, figure(value)))
        notes = [LOG_NOTE] if self.log else []
        if self.sd_bounds:
            notes.append("The values themselves give an sd from {} to {}.".format(*self.sd_bounds))
        if self.excluded:
            rows.append(("excluded", str(self.excluded)))
        return Table(title, ("", ""), rows, notes + [str(warning) for warning in self.warnings])


def _restore(sample: Sample, model: Model, options: tuple[Any, ...], fields: dict[str, Any]) -> Fit:
    fitting = fit_options(*options)
    distribution = member(model, fields["params"], fitting.log)._handle
    return Fit(
        _core.restore_fit(sample._handle, model._handle, fitting, distribution, fields),
        sample,
        model,
    )


def fit(
    data: Data,
    family: ModelLike,
    *,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    fixed: Mapping[str, float] | None = None,
    trim: Trim = NO_TRIM,
    log: bool = False,
    method: Method = "wasserstein",
    nan_policy: NanPolicy = "omit",
    threads: int | None = None,
) -> Fit:
    """The member of a family that is nearest to the data. A doubtful fit raises a `FitWarning`.

    Args:
        data: One series of real numbers, a `Sample`, a `Summary` or a `Distribution`.
        family: A name, a `Family`, a `Model`, a SciPy distribution or a quantile function.
        counts: How often each value occurs.
        weights: Relative weights, which give standard errors but no simulation.
        fixed: Parameters to hold, such as `{"loc": 0}`.
        trim: The shares to cut from the lower and the upper end, each under 1/2.
        log: Fit the natural logarithms of the values.
        method: "wasserstein", or for comparison "score", "mle" or "lmoments".
        nan_policy: "omit" skips and counts NaN and masked values; "raise" refuses them.
        threads: The most to use; by default one for each core. It never changes the result.

    >>> wf.fit([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], "uniform")
    uniform fit (wasserstein) of 10 values
      loc              0.55
      scale             9.9
      mean              5.5
      sd            2.85788
      distance     0.287228
      unexplained      0.01
    """
    model = as_model(family)
    options = fit_options(fixed, trim, log, method)
    most = thread_count(threads)
    if counts is None and weights is None and isinstance(data, np.ndarray):
        sample = None
        handle = _core.sort_and_fit(vector(data), omits(nan_policy), model._handle, options, most)
    else:
        sample = sample_of(data, counts, weights, nan_policy, threads)
        handle = _core.fit(sample._handle, model._handle, options, most)
    for code, message in handle.warnings:
        warnings.warn(FitWarning(code, message), stacklevel=2)
    return Fit(handle, sample, model)
