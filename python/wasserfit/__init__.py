"""Fit probability distributions to one-dimensional data by optimal transport.

>>> import wasserfit as wf
>>> x = wf.distribution("gumbel", loc=10, scale=2).draw(500)
>>> fit = wf.fit(x, "gumbel")
>>> round(fit.params["loc"]), round(fit.params["scale"])
(10, 2)
"""

from . import _core
from ._batch_result import Batch, BatchInference, Estimates
from ._convert import as_sample
from ._core import Error
from ._diagnostics import Diagnostics
from ._distribution import Distribution, Model, Parameter, Sample
from ._extremes import Extremes, extremes
from ._fit import Fit, fit
from ._fit_many import fit_many
from ._geometry import (
    Comparison,
    CostSplit,
    MetricTensor,
    QuantileDifference,
    barycenter,
    coefficients,
    compare,
    cost,
    distance,
    geodesic,
    metric_tensor,
    partition,
    split_cost,
)
from ._gradient import cost_gradient
from ._inference import (
    Estimate,
    FitWarning,
    Inference,
    ProbabilityEstimate,
    Verdict,
)
from ._load import load
from ._model import Family, distribution, families, family
from ._quantize import Quantizer, quantize
from ._rank import AcrossFamilies, Candidate, Ranking, rank
from ._regress import Regression, regress
from ._regression_result import Prediction, RegressionInference, Term, TermTest
from ._study import Performance, Study, StudyRow, study
from ._summary import Summary
from ._transport import MapWarning, TransportMap, TransportPlan, map_groups, transport_plan

__version__: str = _core.version

__all__ = [
    "AcrossFamilies",
    "Batch",
    "BatchInference",
    "Candidate",
    "Comparison",
    "CostSplit",
    "Diagnostics",
    "Distribution",
    "Error",
    "Estimate",
    "Estimates",
    "Extremes",
    "Family",
    "Fit",
    "FitWarning",
    "Inference",
    "MapWarning",
    "MetricTensor",
    "Model",
    "Parameter",
    "Performance",
    "Prediction",
    "ProbabilityEstimate",
    "QuantileDifference",
    "Quantizer",
    "Ranking",
    "Regression",
    "RegressionInference",
    "Sample",
    "Study",
    "StudyRow",
    "Summary",
    "Term",
    "TermTest",
    "TransportMap",
    "TransportPlan",
    "Verdict",
    "as_sample",
    "barycenter",
    "coefficients",
    "compare",
    "cost",
    "cost_gradient",
    "distance",
    "distribution",
    "extremes",
    "families",
    "family",
    "fit",
    "fit_many",
    "geodesic",
    "load",
    "map_groups",
    "metric_tensor",
    "partition",
    "quantize",
    "rank",
    "regress",
    "split_cost",
    "study",
    "transport_plan",
]
