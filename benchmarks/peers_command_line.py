"""The rows of peers.py for the command line. Each case takes a divisor for its sizes."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from peers_timing import Row, best, in_turns, power, same

PROGRAM = os.environ.get("WASSERFIT", Path(__file__).parents[1] / "build/release/bin/wasserfit")
FIT = [PROGRAM, "fit", "--family", "lognormal", "--column", "latency", "--format", "json"]


def latencies(rows: int, seed: int) -> list[float]:
    return np.random.default_rng(seed).lognormal(3, 0.5, rows).tolist()


def fit(*arguments: str | Path) -> bytes:
    return subprocess.check_output([*FIT, *arguments], stderr=subprocess.PIPE)


def csv_file(divisor: int) -> Iterator[Row]:
    import pandas as pd
    import polars as pl

    with tempfile.TemporaryDirectory() as folder:
        path, quoted, rows = Path(folder, "log.csv"), Path(folder, "quoted.csv"), 0
        with path.open("w") as file:
            file.write("time,host,latency\n")
            while file.tell() < 250e6 / divisor:
                block = enumerate(latencies(100_000 // divisor, rows), rows)
                file.write("".join(f"{1700000000 + i},web{i % 97},{x:.5f}\n" for i, x in block))
                rows += 100_000 // divisor
        pl.read_csv(path, infer_schema=False).write_csv(quoted, quote_style="always")
        task = f"`wasserfit fit` on a {path.stat().st_size / 1e6:.3g} MB CSV of three columns"
        (ours, output), (in_quotes, same_fit), (by_host, fits), pandas, polars = in_turns(
            lambda: fit(path),
            lambda: fit(quoted),
            lambda: fit(path, "--by", "host"),
            lambda: pd.read_csv(path, usecols=["latency"]),
            lambda: pl.read_csv(path, columns=["latency"]),
        )
    mean = json.loads(output)["mean"]["estimate"]
    for name, (theirs, frame) in ("pandas", pandas), ("polars", polars):
        answers = same("mean", mean, frame["latency"].mean(), 1e-12)
        yield Row(task, f"`{name}.read_csv` of that column", ours, theirs, *answers)
    answers = same("mean", json.loads(same_fit)["mean"]["estimate"], mean, 0)
    yield Row("The same with every cell in quotes", "the plain fit", in_quotes, ours, *answers)
    answers = same("count", sum(group["n"] for group in json.loads(fits)), rows, 0)
    yield Row("The same `--by` its 97 hosts", "the plain fit", by_host, ours, *answers)


def annual_maxima(divisor: int) -> Iterator[Row]:
    import pandas as pd
    import polars as pl

    rows = 10**7 // divisor
    step = np.timedelta64(5 * divisor, "m")
    times = np.datetime64("1920-01-01", "ms") + step * np.arange(rows)
    flows = np.random.default_rng(1).lognormal(3, 0.5, rows).round(3)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "flows.csv")
        pl.DataFrame({"time": times, "flow": flows}).write_csv(path, datetime_format="%F %T")
        taking = "--time", "time", "--block", "year", "--min-coverage", "0", "--format", "json"

        def with_pandas() -> float:
            table = pd.read_csv(path, index_col="time", parse_dates=True, date_format="ISO8601")
            return table["flow"].resample("YS").max().mean()

        def with_polars() -> float:
            year = pl.col("time").str.to_datetime("%Y-%m-%d %H:%M:%S", cache=False).dt.year()
            return pl.scan_csv(path).group_by(year).agg(pl.max("flow")).collect()["flow"].mean()

        (ours, output), polars = in_turns(
            lambda: subprocess.check_output([PROGRAM, "extremes", path, *taking]), with_polars
        )
        peers = [("pandas", best(with_pandas)), ("Polars", polars)]
    mean = np.mean([row["value"] for row in json.loads(output)["extremes"]])
    task = f"`wasserfit extremes`: annual maxima of {power(rows)} dated rows"
    for name, (theirs, their_mean) in peers:
        answers = same("their mean", mean, their_mean, 1e-12)
        yield Row(task, f"{name}, reading and grouping", ours, theirs, *answers)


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
    yield f"`wasserfit fit --stream` from a pipe peaks at {shown}."


CASES = [csv_file, annual_maxima, stream_memory]
