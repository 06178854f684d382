"""Fixtures for the tests of the program that the environment variable WASSERFIT names."""

import csv
import io
import json
import os
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    path = Path(os.environ.get("WASSERFIT", ROOT / "build/release/bin/wasserfit")).resolve()

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, stdin=b"", limits=None, stdout=subprocess.PIPE):
        """Runs in the test's own folder, and gives the standard output and error as text."""

        def set_limits():
            for kind, limit in limits.items():
                resource.setrlimit(kind, (limit, limit))

        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            preexec_fn=set_limits if limits else None,
            timeout=300,
            check=False,
        )
        errors = done.stderr.decode()
        assert done.returncode == status, errors
        assert "`" not in errors, "an option of the library was not turned into a flag"
        return (done.stdout or b"").decode(errors="surrogateescape"), errors

    def json(self, *arguments, **options):
        output, _ = self(*arguments, "--format", "json", **options)
        return json.loads(output, parse_constant=pytest.fail)

    def csv(self, *arguments, **options):
        output, _ = self(*arguments, "--format", "csv", **options)
        rows = list(csv.DictReader(io.StringIO(output, newline=""), strict=True))
        assert all(None not in row and None not in row.values() for row in rows), "ragged rows"
        return rows

    def fails(self, status, *arguments, **options):
        """Gives the message of a run that must fail without a result."""
        output, errors = self(*arguments, status=status, **options)
        assert output == ""
        assert errors.splitlines()[-1].startswith("error: ")
        return errors

    def table(self, name, **columns):
        with open(self.folder / name, "w", newline="") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        return name

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


@pytest.fixture
def wasserfit(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def potomac():
    """The arguments that name the Potomac's peaks."""
    return ROOT / "examples/potomac.csv", "--column", "peak_cfs"


@pytest.fixture
def peaks(potomac):
    with open(potomac[0]) as file:
        return [float(row["peak_cfs"]) for row in csv.DictReader(file)]


@pytest.fixture
def cases():
    return ROOT / "tests/cases"


@pytest.fixture
def memory_cap():
    """Turns megabytes into `limits`."""
    if os.environ.get("WASSERFIT_SANITIZED"):
        pytest.skip("a sanitizer reserves more memory than any cap")
    return lambda megabytes: {resource.RLIMIT_AS: megabytes << 20}
