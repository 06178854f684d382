"""What a regression and its inference state."""

import dataclasses
from typing import TYPE_CHECKING, Annotated, Any

from . import _core
from ._arrays import Array
from ._core import Error
from ._covariates import Given, Setting, settings_in
from ._display import Result, Table, figure, needed
from ._distribution import Distribution, member
from ._files import FilePath, write_whole
from ._inference import (
    ESTIMATE_HEADER,
    Estimate,
    FitWarning,
    ProbabilityEstimate,
    by_column_name,
    estimate_frame,
    estimate_rows,
    requested,
)
from ._model import family
from ._record import Keyed, build, stated

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclasses.dataclass(frozen=True, repr=False)
class Term(Result):
    """One term of a regression, and what the data hold of its covariate."""

    covariate: str
    #: "none", "log", "arrhenius" or "labels".
    transform: str
    #: Whether it acts on ln(scale), and not on loc.
    of_scale: bool
    #: Sorted, or in the order of their categories. The others are compared with the first.
    labels: list[str] | None
    range: tuple[float, float] | None


class Regressed(Result):
    """What a regression and its inference share: the library's record, and the fitted model."""

    family: str = stated("The name of the family.")
    n: int = stated("The number of observations.")
    missing: int = stated("How many values were skipped.")
    censored: int = stated("How many of the n are known only by bounds.")
    truncated: bool = stated("Whether some values could not have been seen.")
    log: bool = stated("Whether the coefficients describe the natural logarithms.")
    fixed: dict[str, float] = stated("The parameters that were held.")
    terms: list[Term] = stated("Those of loc, and then those of ln(scale).")
    loglik: float = stated("Of the data in their own unit.")
    aic: float = stated("Akaike's criterion. Less is better.")

    _record: dict[str, Any]

    def _settings(self, given: Given) -> list[Setting]:
        return settings_in(given, {term.covariate: term.labels for term in self.terms})

    def _setting(self, given: Given) -> Setting:
        first, *others = self._settings(given) or [{}]
        if others:
            raise Error("`given` must hold one value of each covariate here; `infer` takes several")
        return first

    def params(self, given: Given) -> dict[str, float]:
        """The family's parameters at one value of each covariate."""
        return _core.read_regression(self._record)[0].params(self._setting(given))

    def distribution(self, given: Given) -> Distribution:
        """The fitted distribution there, always in the data's own unit."""
        return member(family(self.family), self.params(given), self.log)

    def save(self, path: FilePath) -> None:
        """Writes the JSON of `wasserfit regress`, which `load` reads. It holds none of the data."""
        write_whole(path, f"{_core.to_json(self._record)}\n".encode())

    def _fields(self) -> dict[str, Any]:
        names = [name for name in Regressed.__annotations__ if not name.startswith("_")]
        return {name: getattr(self, name) for name in names} | super()._fields()

    def _title(self) -> str:
        title = f"{self.family} regression of {self.n} values"
        return title + "".join(
            f", {count} {name}"
            for name in ("censored", "missing")
            if (count := getattr(self, name))
        )

    def _remarks(self) -> list[str]:
        logs = ["The coefficients describe the natural logarithms."] * self.log
        likelihood = f"Log-likelihood {self.loglik:.3f}, AIC {self.aic:.2f}."
        return [likelihood, *logs, self._record["advice"], *self._record["notes"]]

    def _named(self, coefficient: str) -> str:
        fixed = ("scale" if coefficient == "log_scale" else coefficient) in self.fixed
        return family(self.family)._with_symbol(coefficient) + " (fixed)" * fixed


@dataclasses.dataclass(frozen=True, repr=False)
class TermTest(Result):
    """The likelihood-ratio test of the regression against that without one term."""

    statistic: float
    degrees_of_freedom: int
    p_value: float


@dataclasses.dataclass(frozen=True, repr=False)
class Prediction(Result):
    """The figures at one value of each covariate, keyed as in an `Inference`."""

    given: dict[str, Any]
    quantiles: Annotated[dict[float, Estimate], Keyed("quantiles", "probability")]
    return_levels: Annotated[dict[float, Estimate], Keyed("quantiles", "return_period")]
    probabilities: Annotated[dict[float, ProbabilityEstimate], Keyed("probabilities", "value")]

    def to_frame(self) -> "DataFrame":
        """A pandas data frame of the estimates, with columns such as "given_year"."""
        given = {f"given_{name}": value for name, value in self.given.items()}
        return estimate_frame(by_column_name(self)).assign(**given)

    def _table(self, options: dict[str, Any] | None = None) -> Table:
        values = (
            f"{x} = {y if isinstance(y, str) else figure(y, 1)}" for x, y in self.given.items()
        )
        rows = estimate_rows(requested(self, options or {}), {})
        return Table("Given " + ", ".join(values), ESTIMATE_HEADER, rows)


@dataclasses.dataclass(frozen=True, repr=False)
class RegressionInference(Regressed):
    """What `Regression.infer` returns. Intervals are from the profile likelihood."""

    coefficients: dict[str, Estimate]
    #: Where a label multiplies every quantile alike: that factor, as "design=B", against the first.
    ratios: dict[str, Estimate]
    #: By term, as "loc:year".
    tests: Annotated[dict[str, TermTest], Keyed("tests", "term")]
    #: One for each row of `given`.
    predictions: list[Prediction]
    #: Those of the first prediction.
    quantiles: Annotated[dict[float, Estimate], Keyed("quantiles", "probability")]
    return_levels: Annotated[dict[float, Estimate], Keyed("quantiles", "return_period")]
    probabilities: Annotated[dict[float, ProbabilityEstimate], Keyed("probabilities", "value")]
    level: float
    interval_method: str
    #: Of `coefficients`.
    covariance: Array | None = dataclasses.field(compare=False)
    warnings: list[FitWarning]
    notes: list[str]

    def to_frame(self) -> "DataFrame":
        """A pandas data frame of the coefficients, the ratios and each prediction's figures."""
        ratios = {f"ratio:{name}": one for name, one in self.ratios.items()}
        frames = [each.to_frame() for each in self.predictions]
        return needed("pandas", "to_frame").concat(
            [estimate_frame(self.coefficients | ratios), *frames]
        )

    def _table(self) -> Table:
        lead, most = None, 10
        for prediction in self.predictions[:most]:
            lead = dataclasses.replace(prediction._table(self._record), lead=lead)
        named = [(self._named(name), one) for name, one in self.coefficients.items()]
        named += [(f"ratio:{name}", one) for name, one in self.ratios.items()]
        title = self._title()
        if self.interval_method != "none":
            title += f", with {100 * self.level:g}% intervals ({self.interval_method})"
        notes = [f"Test of {term}: p = {test.p_value:.3g}" for term, test in self.tests.items()]
        if len(self.predictions) > most:
            notes.append(f"`predictions` holds {len(self.predictions) - most} more.")
        notes += self._remarks() + [str(warning) for warning in self.warnings]
        return Table(title, ESTIMATE_HEADER, estimate_rows(named, {}), notes, lead)


def regression_inference_of(record: dict[str, Any]) -> RegressionInference:
    inference = build(RegressionInference, record)
    vars(inference)["_record"] = record
    return inference
