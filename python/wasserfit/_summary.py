"""One-pass summaries, and their files."""

from __future__ import annotations

import os
import threading
import uuid
from pathlib import Path

from numpy.typing import ArrayLike

from . import _core
from ._arrays import companion, vector
from ._core import Error
from ._distribution import Recipe, Sample, wrap_sample
from ._options import NanPolicy, omits, thread_count


class Summary:
    """Any number of values in bounded memory, read once and in any order.

    `fit`, `rank`, `distance` and `compare` take it as data, and report the bounds that it
    guarantees. With `log` it holds the natural logarithms. Threads may share it.

    >>> summary, other = wf.Summary(), wf.Summary()
    >>> summary.update(wf.distribution("normal").draw(1000, stream=0))
    >>> other.update(wf.distribution("normal").draw(1000, stream=1))
    >>> summary.merge(other)
    >>> fit = wf.fit(summary, "normal")
    >>> fit.n, fit.sd_bounds[1] - fit.sd_bounds[0] < 1e-6
    (2000, True)
    """

    __slots__ = ("_handle", "_lock")

    def __init__(self, *, log: bool = False) -> None:
        self._handle = _core.Summary(bool(log))
        self._lock = threading.Lock()

    @staticmethod
    def _of(handle: _core.Summary) -> Summary:
        summary = Summary()
        summary._handle = handle
        return summary

    def __reduce__(self) -> Recipe:
        return Summary.deserialize, (self.serialize(),)

    def update(
        self,
        values: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        nan_policy: NanPolicy = "omit",
        threads: int | None = None,
    ) -> None:
        """Adds values, fastest 100,000 or more at a time. If it raises, nothing is added."""
        series = vector(values)
        amounts = companion(counts, series, "counts"), companion(weights, series, "weights")
        with self._lock:
            self._handle.update(series, *amounts, omits(nan_policy), thread_count(threads))

    def merge(self, other: Summary) -> None:
        """Adds what `other` holds, and leaves `other` as it is."""
        if not isinstance(other, Summary):
            raise Error(f"only a Summary can be merged; give {type(other).__name__} to update")
        addition = other.copy()  # Holding both locks at once could deadlock.
        with self._lock:
            self._handle.merge(addition._handle)

    def copy(self) -> Summary:
        """An independent summary of the same values."""
        with self._lock:
            return Summary._of(self._handle.copy())

    def sample(self) -> Sample:
        """One weighted value for each bucket, with the exact mean and sd."""
        frozen = self.copy()
        return wrap_sample(frozen._handle.sample(), (Summary.sample, (frozen,)))

    @property
    def n(self) -> int:
        """The number of observations: the sum of the counts, if there are any."""
        with self._lock:
            return self._handle.n

    @property
    def missing(self) -> int:
        """How many values were skipped."""
        with self._lock:
            return self._handle.missing

    @property
    def holds_logs(self) -> bool:
        """Whether it was made with `log`."""
        with self._lock:
            return self._handle.holds_logs

    @property
    def weighted(self) -> bool:
        """Whether its values came with weights."""
        with self._lock:
            return self._handle.weighted

    def serialize(self) -> bytes:
        """The bytes of a summary file."""
        with self._lock:
            return self._handle.serialize()

    @staticmethod
    def deserialize(data: bytes | bytearray | memoryview) -> Summary:
        """Raises if the bytes are not a summary, or are cut, damaged or from a newer version."""
        return Summary._of(_core.deserialize(memoryview(data).tobytes()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file that the command line reads too. It appears whole or not at all."""
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise Error(f"{path} is not a regular file; write the bytes of serialize() to it")
        temporary = target.with_name(f".wasserfit-{uuid.uuid4().hex}")
        try:
            with temporary.open("xb") as file:
                file.write(self.serialize())
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            temporary.unlink(missing_ok=True)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Summary:
        """Reads a file from `save` or `wasserfit summarize`."""
        with open(path, "rb") as file:
            data = file.read(_core.max_summary_bytes + 1)
        try:
            return Summary.deserialize(data)
        except Error as error:
            raise Error(f"{path}: {error}") from None

    def __repr__(self) -> str:
        held = "the logarithms of " if self.holds_logs else ""
        return f"<Summary of {held}{self.n} values, {self.missing} missing>"
