"""Fitting one family to one sample, and making a fit again from its record."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import vector
from ._convert import sample_of
from ._core import Error
from ._diagnostics import Diagnostics
from ._display import Table, figure, frame_of
from ._distribution import Distribution, Model, Recipe, Sample, member, wrap_sample
from ._inference import Fitted, FitWarning, Inference, Verdict, distribution_in, inference_of
from ._model import Data, ModelLike, as_model, families
from ._options import (
    FIT,
    INFERENCE,
    DataFitOptions,
    InferenceOptions,
    NanPolicy,
    omits,
    thread_count,
)
from ._plot import LIFE_PICTURES, Picture, picture_names, plot_fit
from ._record import build, forwarded, stated
from ._rows import censoring_in_signature, take_censoring

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Fit(Fitted):
    """What `fit` returns. With `log`, all but `distribution` describe the natural logarithms."""

    __slots__ = ("_handle", "_known_record", "_model", "_sample")

    params: dict[str, float] = forwarded("The fixed ones too. `loc` and `scale` are SciPy's.")
    mean: float = forwarded("The model's mean.")
    sd: float = forwarded("The model's standard deviation.")
    distance: float = forwarded("W2 between the data and the model, in the data's unit.")
    log: bool = forwarded("Whether the logarithms were fitted.")
    zero_share: float | None = forwarded("With `zeros`: their share of the values.")
    verdict: Verdict = stated("What it means, in the library's words.")

    def __init__(self, handle: _core.Fit, sample: Sample | None, model: Model) -> None:
        self._handle = handle
        self._sample = sample
        self._model = model

    def __reduce__(self) -> Recipe:
        return _result_in, (self._record, self._model, self._handle.sample and self.sample)

    @property
    def _record(self) -> dict[str, Any]:
        # It costs more than a small fit does, so it waits until it is needed.
        if not hasattr(self, "_known_record"):
            sample = self.sample
            self._known_record = sample._stated_in(self._handle.record(sample.missing))
        return self._known_record

    @property
    def sample(self) -> Sample:
        """The data, shared and not copied."""
        if self._sample is None:
            if (handle := self._handle.sample) is None:
                raise Error("a loaded fit holds no data; fit again, or save what `infer` gives")
            self._sample = wrap_sample(handle)
        return self._sample

    @property
    def model(self) -> Model:
        """The family or general model."""
        return self._model

    @property
    def distribution(self) -> Distribution:
        """The fitted distribution, always in the data's own unit."""
        if self.zero_share:
            return distribution_in(self._record, self._model if self._record["own_model"] else None)
        recipe = member, (self._model, self.params, self.log)
        return Distribution._of(self._handle.distribution, recipe, self._model)

    @INFERENCE.in_signature
    def infer(
        self, *, threads: int | None = None, **options: Unpack[InferenceOptions]
    ) -> Inference:
        """Standard errors, corrected values, intervals and the test of fit.

        `at` asks for the probabilities of values, `side` for one-sided bounds, and `shape_prior` is
        the mean and sd of a normal prior on the one free shape. With `draws=0` there are only
        standard errors. `robust` ones hold when the family is wrong.

        >>> fit = wf.fit(wf.distribution("gumbel", loc=10, scale=2).draw(50), "gumbel")
        >>> level = fit.infer(return_periods=[100]).return_levels[100]
        >>> level.lower < level.corrected < level.upper
        True
        """
        sample = self.sample
        asked = sample._asking(INFERENCE.checked(options))
        pending = self._handle.infer(sample._handle, sample.missing, asked, thread_count(threads))
        for code, message in pending.warnings:
            warnings.warn(FitWarning(code, message), stacklevel=2)
        return inference_of(sample._stated_in(pending.record(False)), self._model, pending)

    @INFERENCE.in_signature
    def diagnostics(
        self, *, life: bool = False, threads: int | None = None, **options: Unpack[InferenceOptions]
    ) -> Diagnostics:
        """The numbers behind `plot`. The return periods reach 1000, or the longest given.

        A life study or an incomplete record has a `life` plot; `life=True` asks for one anyway.
        """
        sample, asked = self.sample._handle, self.sample._asking(INFERENCE.checked(options))
        numbers = self._handle.diagnose(sample, asked, bool(life), thread_count(threads))
        return build(Diagnostics, numbers)

    def plot(
        self,
        axes: Axes | Iterable[Axes] | None = None,
        *,
        pictures: Picture | Sequence[Picture] | None = None,
        label: str | None = None,
        **options: Any,
    ) -> Figure:
        """Draws three pictures, or those named, on as many given axes or a new figure.

        They are "density", "qq" and "return_levels", or in a life study "weibull" or "lognormal"
        probability paper, "survival" and "qq". `label` names the values; by default the series' own
        name does. The options are those of `diagnostics`. Needs Matplotlib.
        """
        names = picture_names(pictures)
        diagnostics = self.diagnostics(**{"life": not LIFE_PICTURES.isdisjoint(names), **options})
        params = diagnostics.life.params if diagnostics.life and not self.log else {}
        symbols = {
            self._model._handle.symbol(name): float(f"{x:.3g}") for name, x in params.items()
        }
        named = ", ".join(f"{symbol} = {figure(x)}" for symbol, x in symbols.items() if symbol)
        model = self._model._handle.title(self.log) + f"\n{named}" * bool(named)
        return plot_fit(diagnostics, axes, names, label or self.sample._label, model)

    def to_frame(self) -> DataFrame:
        """A pandas data frame of the plain estimates, indexed by their names."""
        named = self.params | {"mean": self.mean, "sd": self.sd}
        named |= {} if self.zero_share is None else {"zero_share": self.zero_share}
        columns = {"quantity": list(named), "estimate": list(named.values())}
        return frame_of(columns).set_index("quantity")

    def _fields(self) -> dict[str, Any]:
        names = Fitted.__annotations__ | Fit.__annotations__
        return {name: getattr(self, name) for name in names} | {
            "warnings": self._record["warnings"]
        }

    def _table(self) -> Table:
        title = f"{self.family} fit ({self.method}) of {self.n} values"
        if self.censored:
            title += f", {self.censored} censored"
        if self.missing:
            title += f", {self.missing} missing"
        if any(self.trim):
            title += ", trimmed by {:g} and {:g}".format(*self.trim)
        spread = self.params.get("scale", self.sd)
        rows = [
            (
                self._model._with_symbol(name) + " (fixed)" * (name in self.fixed),
                figure(x, spread if name == "loc" else None),
            )
            for name, x in self.params.items()
        ]
        rows.append(("mean", figure(self.mean, self.sd)))
        for name in (
            "sd",
            "zero_share",
            "distance",
            "unexplained",
            "summary_distance",
            "loglik",
            "aic",
        ):
            if (value := getattr(self, name)) is not None:
                rows.append((name, figure(value)))
        notes = self.verdict.advice + self.verdict.units + self._record["notes"]
        if self.sd_bounds:
            notes.append("The values themselves give an sd from {} to {}.".format(*self.sd_bounds))
        if self.excluded:
            rows.append(("excluded", str(self.excluded)))
        return Table(title, ("", ""), rows, notes + [str(warning) for warning in self.warnings])


