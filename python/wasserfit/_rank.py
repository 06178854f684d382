"""Fitting every family, and choosing one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._convert import sample_of
from ._core import Error
from ._display import Result, Table, figure, frame_of
from ._distribution import Model
from ._fit import Fit
from ._inference import (
    ESTIMATE_HEADER,
    Estimate,
    FitWarning,
    Inference,
    ProbabilityEstimate,
    by_column_name,
    estimate_columns,
    estimate_frame,
    estimate_rows,
    inference_of,
    or_nan,
    requested,
)
from ._model import Data, ModelLike, as_family, family
from ._options import RANK, NanPolicy, RankOptions, thread_count
from ._plot import plot_families
from ._record import Keyed, build
from ._rows import censoring_in_signature, take_censoring

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

_HEADER = ("family", "distance", "unexplained", "p_value", "aic", "weight", "excluded", "warnings")
_MOST_SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False)
class Candidate(Result):
    """One family of a ranking. If it could not be fitted, it has only `error`."""

    family: str
    fit: Fit | None
    inference: Inference | None
    error: str | None

    def _table(self) -> Table:
        return _table_of("Candidate", [self], [], {})

    def _columns(self) -> dict[str, Any]:
        fit, inference = self.fit, self.inference
        if fit is None or inference is None:
            return {"warnings": "", "error": self.error}
        return {
            **{name: getattr(fit, name) for name in ("method", "distance", "unexplained")},
            "p_value": or_nan(inference.p_value),
            **({} if fit.aic is None else {"loglik": fit.loglik, "aic": fit.aic}),
            **estimate_columns(by_column_name(inference)),
            "excluded": fit.excluded,
            "warnings": ", ".join(warning.code for warning in _warnings_of(fit, inference)),
            "error": "",
            "log": fit.log,
            **fit.params,
        }


def _warnings_of(fit: Fit, inference: Inference | None) -> list[FitWarning]:
    # An inference from a pickle of 1.0 has no record, and added no warning.
    return inference.warnings if inference and "_whole_record" in vars(inference) else fit.warnings


def _table_of(
    title: str, candidates: list[Candidate], notes: list[str], weights: dict[str, float]
) -> Table:
    rows = [
        (
            one.family,
            figure(one.fit.distance),
            f"{one.fit.unexplained:.3g}",
            figure(one.inference.p_value if one.inference else None),
            figure(one.fit.aic),
            f"{weights[one.family]:.3f}" if one.family in weights else "",
            str(one.fit.excluded),
            ", ".join(warning.code for warning in _warnings_of(one.fit, one.inference)),
        )
        for one in candidates
        if one.fit is not None
    ]
    units = next((one.fit.verdict.units for one in candidates if one.fit is not None), [])
    errors = [f"{one.family} was not fitted: {one.error}" for one in candidates if one.error]
    return Table(title, _HEADER, rows, notes + units + errors)


@dataclass(frozen=True, repr=False)
class AcrossFamilies(Result):
    """The figures to quote: those of the pooled draws of the families that suit the data."""

    #: In proportion to the p-values, or without a test by AIC; greatest first.
    weights: dict[str, float]
    #: As in an `Inference`. Each `estimate` is the weighted median of the families' own.
    quantiles: Annotated[dict[float, Estimate], Keyed("quantiles", "probability")]
    return_levels: Annotated[dict[float, Estimate], Keyed("quantiles", "return_period")]
    probabilities: Annotated[dict[float, ProbabilityEstimate], Keyed("probabilities", "value")]
    #: Whether to quote them, in a sentence.
    advice: str

    def to_frame(self) -> DataFrame:
        """A pandas data frame of the estimates, as that of an `Inference`."""
        return estimate_frame(by_column_name(self))

    def _table(self) -> Table:
        options = vars(self).get("_options", {})
        rows = estimate_rows(requested(self, options), options)
        count = len(self.weights)
        title = f"Across {count} families" if count > 1 else "From the one family in the pool"
        return Table(title, ESTIMATE_HEADER, rows)


@dataclass(frozen=True, repr=False, eq=False)
class Ranking(Result):
    """What `rank` returns. `ranking["gev"]` is that family's candidate."""

    #: The name of the family to use, if any.
    recommended: str | None
    #: Why that family, or why none.
    reason: str
    #: Closest first, or by AIC under maximum likelihood; those that could not be fitted last.
    fits: list[Candidate]
    #: The simplest of the possible fits that lie about as near as any.
    closest: str | None = None
    #: None if no family is recommended.
    across_families: AcrossFamilies | None = None

    def __getitem__(self, name: str) -> Candidate:
        return {candidate.family: candidate for candidate in self.fits}[name]

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self.fits)

    def to_frame(self) -> DataFrame:
        """A pandas data frame with a row for each family, in the order of `fits`."""
        weights = self.across_families.weights if self.across_families else {}
        return frame_of(
            [
                {
                    "family": one.family,
                    "recommended": one.family == self.recommended,
                    "weight": weights.get(one.family, 0.0),
                    **one._columns(),
                }
                for one in self.fits
            ]
        )

    def plot(self, axes: Axes | None = None) -> Figure:
        """Draws the families by distance or AIC, on `axes` or a new figure. Needs Matplotlib."""
        fits = [(one.fit, one.inference) for one in self.fits if one.fit is not None]
        aics = [fit.aic for fit, _ in fits if fit.aic is not None]
        by_aic = len(aics) == len(fits)
        lengths = [aic - min(aics) for aic in aics] if by_aic else [fit.distance for fit, _ in fits]
        bars = [
            (fit.family, length, inference.p_value if inference else None)
            for (fit, inference), length in zip(fits, lengths, strict=True)
        ]
        measure = "AIC above the least" if by_aic else "distance"
        return plot_families(bars, measure, self.recommended, axes)

    def _table(self) -> Table:
        weights = self.across_families.weights if self.across_families else {}
        leading = self.recommended or self.closest
        ordered = sorted(
            self.fits, key=lambda one: (one.family != leading, -weights.get(one.family, 0))
        )
        notes = [self.reason]
        if len(ordered) > _MOST_SHOWN:
            notes.append(f"`fits` holds {len(ordered) - _MOST_SHOWN} more.")
        title = f"Recommended: {self.recommended or 'none'}"
        table = _table_of(title, ordered[:_MOST_SHOWN], notes, weights)
        across = self.across_families and self.across_families._table()
        return replace(table, lead=across) if across and across.rows else table


