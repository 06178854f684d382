"""Fitting every family, and choosing one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._convert import sample_of
from ._core import Error
from ._display import Result, Table, figure
from ._distribution import Model
from ._fit import Fit
from ._inference import Inference, inference_of
from ._model import Data, ModelLike, as_family, family
from ._options import FIT_AND_INFERENCE, NanPolicy, RankOptions, thread_count
from ._plot import plot_distances
from ._record import build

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
    units = next((one.fit.verdict.units for one in candidates if one.fit is not None), [])
    errors = [f"{one.family} was not fitted: {one.error}" for one in candidates if one.error]
    return Table(title, _HEADER, rows, notes + units + errors)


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
        fitted = [
            (one.family, one.fit.distance, one.inference.p_value if one.inference else None)
            for one in self.fits
            if one.fit is not None
        ]
        return plot_distances(fitted, self.recommended, axes)

    def _table(self) -> Table:
        return _table_of(f"Recommended: {self.recommended or 'none'}", self.fits, [self.reason])


@FIT_AND_INFERENCE.in_signature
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
    asked, most = FIT_AND_INFERENCE.checked(options), thread_count(threads)
    sample = sample_of(data, counts, weights, nan_policy, threads)
    models = [each._handle for each in by_name.values()]
    record, handles = _core.rank(sample._handle, sample.missing, models, asked, most)
    fits = []
    for one, handle in zip(record["fits"], handles, strict=True):
        model = by_name.get(one["family"]) or family(one["family"])
        fit = Fit(handle[0], sample, model) if handle else None
        inference = inference_of(one, model, handle[1]) if handle else None
        fits.append(Candidate(model.name, fit, inference, one.get("error")))
    return build(Ranking, record, fits=fits)
