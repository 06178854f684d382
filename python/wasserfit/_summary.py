"""One-pass summaries, and their files."""

from __future__ import annotations

import threading
from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._arrays import with_amounts
from ._core import Error
from ._distribution import Recipe, Sample, wrap_sample
from ._files import FilePath, read_with, write_whole
from ._options import NanPolicy, omits, thread_count
from ._record import stated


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

    n: int = stated("The number of observations: the sum of the counts, if there are any.")
    missing: int = stated("How many values were skipped.")
    holds_logs: bool = stated("Whether it was made with `log`.")
    weighted: bool = stated("Whether its values came with weights.")

    def __init__(self, *, log: bool = False) -> None:
        self._handle = _core.Summary(bool(log))
        self._lock = threading.Lock()

    @staticmethod
    def _of(handle: _core.Summary) -> Summary:
        summary = Summary()
        summary._handle = handle
        return summary

    @property
    def _record(self) -> dict[str, Any]:
        with self._lock:
            return {name: getattr(self._handle, name) for name in Summary.__annotations__}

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
        series = with_amounts(values, counts, weights)
        with self._lock:
            self._handle.update(*series, omits(nan_policy), thread_count(threads))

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

    def serialize(self) -> bytes:
        """The bytes of a summary file."""
        with self._lock:
            return self._handle.serialize()

    @staticmethod
    def deserialize(data: bytes | bytearray | memoryview) -> Summary:
        """Raises if the bytes are not a summary, or are cut, damaged or from a newer version."""
        return Summary._of(_core.deserialize(memoryview(data).tobytes()))

    def save(self, path: FilePath) -> None:
        """Writes the file that the command line reads too. It appears whole or not at all."""
        write_whole(path, self.serialize())

    @staticmethod
    def load(path: FilePath) -> Summary:
        """Reads a file from `save` or `wasserfit summarize`."""
        return read_with(Summary.deserialize, path, _core.max_summary_bytes)

    def __repr__(self) -> str:
        held = "the logarithms of " if self.holds_logs else ""
        return f"<Summary of {held}{self.n} values, {self.missing} missing>"
