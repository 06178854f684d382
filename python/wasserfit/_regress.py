"""Fitting a family whose loc and scale follow covariates."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._core import Error
from ._covariates import Design, Given, Terms, column_in
from ._diagnostics import RegressionDiagnostics
from ._display import Table, figure, frame_of
from ._distribution import Distribution, Model, Recipe
from ._extremes import Extremes
from ._labels import label_of
from ._model import ModelLike, as_model
from ._options import (
    INFERENCE,
    Censoring,
    InferenceOptions,
    NanPolicy,
    named_numbers,
    thread_count,
)
from ._plot_regression import plot_regression
from ._record import build
from ._regression_result import Regressed, RegressionInference, regression_inference_of
from ._rows import Rows, Sampling, censoring_in_signature, is_censored_data, take_censoring

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame


@dataclass(frozen=True)
class _Request:
    """All that a regression is made from. A pickle holds it, and fits it again."""

    rows: Rows
    nan_policy: NanPolicy
    design: Design
    model: Model
    fixed: dict[str, float]
    log: bool
    label: str | None
    sampling: Sampling | None

    def fitted(self, threads: int | None = None) -> Regression:
        design = self.design
        handle = _core.regress(
            self.rows.handle(self.nan_policy),
            list(design.columns.items()),
            list(design.label_orders.items()),
            self.model._handle,
            design.loc,
            design.scale,
            self.fixed,
            self.log,
            thread_count(threads),
        )
        return Regression(handle, self.stated_in(handle.record()), self)

    def stated_in(self, record: dict[str, Any]) -> dict[str, Any]:
        return self.sampling.added_to(record) if self.sampling else record

    def asking(self, options: Mapping[str, Any]) -> dict[str, Any]:
        asked = INFERENCE.checked(options)
        if self.sampling is None:
            return asked
        self.sampling.check(asked)
        return asked | self.sampling.options


class Regression(Regressed):
    """What `regress` returns."""

    def __init__(
        self, handle: _core.Regression, record: dict[str, Any], request: _Request | None
    ) -> None:
        self._handle, self._record, self._request = handle, record, request

    def __reduce__(self) -> Recipe:
        return (self._request.fitted, ()) if self._request else (regression_in, (self._record,))

    @property
    def coefficients(self) -> dict[str, float]:
        """Such as "loc", "loc:year", "log_scale" and "xi". The constants hold where terms are 0."""
        return {name: one["estimate"] for name, one in self._record["coefficients"].items()}

    def _with_data(self) -> _Request:
        if self._request is None:
            raise Error("a loaded regression holds no data; fit again, or save what `infer` gives")
        return self._request

    @INFERENCE.in_signature
    def infer(
        self,
        given: Given = None,
        *,
        threads: int | None = None,
        **options: Unpack[InferenceOptions],
    ) -> RegressionInference:
        """Intervals of the coefficients, a test of each term, and the figures at `given`.

        `given` maps each covariate to a value, or to a series of them for several predictions. If
        no figure is asked for, they hold the median. With `draws=0` there are no intervals.
        """
        request = self._with_data()
        asked = self._settings(given), request.asking(options), thread_count(threads)
        inference = regression_inference_of(request.stated_in(self._handle.infer(*asked)))
        for warning in inference.warnings:
            warnings.warn(warning, stacklevel=2)
        return inference

    @INFERENCE.in_signature
    def diagnostics(
        self, given: Given = None, **options: Unpack[InferenceOptions]
    ) -> RegressionDiagnostics:
        """The numbers behind `plot`. The curves reach `given`, and show the quantiles asked for."""
        asked = self._with_data().asking(options)
        return build(RegressionDiagnostics, self._handle.diagnose(self._setting(given), asked))

    def plot(
        self, axes: Iterable[Axes] | None = None, *, label: str | None = None, **options: Any
    ) -> Figure:
        """Draws the quantiles against each covariate, and then a Q-Q plot of the residuals.

        The options are those of `diagnostics`. Needs Matplotlib.
        """
        label = label or self._with_data().label or "value"
        return plot_regression(self.diagnostics(**options), axes, label)

    def to_frame(self) -> DataFrame:
        """A pandas data frame of the coefficients, indexed by their names."""
        named = self.coefficients
        columns = {"quantity": list(named), "estimate": list(named.values())}
        return frame_of(columns).set_index("quantity")

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"coefficients": self.coefficients}

    def _table(self) -> Table:
        rows = [(self._named(name), figure(x)) for name, x in self.coefficients.items()]
        return Table(self._title(), ("", ""), rows, self._remarks())


def regression_in(record: Any) -> Regression | RegressionInference:
    handle, today = _core.read_regression(record)
    today |= {name: record[name] for name in ("extremes", "notes") if "extremes" in record}
    return regression_inference_of(today) if "level" in today else Regression(handle, today, None)


@censoring_in_signature
def regress(
    values: ArrayLike,
    family: ModelLike,
    *,
    loc: Terms = None,
    scale: Terms = None,
    data: Any = None,
    counts: ArrayLike | None = None,
    fixed: Mapping[str, float] | None = None,
    log: bool = False,
    nan_policy: NanPolicy = "omit",
    threads: int | None = None,
    **censoring: Unpack[Censoring],
) -> Regression:
    """Fits a family by maximum likelihood, with loc and ln(scale) linear in terms.

    A term is "COL", "log(COL)", "arrhenius(COL)" for degrees Celsius, or "labels(COL)". Text and
    categories are labels anyway. Columns are matched to the values by position, and a pandas
    index must agree with theirs. The first category is the baseline.

    Args:
        values: One series; the name of a column of `data`; or block extremes from `extremes`,
            which bring the column "year", on which `data` is joined to them.
        loc: Terms, each mapped to its covariate's untransformed column, as in {"log(kv)": kv}. Or
            a data frame, a named series, or with `data` the terms alone. Likewise `scale`.
        data: A data frame or a mapping that holds the covariates.

    The other options are those of `fit`, without `also_below`.

    >>> year = np.arange(1951, 2021)
    >>> level = wf.distribution("gumbel", scale=5).draw(70) + 0.5 * (year - 1950)
    >>> trend = wf.regress(level, "gumbel", loc={"year": year})
    >>> round(trend.coefficients["loc:year"], 1)
    0.5
    >>> trend.infer({"year": 2030}, return_periods=[100]).tests["loc:year"].p_value < 0.001
    True
    """
    model = as_model(family)
    given = take_censoring(censoring) | {"counts": counts}
    if censoring:
        raise TypeError(f"unexpected keyword argument {next(iter(censoring))!r}")
    if isinstance(values, str):
        values = column_in(data, values, "values")
    if isinstance(values, Distribution) or is_censored_data(values):
        raise Error(
            f"a {type(values).__name__} does not keep the order of its rows, which covariates "
            "need; give the values themselves, with `censored` or `upper`"
        )
    label, sampling = label_of(values), None
    if isinstance(values, Extremes):
        if values.threshold is not None:
            raise Error("a regression takes no peaks, since their rate may change; take a `block`")
        label, sampling = values.label, values._sampling
    rows = Rows.of(values, given).at()
    design = Design.of(values, len(rows.values), loc, scale, data)
    held = named_numbers(fixed, "fixed")
    return _Request(rows, nan_policy, design, model, held, bool(log), label, sampling).fitted(
        threads
    )
