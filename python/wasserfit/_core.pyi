from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Array: TypeAlias = NDArray[np.float64]
_Function: TypeAlias = Callable[[float], float]
_ModelFunction: TypeAlias = Callable[[float, list[float]], float]
_Pairs: TypeAlias = Sequence[tuple[str, float]]
_Parameter: TypeAlias = tuple[str, float, float, float | None]
_Record: TypeAlias = dict[str, Any]

version: str
max_summary_bytes: int
statuses: list[str]
warning_codes: list[str]

class Error(ValueError): ...

class Distribution:
    def quantile(self, points: _Array, /) -> _Array: ...
    def upper_quantile(self, points: _Array, /) -> _Array: ...
    def cdf(self, points: _Array, /) -> _Array: ...
    def upper_cdf(self, points: _Array, /) -> _Array: ...
    def density(self, points: _Array, /) -> _Array: ...
    def log_density(self, points: _Array, /) -> _Array: ...
    def quantile_integral(self, points: _Array, /) -> _Array: ...
    def upper_quantile_integral(self, points: _Array, /) -> _Array: ...
    def mean(self) -> float: ...
    def sd(self) -> float: ...
    def skewness(self) -> float: ...
    def kurtosis(self) -> float: ...
    def breakpoints(self) -> list[float]: ...
    def draw(self, n: int, seed: int, stream: int, /) -> _Array: ...
    def member(self) -> tuple[str, dict[str, float], bool] | None: ...

class Sample(Distribution):
    n: int
    effective_n: float
    missing: int
    values: _Array
    counts: _Array
    weights: _Array

class Model:
    name: str
    parameters: list[_Parameter]
    def distribution(self, params: _Pairs, log: bool, /) -> Distribution: ...

class Family(Model):
    scipy_name: str
    description: str

class Summary:
    n: int
    missing: int
    holds_logs: bool
    weighted: bool
    def __init__(self, log: bool, /) -> None: ...
    def update(
        self,
        values: _Array,
        counts: _Array | None,
        weights: _Array | None,
        omit: bool,
        threads: int,
    ) -> None: ...
    def merge(self, other: Summary, /) -> None: ...
    def sample(self) -> Sample: ...
    def copy(self) -> Summary: ...
    def serialize(self) -> bytes: ...

class FitOptions:
    fixed: dict[str, float]
    trim: tuple[float, float]
    log: bool
    method: Literal["wasserstein", "score", "mle", "lmoments"]
    def __init__(
        self, fixed: _Pairs, trim: tuple[float, float], log: bool, method: str, /
    ) -> None: ...

class InferenceOptions:
    quantiles: list[float]
    return_periods: list[float]
    level: float
    def __init__(
        self,
        quantiles: list[float],
        return_periods: list[float],
        level: float,
        draws: int,
        robust: bool,
        seed: int,
        /,
    ) -> None: ...
    def check(self) -> None: ...

class Fit:
    sample: Sample
    options: FitOptions
    distribution: Distribution
    params: dict[str, float]
    n: int
    mean: float
    sd: float
    distance: float
    unexplained: float
    excluded: int
    warnings: list[tuple[str, str]]
    sd_bounds: tuple[float, float] | None
    summary_distance: float | None

class TransportMap:
    def apply(self, values: _Array, threads: int, /) -> _Array: ...
    def covers(self, values: _Array, /) -> NDArray[np.uint8]: ...

class Layout:
    @staticmethod
    def grid(series: int, length: int, series_stride: int, value_stride: int, /) -> Layout: ...
    @staticmethod
    def ragged(offsets: NDArray[np.uintp], /) -> Layout: ...
    @staticmethod
    def groups(series: int, labels: NDArray[np.uintp], /) -> Layout: ...

def from_quantile(quantile: _Function, upper_quantile: _Function | None) -> Distribution: ...
def from_density(density: _Function, lower: float, upper: float, /) -> Distribution: ...
def sample(
    values: _Array, counts: _Array | None, weights: _Array | None, omit: bool, threads: int
) -> Sample: ...
def general_model(
    name: str,
    parameters: list[_Parameter],
    quantile: _ModelFunction,
    upper_quantile: _ModelFunction | None,
) -> Model: ...
def family_from(name: str, base: Distribution, /) -> Family: ...
def family(name: str, /) -> Family: ...
def families() -> list[Family]: ...
def parse_model(expression: str, /) -> tuple[str, dict[str, float]]: ...
def deserialize(data: bytes, /) -> Summary: ...
def fit(sample: Sample, model: Model, options: FitOptions, threads: int, /) -> Fit: ...
def sort_and_fit(
    values: _Array, omit: bool, model: Model, options: FitOptions, threads: int, /
) -> Fit: ...
def restore_fit(
    sample: Sample,
    model: Model,
    options: FitOptions,
    distribution: Distribution,
    fields: _Record,
    /,
) -> Fit: ...
def infer(fit: Fit, options: InferenceOptions, threads: int, /) -> _Record: ...
def diagnose(fit: Fit, options: InferenceOptions, threads: int, /) -> _Record: ...
def rank(
    sample: Sample,
    families: list[Family],
    fitting: FitOptions,
    inferring: InferenceOptions,
    threads: int,
    /,
) -> _Record: ...
def study(
    truth: Distribution,
    n: list[int],
    family: Family | None,
    methods: list[str],
    fitting: FitOptions,
    repetitions: int,
    inferring: InferenceOptions,
    threads: int,
) -> list[_Record]: ...
def fit_many(
    values: _Array,
    counts: _Array | None,
    weights: _Array | None,
    omit: bool,
    layout: Layout,
    model: Model,
    fitting: FitOptions,
    probabilities: list[float],
    periods: list[float],
    inferring: InferenceOptions | None,
    threads: int,
) -> _Record: ...
def distance(a: Distribution, b: Distribution, threads: int, /) -> float: ...
def compare(
    a: Distribution, b: Distribution, draws: int, seed: int, threads: int, /
) -> _Record: ...
def transport_map(source: Distribution, target: Distribution, threads: int, /) -> TransportMap: ...
def transport_plan(source: Sample, target: Sample, /) -> _Record: ...
def barycenter(distributions: list[Distribution], weights: _Array | None) -> Distribution: ...
def geodesic(a: Distribution, b: Distribution, t: float, /) -> Distribution: ...
def as_sample(distribution: Distribution, cells: int, /) -> Sample: ...
def metric_tensor(
    model: Model, params: _Pairs, mean_sd: bool, /
) -> tuple[list[str], list[list[float]]]: ...
def split_cost(sample: Sample, estimate: Distribution, threads: int, /) -> _Record: ...
def cost(sample: Sample, distribution: Distribution, low: float, high: float, /) -> float: ...
def coefficients(distribution: Distribution, n: int, /) -> _Array: ...
def partition(distribution: Distribution, n: int, /) -> _Array: ...