@censoring_in_signature
@RANK.in_signature
def rank(
    data: Data,
    families: Iterable[ModelLike] | None = None,
    *,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    nan_policy: NanPolicy = "omit",
    threads: int | None = None,
    **options: Unpack[RankOptions],
) -> Ranking:
    """Fits and tests each family, by default the built-in ones, and pools those that pass.

    Quote the figures in `across_families`. For positive data the named forms compete too.

    The options are those of `fit` and `Fit.infer`. A fixed parameter applies to each family that
    has it. Each fit keeps its own warnings, and none is raised.

    >>> x = wf.distribution("exponential").draw(200)
    >>> wf.rank(x, ["normal", "exponential", "gamma"]).recommended
    'exponential'
    """
    names = [families] if isinstance(families, str | Model) else families
    chosen = [] if names is None else [as_family(each) for each in names]
    by_name = {each.name: each for each in chosen}
    if families is not None and not chosen:
        raise Error("`families` is empty; leave it out to rank the built-in ones")
    if any(by_name[each.name] is not each for each in chosen):
        raise Error("two of `families` share a name; name each with Family(name, base)")
    given = {"counts": counts, "weights": weights, **take_censoring(options)}
    asked, most = RANK.checked({"draws": RANK.defaults["draws"], **options}), thread_count(threads)
    sample = sample_of(data, given, nan_policy, threads)
    models = [each._handle for each in by_name.values()]
    record, handles = _core.rank(
        sample._handle, sample.missing, models, sample._asking(asked), most
    )
    fits = []
    for one, handle in zip(record["fits"], handles, strict=True):
        model = by_name.get(one["family"]) or family(one["family"])
        fit = Fit(handle[0], sample, model) if handle else None
        inference = inference_of(sample._stated_in(one), model, handle[1]) if handle else None
        fits.append(Candidate(model.name, fit, inference, one.get("error")))
    ranking = build(Ranking, record, fits=fits)
    if ranking.across_families:
        settled = sample._sampling.options if sample._sampling else {}
        vars(ranking.across_families)["_options"] = asked | settled
    return ranking
