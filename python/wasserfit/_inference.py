"""What every result of a fit states, and estimates with their uncertainty."""

import dataclasses
import math
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from . import _core
from ._arrays import Array
from ._core import Error
from ._display import Result, Table, figure, frame_of
from ._distribution import Distribution, Model
from ._files import FilePath, write_whole
from ._model import family
from ._options import Method, Trim
from ._record import Keyed, build, stated

if TYPE_CHECKING:
    from pandas import DataFrame


class FitWarning(UserWarning):
    """A reason to doubt a fit: a stable `code`, and a `message` that says what to do.

    The codes are shape_at_limit, outside_support, heavy_tail, outlier, few_distinct_values,
    many_zeros, impossible_values, record_improbable, corrected_at_limit, trend and dependence.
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


@dataclasses.dataclass(frozen=True, repr=False)
class Verdict(Result):
    """What a result means, in the library's words."""

    #: Both None without a test. `test` is such as "not rejected at 5%".
    rejected: bool | None
    test: str | None
    #: The figure to quote: "corrected" or "estimate".
    use: str
    #: Sentences: what to do, and for a fit of logarithms, which figures describe those.
    advice: list[str]
    units: list[str]
    #: Whether the test passes, and no warning undermines the corrected values.
    endorsed: bool = False

    def _in_brief(self) -> str:
        return self.test or "no test"


class Fitted(Result):
    """What a fit and its inference share: the library's record, and what it says of the fit."""

    __slots__ = ()

    family: str = stated("The name of the model.")
    method: Method = stated("The estimator.")
    fixed: dict[str, float] = stated("The parameters that were held.")
    trim: Trim = stated("The shares that were cut from the two ends.")
    n: int = stated("The number of observations.")
    missing: int = stated("How many values were skipped.")
    distance: float = stated("W2 between the data and the model, in the data's unit.")
    unexplained: float = stated("`distance` squared, over the variance of the data.")
    excluded: int = stated("How many of the values used are impossible under the model.")
    warnings: list[FitWarning] = stated("The reasons to doubt the fit.")
    sd_bounds: tuple[float, float] | None = stated("From a summary: bounds on the values' own sd.")
    summary_distance: float | None = stated("From a summary: its W2 distance from the values.")
    censored: int = stated("How many of the n are known only by bounds.")
    truncated: bool = stated("Whether some values could not have been seen.")
    identified: tuple[float, float] | None = stated(
        "Unless the sample is complete: the probabilities between which `distance` is taken."
    )
    threshold: float | None = stated("Of peaks: the threshold that they exceed.")
    loglik: float | None = stated("Under maximum likelihood; of the data in their own unit.")
    aic: float | None = stated("Under maximum likelihood: Akaike's criterion. Less is better.")

    @property
    def _record(self) -> dict[str, Any]:
        raise NotImplementedError

    def save(self, path: FilePath) -> None:
        """Writes the JSON that `load` and the command line read. It holds none of the data."""
        write_whole(path, f"{_core.to_json(self._record)}\n".encode())


@dataclasses.dataclass(frozen=True, repr=False)
class Estimate(Result):
    """One quantity. What does not exist, or was not computed, is None.

    `corrected` is as likely to be too low as too high, and is the figure to use. An open side of
    the interval from `lower` to `upper` is infinite, or 0 for a positive quantity.
    """

    estimate: float
    standard_error: float | None
    corrected: float | None
    lower: float | None
    upper: float | None

    #: Not fields, so that every estimate keeps its five.
    _nested: ClassVar = ("observed",)

    @property
    def observed(self) -> "Estimate | None":
        """Of a quantile: the data's own, with an interval that assumes no family, if n allows."""
        return vars(self).get("_observed")

    def _cells(self, draws: int) -> list[str]:
        """The five figures, without the digits that are the simulation's noise."""
        simulated = self.corrected, self.lower, self.upper

        def steady(value: float | None) -> float | None:
            step = value and _core.last_steady_digit(*simulated, value, draws)
            return round(value / step) * step if value and step else value

        values = self.estimate, self.standard_error, *map(steady, simulated)
        return [figure(value, self.standard_error) for value in values]