def _result_in(record: Any, model: Model | None, sample: Sample | None) -> Fit | Inference:
    given = model._handle if model else None, sample._handle if sample else None
    handle, today = _core.read_fit(record, *given)
    kept = ("extremes", "notes") if "extremes" in record else ()
    record = today | {name: record[name] for name in kept}
    model = model if model and record["own_model"] else as_model(record["family"])
    if "level" in record:
        return inference_of(record, model)
    result = Fit(handle, sample, model)
    result._known_record = record
    return result


def _restore(sample: Sample, model: Model, options: tuple[Any, ...], fields: dict[str, Any]) -> Any:
    """Pickles of 1.0 call this."""
    record = {
        **fields,
        **dict(zip(("fixed", "trim", "log", "method"), options, strict=True)),
        **{name: {"estimate": fields[name]} for name in ("mean", "sd")},
        **{name: [] for name in ("quantiles", "covariance", "notes")},
        "params": {name: {"estimate": x} for name, x in fields["params"].items()},
        "warnings": [{"code": code, "message": text} for code, text in fields["warnings"]],
    }
    record |= {"format_version": 1, "family": model.name, "own_model": model not in families()}
    record |= {
        "column": None,
        "missing": sample.missing,
        "p_value": None,
        "interval_method": "none",
    }
    return _result_in(record, model, sample)


@censoring_in_signature
@FIT.in_signature
def fit(
    data: Data,
    family: ModelLike,
    *,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    nan_policy: NanPolicy = "omit",
    threads: int | None = None,
    **options: Unpack[DataFitOptions],
) -> Fit:
    """The member of a family that is nearest to the data. A doubtful fit raises a `FitWarning`.

    Args:
        data: One series of real numbers, a `Sample`, a `Summary`, a `Distribution`, what
            `extremes` gives, or SciPy's `CensoredData`.
        family: A name, a `Family`, a `Model`, a SciPy distribution or a quantile function.
        counts: How often each value occurs.
        weights: Relative weights, which give standard errors but no simulation.
        censored: With `failed`, `upper`, `entry`, `censor_below`, `censor_above`, `also_below`
            and `truncated`, it describes an incomplete record, as in `Sample`.
        fixed: Parameters to hold, such as `{"loc": 0}`.
        trim: The shares to cut from the lower and the upper end, together under 1.
        log: Fit the natural logarithms of the values.
        method: "wasserstein", "efficient", "mle", or for comparison "score" or "lmoments". Unless
            it is named, an incomplete record gets "efficient" where it can, and else "mle".
        zeros: Give the zeros a mass of their own, and fit the other values.
        support: "positive" or "real"; by default positive if no value is negative.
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
    censoring = take_censoring(options) if options else {}
    asked = FIT.checked(options) if options else None
    most = thread_count(threads)
    alone = counts is None and weights is None and not censoring
    if alone and isinstance(data, np.ndarray) and data.dtype.kind not in "UO":
        sample = None
        handle = _core.sort_and_fit(vector(data), omits(nan_policy), model._handle, asked, most)
    else:
        given = {"counts": counts, "weights": weights, **censoring}
        sample = sample_of(data, given, nan_policy, threads)
        handle = _core.fit(sample._handle, model._handle, asked, most)
    for code, message in handle.warnings:
        warnings.warn(FitWarning(code, message), stacklevel=2)
    return Fit(handle, sample, model)
