"""How peers.py measures, and what it records."""

import math
import multiprocessing
import os
import platform
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any
from unittest import mock


@dataclass(frozen=True)
class Row:
    task: str
    peer: str
    ours: float
    theirs: float
    answers: str
    agree: bool


def best(job: Callable[[], Any], calls: int = 1) -> tuple[float, Any]:
    """The least time for one call, and its result.

    The first round warms up. Then come five or more, but only two of a job that takes seconds.
    """
    times: list[float] = []
    while len(times) < 3 or (len(times) < 6 and sum(times) < 6) or sum(times) < 0.3:
        start = time.perf_counter()
        for _ in range(calls):
            result = job()
        times.append(time.perf_counter() - start)
    return min(times[1:]) / calls, result


def in_turns(*jobs: Callable[[], Any]) -> list[tuple[float, Any]]:
    """`best` for close rivals: they take turns, so that a slow spell falls on all alike."""
    os.sync()  # Or fresh files would be written out meanwhile.
    results = [job() for job in jobs]
    least = [math.inf] * len(jobs)
    for _ in range(20):
        for i, job in enumerate(jobs):
            start = time.perf_counter()
            result = job()
            least[i] = min(least[i], time.perf_counter() - start)
            del result
    return list(zip(least, results, strict=True))


def with_either_sort(
    measure: Callable[..., tuple[float, Any]], *arguments: Any
) -> tuple[float, Any]:
    """NumPy's AVX-512 sort loses to its AVX2 one on some processors. Keeps the better time."""
    results = [measure(*arguments)]
    if platform.machine() == "x86_64":
        with (
            mock.patch.dict(os.environ, NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512_ICL AVX512_SPR"),
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh,
        ):
            results.append(fresh.submit(measure, *arguments).result())
    return min(results, key=lambda result: result[0])


def same(name: str, ours: float, theirs: float, tolerance: float) -> tuple[str, bool]:
    """For one quantity computed twice."""
    difference = abs(ours / theirs - 1)
    text = f"{name} differs by {difference:.0e}" if difference else f"{name} is identical"
    return text, difference <= tolerance


def near(name: str, ours: float, theirs: float, tolerance: float) -> tuple[str, bool]:
    """For two estimators, which differ by chance."""
    return f"{name} {ours:.4f} and {theirs:.4f}", abs(ours - theirs) <= tolerance


def power(n: int) -> str:
    exponent = round(math.log10(n))
    superscript = str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"10{superscript}" if exponent > 3 and n == 10**exponent else f"{n:,}"