@dataclasses.dataclass(frozen=True, repr=False)
class ProbabilityEstimate(Estimate):
    """The probability of not exceeding a value."""

    #: 1 less that probability, with all its digits, and the return period in the `tail` asked for.
    exceedance: Estimate
    return_period: Estimate


@dataclasses.dataclass(frozen=True, repr=False)
class Inference(Fitted):
    """What `Fit.infer` returns."""

    params: dict[str, Estimate]
    mean: Estimate
    sd: Estimate
    #: By probability, those of the return periods included. Always in the data's own unit.
    quantiles: Annotated[dict[float, Estimate], Keyed("quantiles", "probability")]
    #: By return period.
    return_levels: Annotated[dict[float, Estimate], Keyed("quantiles", "return_period")]
    #: Of the test that the data come from the family.
    p_value: float | None
    level: float
    #: "implicit_bootstrap", "profile_likelihood", "asymptotic" or "none".
    interval_method: str
    #: Of `params`, then `mean` and `sd`.
    covariance: Array | None = dataclasses.field(compare=False)
    #: Whether `params`, `mean` and `sd` describe the natural logarithms.
    log: bool
    #: Why a figure is absent or an interval open.
    notes: list[str]
    verdict: Verdict | None = None
    #: The method on which the corrected values, the intervals and the test rest.
    interval_estimator: Method | None = None
    #: By value, for each of `at`.
    probabilities: Annotated[dict[float, ProbabilityEstimate], Keyed("probabilities", "value")] = (
        dataclasses.field(default_factory=dict)
    )
    #: With `zeros`.
    zero_share: Estimate | None = None

    @property
    def _record(self) -> dict[str, Any]:
        record: dict[str, Any] | None = vars(self).get("_whole_record")
        if record is None:
            raise Error("this Inference holds its estimates alone; call `infer` again")
        return record

    def _with_distribution(self) -> dict[str, Any]:
        """The record, once the corrected distribution is worked out and put in it."""
        if pending := vars(self).get("_pending"):
            vars(self).update(_whole_record=pending.record(True) | self._record, _pending=None)
        return self._record

    def save(self, path: FilePath) -> None:
        """Writes the JSON that `load` and the command line read. It holds none of the data."""
        self._with_distribution()
        super().save(path)

    @property
    def distribution(self) -> Distribution:
        """The corrected distribution, whose quantiles are the corrected ones, in the data's unit.

        Without corrected values it is `fitted_distribution`.
        """
        record = self._with_distribution()
        if "corrected_distribution" not in record:
            return self.fitted_distribution
        return corrected_in(record, vars(self).get("_own_model"))

    @property
    def fitted_distribution(self) -> Distribution:
        """That of the plain estimates, always in the data's own unit."""
        return distribution_in(self._record, vars(self).get("_own_model"))

    def __getstate__(self) -> dict[str, Any]:
        if "_whole_record" in vars(self):
            self._with_distribution()
        return vars(self) | {"_own_model": None}  # Its functions may not pickle.

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, probabilities=state.get("probabilities", {}))  # As of 1.0.

    def to_frame(self) -> "DataFrame":
        """A pandas data frame of the estimates, indexed by names such as "return_level_100"."""
        own = self.params | {"mean": self.mean, "sd": self.sd}
        own |= {"zero_share": self.zero_share} if self.zero_share else {}
        return estimate_frame(own | by_column_name(self))

    def _table(self) -> Table:
        record = vars(self).get("_whole_record", {})
        built_in = record and not record["own_model"]
        title_of = family(record["family"])._with_symbol if built_in else str
        named = [(title_of(name), one) for name, one in self.params.items()]
        named += [("mean", self.mean), ("sd", self.sd)]
        named += [("share of zeros", self.zero_share)] if self.zero_share else []
        rows = estimate_rows([*named, *requested(self, record)], record)
        title = "Estimates"
        if self.interval_method != "none":
            title += f" with {100 * self.level:g}% intervals ({self.interval_method})"
        notes = [] if self.p_value is None else [f"Test of fit: p = {self.p_value:.3g}"]
        if verdict := self.verdict:
            notes = [f"{test} ({verdict.test})" for test in notes] + verdict.advice + verdict.units
        return Table(title, ESTIMATE_HEADER, rows, notes + self.notes)


