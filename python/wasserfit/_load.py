"""Reading a saved result."""

from typing import Any

from . import _core
from ._files import FilePath, read_with
from ._fit import _result_in
from ._model import ModelLike, as_model
from ._regress import regression_in

_MOST_SAVED_BYTES = 64 << 20


def load(path: FilePath, *, model: ModelLike | None = None) -> Any:
    """The result that `save` or the command line's `--format json` wrote, without its data.

    It is a `Fit` or an `Inference`, or a `Regression` or a `RegressionInference`. A file cannot
    rebuild a family or model of your own, so give that as `model`.
    """
    own = None if model is None else as_model(model)

    def read(json: bytes) -> Any:
        record = _core.parse_json(json)
        return (
            regression_in(record) if _core.is_regression(record) else _result_in(record, own, None)
        )

    return read_with(read, path, _MOST_SAVED_BYTES)
