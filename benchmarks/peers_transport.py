"""The rows of peers.py for quantisers. Each case takes a divisor for its sizes."""

import re
import subprocess
import sys
from collections.abc import Iterator

import wasserfit as wf
from peers_library import normal_values
from peers_timing import Row, best, power

LEVELS = 256


def peak_of_quantize(n: int) -> int:
    """In bytes, of a whole process that imports no peer."""
    program = (
        "import numpy, wasserfit\n"
        f"wasserfit.quantize(numpy.random.default_rng(1).normal(size={n}), {LEVELS})\n"
        "print(open('/proc/self/status').read())"
    )
    status = subprocess.check_output([sys.executable, "-c", program], text=True)
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def quantize(divisor: int) -> Iterator[Row | str]:
    from sklearn.cluster import KMeans

    n = 10**6 // divisor
    x = normal_values(n)
    ours, error = best(lambda: wf.quantize(x, LEVELS).distance ** 2)
    theirs, other = best(lambda: KMeans(LEVELS, random_state=1).fit(x[:, None]).inertia_ / n)
    task, answers = (
        f"{LEVELS} levels of {power(n)} values",
        f"its error is {other / error - 1:+.1%}",
    )
    yield Row(task, "scikit-learn's `KMeans`", ours, theirs, answers, error <= other)
    size = peak_of_quantize(n) / 1e6
    yield f"A process that finds those levels peaks at {size:.0f} MB."


CASES = [quantize]
