"""Fitting many series that are in memory."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _core
from ._batch_result import Batch, BatchInference, array_at, deferred_estimates, with_arrays
from ._core import Error
from ._distribution import Model, Sample
from ._labels import Labels
from ._layout import Arrangement, along_axis, by_group
from ._options import FIT_AND_INFERENCE, NanPolicy, omits, thread_count
from ._record import build
from ._rows import Rows


@dataclasses.dataclass(frozen=True)
class Job:
    """All that a call of `fit_many` asks, but for its data."""

    model: Model
    asked: dict[str, Any]
    #: The options of `Censoring` that hold for every series.
    limits: dict[str, Any]
    nan_policy: NanPolicy
    threads: int | None

    @staticmethod
    def checked(
        model: Model,
        options: Mapping[str, Any],
        limits: dict[str, Any],
        nan_policy: NanPolicy,
        threads: int | None,
    ) -> Job:
        omits(nan_policy)
        given = {name: x for name, x in options.items() if name != "draws" or x is not None}
        asked = FIT_AND_INFERENCE.checked(given)
        for name in "robust", "at", "shape_prior":
            if asked.get(name) and "draws" not in asked:
                raise Error(f"`{name}` needs `draws`; 0 gives standard errors alone")
        return Job(model, asked, limits, nan_policy, threads)

    def along(self, values: Any, axis: int, columns: Mapping[str, Any]) -> Batch:
        """`columns` are such as the counts, by name."""
        return self._arranged(along_axis(values, axis), columns)

    def by(self, values: Any, groups: Any, columns: Mapping[str, Any]) -> Batch:
        return self._arranged(by_group(values, groups), columns)

    def each(self, series: Sequence[Sample | Rows], names: Sequence[Any] | None) -> Batch:
        """Rows stand for a series that makes no sample, and get the status that says why."""
        samples = [each for each in series if isinstance(each, Sample)]
        for sample in samples:
            sample._asking(self.asked)
        fields = _core.fit_samples([sample._handle for sample in samples], *self._request())
        fields["missing"] = np.array([sample.missing for sample in samples], np.uint64)
        dated = any(sample._sampling for sample in samples)
        batch = self._batch(fields, (len(samples),), True, dated)
        if unsound := [each for each in series if isinstance(each, Rows)]:
            offsets = np.cumsum([0, *(len(each.values) for each in unsound)], dtype=np.uintp)
            fields = self._runs(Rows.joined(unsound), offsets)
            rest = self._batch(fields, (len(unsound),), True, dated)
            order = np.argsort(np.argsort([isinstance(x, Rows) for x in series], kind="stable"))
            batch = with_arrays(batch, lambda path, x: np.append(x, array_at(rest, path))[order])
        if names is None:
            return batch
        groups = np.fromiter(names, object, len(names))
        return dataclasses.replace(
            batch, groups=groups, labels=Labels(("group",), {"group": groups})
        )

    def _request(self) -> tuple[_core.Model, dict[str, Any], int]:
        return self.model._handle, self.asked, thread_count(self.threads)

    def _arranged(self, arranged: Arrangement, columns: Mapping[str, Any]) -> Batch:
        rows = Rows.laid_out(arranged.values, {**columns, **self.limits}, arranged.alike)
        incomplete = bool(self.limits or rows.columns.keys() - {"counts", "weights"})
        if incomplete:
            order, offsets = arranged.runs()
            fields = self._runs(rows.at(order), offsets)
        else:
            handle = rows.handle(self.nan_policy)
            fields = _core.fit_layout(handle, arranged.layout, *self._request())
        whole = incomplete or self.asked.get("method") == "mle"
        batch = self._batch(fields, arranged.shape, whole, False)
        return dataclasses.replace(batch, groups=arranged.groups, labels=arranged.labels)

    def _runs(self, rows: Rows, offsets: Any) -> dict[str, Any]:
        fields = _core.fit_runs(rows.handle(self.nan_policy), offsets, *self._request())
        # To the library, a series without values is a sample that could not be made.
        blank = np.isnan(rows.values) & np.isnan(rows.columns.get("upper", np.nan))
        missing = np.diff(np.append(0, np.cumsum(blank))[offsets]).astype(np.uint64)
        empty = (missing == np.diff(offsets)) & (omits(self.nan_policy) | (missing == 0))
        fields["status"][empty & (fields["n"] == 0)] = _core.statuses.index("empty")
        fields["missing"][empty] = missing[empty]
        return fields

    def _batch(
        self, fields: dict[str, Any], shape: tuple[int, ...], whole: bool, dated: bool
    ) -> Batch:
        """With `whole`, the library has kept each fit, which states more."""
        for name in "n", "missing", "excluded":
            counted = fields[name].view(np.int64)
            # Fresh zeros take no memory until they are written to.
            fields[name] = counted if counted.any() else np.zeros(counted.size, np.int64)
        flags, codes = fields.pop("warning_flags"), _core.warning_codes
        fields["warnings"] = {code: flags & (1 << k) != 0 for k, code in enumerate(codes)}
        fits = fields.pop("whole_fits")
        raised = [dict(each) for each in fits.pop("sampling_warnings")]
        for code in ["trend", "dependence"] * dated + ["limit_on_ties"] * whole:
            fields["warnings"][code] = np.array([code in each for each in raised], bool)
        if whole:
            fields |= fits | {"method": np.array(fits["method"], "U11")}
        fields["status"] = np.array(_core.statuses).take(fields["status"])
        fields["error"] = np.array(fields.pop("errors"), object).take(fields.pop("error_index"))
        inference = fields["inference"] and _inference_of(fields.pop("inference"), shape)
        fields = with_arrays(fields, lambda _, array: array.reshape(shape))
        return build(Batch, fields, family=self.model.name, inference=inference)


def _inference_of(fields: dict[str, Any], shape: tuple[int, ...]) -> BatchInference:
    source = fields.pop("source")

    def deferred(place: Any) -> Any:
        if isinstance(place, dict):
            return {key: deferred(each) for key, each in place.items()}
        return deferred_estimates(lambda part: source.figures(place, part).reshape(shape))

    names, codes = np.array(_core.interval_methods), fields.pop("interval_method")
    # One name takes 72 bytes, and most batches have only one.
    alike = codes.size > 1000 and codes.min() == codes.max()
    methods = np.broadcast_to(names[codes[:1]], shape) if alike else names[codes].reshape(shape)
    figures = {"p_value": fields.pop("p_value").reshape(shape), "level": fields.pop("level")}
    return BatchInference(**deferred(fields), **figures, interval_method=methods)
