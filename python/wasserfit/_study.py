"""Estimators side by side on simulated data."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._core import Error
from ._display import Result, Table, frame_of
from ._model import DistributionLike, ModelLike, as_distribution, as_family
from ._options import STUDY, Method, StudyOptions, text, thread_count
from ._record import build

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class Performance(Result):
    """How one estimator did on one quantity. What cannot be had is None."""

    truth: float | None
    bias: float | None
    rmse: float | None
    n_variance: float | None
    #: n times the estimator's asymptotic variance, and the Cramer-Rao bound on it.
    theory: float | None
    cramer_rao: float | None
    #: The shares of the estimates, and of the corrected values, that lie below the truth.
    below: float | None
    corrected_below: float | None
    coverage: float | None


@dataclass(frozen=True, repr=False)
class StudyRow(Result):
    """One estimator at one sample size."""

    method: Method
    n: int
    #: Samples that the method could not fit. The figures describe the rest.
    failures: int
    #: The free parameters, then "mean", "sd" and "quantile".
    quantities: dict[str, Performance]
    mean_cost: float | None
    #: The share of the samples that the test of fit rejects at 1 - level.
    rejected: float | None

    def _table(self) -> Table:
        return Study([self])._table()


def _short(value: float | None) -> str:
    return "" if value is None else f"{value:.4g}"


@dataclass(frozen=True, repr=False)
class Study(Result):
    """What `study` returns: a row for each sample size and method."""

    rows: list[StudyRow]

    def to_frame(self) -> DataFrame:
        """A pandas data frame with a row for each method, sample size and quantity."""
        return frame_of(
            [
                {"method": row.method, "n": row.n, "quantity": name}
                | performance.to_dict()
                | {key: getattr(row, key) for key in ("mean_cost", "rejected", "failures")}
                for row in self.rows
                for name, performance in row.quantities.items()
            ]
        )

    def _table(self) -> Table:
        figures = [field.name for field in dataclasses.fields(Performance)]
        lines = [
            (row.method, str(row.n), name, *map(_short, dataclasses.astuple(performance)))
            for row in self.rows
            for name, performance in row.quantities.items()
        ]
        notes = [
            f"{row.method} at n = {row.n}: "
            + ", ".join(
                f"{name} {_short(value)}"
                for name in ("mean_cost", "rejected", "failures")
                if (value := getattr(row, name)) is not None
            )
            for row in self.rows
        ]
        return Table("Study", ("method", "n", "quantity", *figures), lines, notes)


@STUDY.in_signature
def study(
    truth: DistributionLike,
    n: ArrayLike = (30, 100),
    *,
    family: ModelLike | None = None,
    methods: Iterable[Method] = (),
    threads: int | None = None,
    **options: Unpack[StudyOptions],
) -> Study:
    """Draws samples of each size `n` from a member of a model, and fits each by each method.

    By default it fits the truth's own family, by every method that is offered. `draws=0` leaves
    coverage out.

    >>> result = wf.study("normal", 10, methods=["wasserstein"], draws=0)
    >>> round(result.rows[0].quantities["sd"].bias, 1)
    -0.1
    """
    source = as_distribution(truth)
    if source.model is None:
        raise Error("`truth` must be a member of a family or model, such as 'gev(xi=0.1)'")
    names = [text(each, "methods") for each in ([methods] if isinstance(methods, str) else methods)]
    asked = STUDY.checked({"n": n, **options}) | {"methods": names}
    fitted = None if family is None else as_family(family)._handle
    return build(Study, _core.study(source._handle, fitted, asked, thread_count(threads)))
