"""Fitting every family, and choosing one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _core
from ._convert import Data, ModelLike, as_family, sample_of
from ._core import Error
from ._display import Result, Table, figure
from ._fit import Fit
from ._inference import LOG_NOTE, Inference, inference_of
from ._model import Model, family
from ._options import NO_TRIM, Method, NanPolicy, Trim, fit_options, inference_options, thread_count

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_HEADER = ("family", "distance", "unexplained", "p_value", "excluded", "warnings")


@dataclass(frozen=True, repr=False, eq=False)
class Candidate(Result):
    """One family of a ranking. If it could not be fitted, it has only `error`."""

    family: str
    fit: Fit | None
    inference: Inference | None
    error: str | None

    def _table(self) -> Table:
        return _table_of("Candidate", [self], [])


def _table_of(title: str, candidates: list[Candidate], notes: list[str]) -> Table:
    rows = [
        (
            one.family,
            figure(one.fit.distance),
            f"{one.fit.unexplained:.3g}",
            figure(one.inference.p_value if one.inference else None),
            str(one.fit.excluded),
            ", ".join(warning.code for warning in one.fit.warnings),
        )
        for one in candidates
        if one.fit is not None
    ]
    if any(one.fit is not None and one.fit.log for one in candidates):
        notes = [*notes, LOG_NOTE]
    errors = [f"{one.family} was not fitted: {one.error}" for one in candidates if one.error]
    return Table(title, _HEADER, rows, notes + errors)


@dataclass(frozen=True, repr=False, eq=False)
class Ranking(Result):
    """What `rank` returns. `ranking["gev"]` is that family's candidate."""

    #: The name of the family to use, if any.
    recommended: str | None
    #: Why that family, or why none.
    reason: str
    #: Closest first, and those that could not be fitted last.
    fits: list[Candidate]

    def __getitem__(self, name: str) -> Candidate:
        return {candidate.family: candidate for candidate in self.fits}[name]

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self.fits)

    def plot(self, axes: Axes | None = None) -> Figure:
        """Draws the families by distance, on given axes or a new figure. Needs Matplotlib."""
        from ._plot import plot_ranking

        return plot_ranking(self, axes)

    def _table(self) -> Table:
        return _table_of(f"Recommended: {self.recommended or 'none'}", self.fits, [self.reason])


def rank(
    data: Data,
    families: Iterable[ModelLike] | None = None,
    *,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    fixed: Mapping[str, float] | None = None,
    trim: Trim = NO_TRIM,
    log: bool = False,
    method: Method = "wasserstein",
    nan_policy: NanPolicy = "omit",
    quantiles: ArrayLike = (),
    return_periods: ArrayLike = (),
    level: float = 0.95,
    draws: int = 999,
    robust: bool = False,
    seed: int = 0,
    threads: int | None = None,
) -> Ranking:
    """Fits and tests each family, by default the built-in ones, and recommends one or none.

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
    fitting = fit_options(fixed, trim, log, method)
    inferring = inference_options(quantiles, return_periods, level, draws, robust, seed)
    sample = sample_of(data, counts, weights, nan_policy, threads)
    handles = [each._handle for each in by_name.values()]
    fields = _core.rank(sample._handle, handles, fitting, inferring, thread_count(threads))
    fits = [
        Candidate(
            name,
            handle and Fit(handle, sample, by_name.get(name) or family(name)),
            inference and inference_of(inference, handle.options.log),
            error or None,
        )
        for name, handle, inference, error in fields["fits"]
    ]
    return Ranking(fields["recommended"], fields["reason"], fits)
