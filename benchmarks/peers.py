"""Times wasserfit beside its peers in one run, compares the answers, and prints a Markdown table.

    PYTHONPATH=build/release/python python benchmarks/peers.py [--quick] [ROW ...]

It needs the package's `benchmark` extra. The rows of the command line use the program that the
environment variable WASSERFIT names, by default build/release/bin/wasserfit.
"""

import argparse
import importlib.metadata
import os
import platform
import re
import sys
import warnings
from pathlib import Path

import peers_command_line
import peers_inference
import peers_library
import peers_likelihood
import peers_transport
import wasserfit as wf
from peers_timing import Row

CASES = {
    case.__name__: case
    for part in (
        peers_library,
        peers_inference,
        peers_likelihood,
        peers_transport,
        peers_command_line,
    )
    for case in part.CASES
}


def seconds(value: float) -> str:
    unit, size = ("s", 1) if value >= 1 else ("ms", 1e-3) if value >= 1e-3 else ("µs", 1e-6)
    return f"{float(f'{value / size:.3g}'):g} {unit}"


def line(row: Row) -> str:
    ratio = row.theirs / row.ours
    cells = [
        row.task,
        row.peer,
        seconds(row.ours),
        seconds(row.theirs),
        f"{float(f'{ratio:.3g}'):,g}",
        row.answers + ("" if row.agree else " **(they disagree)**"),
    ]
    return f"| {' | '.join(cells)} |"


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    peers = "numpy", "scipy", "pandas", "polars", "lmoments3", "POT", "scikit-learn"
    installed = {each.name: each.version for each in importlib.metadata.distributions()}
    versions = ", ".join(f"{peer} {installed[peer]}" for peer in peers if peer in installed)
    return (
        f"{name[1] if name else platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, wasserfit {wf.__version__}, {versions}."
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(CASES)}")
    parser.add_argument(
        "--quick", action="store_true", help="a thousandth of the sizes, as a check"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(CASES):
        parser.error(f"there is no row {', '.join(unknown)}; choose from {', '.join(CASES)}")
    warnings.simplefilter("ignore", wf.FitWarning)

    print(machine(), end="\n\n")
    print("| task | peer | wasserfit | peer's time | times faster | answers |")
    print("| --- | --- | ---: | ---: | ---: | --- |")
    sentences = []
    agree = True
    for name in arguments.rows or CASES:
        for result in CASES[name](1000 if arguments.quick else 1):
            if isinstance(result, str):
                sentences.append(result)
            else:
                print(line(result), flush=True)
                agree &= result.agree
    for sentence in sentences:
        print(f"\n{sentence}")
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
