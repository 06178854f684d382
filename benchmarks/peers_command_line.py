"""The rows of peers.py for the command line. Each case takes a divisor for its sizes."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from peers_timing import Row, in_turns, power, same

PROGRAM = os.environ.get("WASSERFIT", Path(__file__).parents[1] / "build/release/bin/wasserfit")
FIT = [PROGRAM, "fit", "--family", "lognormal", "--column", "latency", "--format", "json"]


def latencies(rows: int, seed: int) -> list[float]:
    return np.random.default_rng(seed).lognormal(3, 0.5, rows).tolist()


def csv_file(divisor: int) -> Iterator[Row]:
    import pandas as pd

    with tempfile.TemporaryDirectory() as folder:
        path, rows = Path(folder, "log.csv"), 0
        with path.open("w") as file:
            file.write("time,host,latency\n")
            while file.tell() < 250e6 / divisor:
                block = enumerate(latencies(100_000 // divisor, rows), rows)
                file.write("".join(f"{1700000000 + i},web{i % 97},{x:.5f}\n" for i, x in block))
                rows += 100_000 // divisor
        task = f"`wasserfit fit` on a {path.stat().st_size / 1e6:.3g} MB CSV of three columns"
        (ours, output), (theirs, frame) = in_turns(
            lambda: subprocess.check_output([*FIT, path], stderr=subprocess.PIPE),
            lambda: pd.read_csv(path, usecols=["latency"]),
        )
    answers = same("mean", json.loads(output)["mean"]["estimate"], frame["latency"].mean(), 1e-12)
    yield Row(task, "`pandas.read_csv` of that column", ours, theirs, 1, *answers)


def peak_megabytes(blocks: int, rows: int) -> float:
    """The program's own high-water mark. That of getrusage starts from its parent's."""
    block = "".join(f"{x:.5f}\n" for x in latencies(rows, 1)).encode()
    with subprocess.Popen(
        [*FIT, "--stream", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdin.write(b"latency\n")
        for _ in range(blocks):
            process.stdin.write(block)
        process.stdin.close()
        kilobytes = 0
        status = Path(f"/proc/{process.pid}/status")
        while mark := re.search(r"VmHWM:\s*(\d+)", status.read_text()):  # Until it has exited.
            kilobytes = int(mark[1])
        if json.load(process.stdout)["n"] != blocks * rows or kilobytes == 0:
            raise RuntimeError("the stream was not measured to its end")
    return kilobytes * 1024 / 1e6


def stream_memory(divisor: int) -> Iterator[str]:
    rows = 10**6 // divisor
    peaks = {blocks * rows: peak_megabytes(blocks, rows) for blocks in (10, 100)}
    shown = " and ".join(f"{peak:.0f} MB for {power(n)} rows" for n, peak in peaks.items())
    verdict = "met" if max(peaks.values()) < 64 else "**missed**"
    yield f"`wasserfit fit --stream` from a pipe peaks at {shown} (target 64 MB: {verdict})."


CASES = [csv_file, stream_memory]