ESTIMATE_HEADER = ("", *(field.name for field in dataclasses.fields(Estimate)))


def requested(result: Any, options: dict[str, Any]) -> list[tuple[str, Estimate]]:
    """The quantiles, return levels and probabilities of a result, each with its label."""
    lower, in_years = options.get("tail") == "lower", options.get("per_year") is not None
    levels = result.return_levels
    named = [
        (f"quantile {p:.15g}", one)
        for p, one in result.quantiles.items()
        if one not in levels.values()
    ]
    named += [(_core.period_label(period, lower, in_years), one) for period, one in levels.items()]
    for x, one in result.probabilities.items():
        named += [
            (f"P(at most {x:.15g})", one),
            (f"P(above {x:.15g})", one.exceedance),
            (f"return period of {x:.15g}", one.return_period),
        ]
    return named


def by_column_name(result: Any) -> dict[str, Estimate]:
    """The same under the names that the columns of a batch have."""
    levels = result.return_levels
    named = {
        f"quantile_{p:.15g}": x for p, x in result.quantiles.items() if x not in levels.values()
    }
    named |= {f"return_level_{period:.15g}": one for period, one in levels.items()}
    for x, one in result.probabilities.items():
        named[f"probability_{x:.15g}"] = one
        named[f"exceedance_{x:.15g}"] = one.exceedance
        named[f"return_period_of_{x:.15g}"] = one.return_period
    return named


def estimate_columns(named: dict[str, Estimate]) -> dict[str, float]:
    """For one row of a frame: "xi", "xi_lower" and so on, with NaN for what is absent."""
    return {
        name + f"_{part}" * (part != "estimate"): or_nan(getattr(one, part))
        for name, one in named.items()
        for part in ESTIMATE_HEADER[1:]
    }


def or_nan(value: float | None) -> float:
    return math.nan if value is None else value


def estimate_frame(named: dict[str, Estimate]) -> "DataFrame":
    parts = {
        part: [or_nan(getattr(one, part)) for one in named.values()] for part in ESTIMATE_HEADER[1:]
    }
    return frame_of({"quantity": list(named), **parts}).set_index("quantity")


def estimate_rows(
    named: list[tuple[str, Estimate]], options: dict[str, Any]
) -> list[tuple[str, ...]]:
    rows = []
    for name, one in named:
        rows.append((name, *one._cells(options.get("draws") or 0)))
        if observed := one.observed:
            rows.append(("  the data's own", *observed._cells(0)))
    return rows


def inference_of(
    record: dict[str, Any], model: Model, pending: _core.PendingRecord | None = None
) -> Inference:
    inference = build(Inference, record)
    own_model = model if record["own_model"] else None
    vars(inference).update(_whole_record=record, _own_model=own_model, _pending=pending)
    return inference


def distribution_in(record: dict[str, Any], own_model: Model | None) -> Distribution:
    fit, _ = _core.read_fit(record, own_model._handle if own_model else None, None)
    recipe = distribution_in, (record, own_model)
    # With a mass at zero it is no member of the model.
    model = None if fit.zero_share else own_model or family(record["family"])
    return Distribution._of(fit.distribution, recipe, model)


def corrected_in(record: dict[str, Any], own_model: Model | None) -> Distribution:
    handle = _core.best_distribution(record, own_model._handle if own_model else None)
    return Distribution._of(handle, (corrected_in, (record, own_model)))
