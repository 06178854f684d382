"""What is frozen of the Python package: its names, its signatures and an example of each result."""

import contextlib
import dataclasses
import inspect
import warnings

import numpy as np

import wasserfit as wf
import wasserfit.dask
from commands import ROOT

PROTOCOLS = ("__call__", "__getitem__", "__iter__")
# Users do not construct these.
MADE_BY_THE_PACKAGE = ("Fit", "Distribution", "Error")


def signature_of(function):
    parameters = inspect.signature(function).parameters.values()
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in parameters
    ]


def public_names():
    """Each dotted name, with its parameters if it can be called."""
    names = {}
    for module in wf, wasserfit.dask:
        for name in module.__all__:
            public = getattr(module, name)
            dotted = f"{module.__name__}.{name}"
            names[dotted] = None if name in MADE_BY_THE_PACKAGE else signature_of(public)
            if not inspect.isclass(public):
                continue
            names |= {f"{dotted}({base.__name__})": None for base in public_bases(public)}
            for label, member in inspect.getmembers(public, inspect.isfunction):
                if label in PROTOCOLS or not label.startswith("_"):
                    names[f"{dotted}.{label}"] = signature_of(member)
    return names


def public_bases(kind):
    return [
        base
        for base in kind.__mro__[1:]
        if base.__name__ in wf.__all__ or Exception in base.__mro__
    ]


def examples():
    peaks = np.loadtxt(ROOT / "examples/potomac.csv", delimiter=",", skiprows=1, usecols=1)
    few, others = peaks[:12], peaks[12:20]
    summary = wf.Summary()
    summary.update(few)
    fit = wf.fit(few, "gumbel")
    with warnings.catch_warnings(action="ignore"):
        doubtful = wf.fit([*few, None, 1e8], "normal")
        return {
            "fit": fit,
            "fit_options": wf.fit(few, "weibull", fixed={"loc": 0}, trim=(0, 0.1)),
            "fit_log": wf.fit(few, "normal", log=True, method="mle", counts=np.arange(1, 13)),
            "fit_summary": wf.fit(summary, "gumbel"),
            "fit_reference": wf.fit(few, wf.Family("reference", others)),
            "fit_doubtful": doubtful,
            "warning": doubtful.warnings[0],
            "inference": fit.infer(quantiles=[0.5], return_periods=[100]),
            "diagnostics": fit.diagnostics(draws=99),
            "ranking": wf.rank(few, ["gumbel", "normal"], quantiles=[0.9]),
            "batch": wf.fit_many(peaks[:40].reshape(2, 20), "gumbel", quantiles=0.9, draws=99),
            "groups": wf.fit_many(few, "normal", groups=["a"] * 11 + ["b"], return_periods=10),
            "study": wf.study("gumbel", 20, methods=["wasserstein"], repetitions=10, draws=39),
            "comparison": wf.compare(few, others),
            "split": wf.split_cost(few, "normal(loc=100000, scale=50000)"),
            "metric": wf.metric_tensor("gev", {"xi": 0.1}),
            "plan": wf.transport_plan(few[:3], others[:2]),
            "map": wf.TransportMap(few, "normal"),
            "summary": summary,
            "sample": wf.Sample([3, 1, None, 2], weights=[1, 2, 3, 4]),
            "summary_sample": summary.sample(),
            "cells": wf.as_sample("normal", cells=8),
            "family": wf.family("gev"),
            "distribution": wf.distribution("gev", xi=0.1, scale=2),
            "barycenter": wf.barycenter(["normal", "gumbel"], [1, 3]),
            "geodesic": wf.geodesic("normal", "normal(loc=4, scale=3)", 0.25),
        }


def attributes_of(value):
    """All that a user can read from a result, as JSON holds it."""
    if isinstance(value, np.ndarray):
        some = value.ravel()[:: max(1, value.size // 8)]
        return {"dtype": value.dtype.kind, "dimensions": value.ndim, "elements": some.tolist()}
    if isinstance(value, dict):
        return {str(key): attributes_of(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return {"tuple": attributes_of(list(value))}
    if isinstance(value, list):
        return [attributes_of(each) for each in value]
    if not type(value).__module__.startswith("wasserfit"):
        return value
    names = [name for name, member in inspect.getmembers(type(value), inspect.isdatadescriptor)]
    if dataclasses.is_dataclass(value):
        names += [field.name for field in dataclasses.fields(value)]
    found = {}
    for name in names:
        # What a later release adds may not be in an older pickle.
        with contextlib.suppress(wf.Error):
            found |= {} if name.startswith("_") else {name: getattr(value, name)}
    if isinstance(value, wf.Fit):
        found["sample"] = value.sample.n
        found["model"] = value.model.name
    if isinstance(value, wf.Distribution):
        found |= {"median": value.quantile(0.5), "model": value.model and value.model.name}
    if isinstance(value, wf.FitWarning):
        found = {"code": value.code, "warnings": value.message}
    if isinstance(value, wf.TransportMap):
        found["image"] = value(100_000)
    return {"type": type(value).__name__, **attributes_of(found)}


def contents_of(result):
    contents = {"attributes": attributes_of(result)}
    if hasattr(result, "to_dict") and not isinstance(result, wf.Diagnostics):
        contents["to_dict"] = attributes_of(result.to_dict())
    return contents
