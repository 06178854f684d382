"""Runs the `sh` and `python` blocks of the README and docs/, each page in a folder of its own.

A `text` block right after one holds lines that it must print.
"""

import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("WASSERFIT", ROOT / "build/release/bin/wasserfit")).resolve()

BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
CALLS_PROGRAM = re.compile(r"(^|[|;&(] *)wasserfit ", re.MULTILINE)
BUILDS_OR_INSTALLS = re.compile(r"\b(cmake|cpack|apt-get|apt|pip|sudo|git) |\bscripts/|\.ci/")

# The blocks of a page run in order in one interpreter, so that each can use what came before.
RUNNER = """
import subprocess, sys
page, *blocks = sys.argv[1:]
names = {"__name__": "__main__"}
for language, line, code in zip(blocks[::3], blocks[1::3], blocks[2::3]):
    if language == "python":
        exec(compile("\\n" * int(line) + code, page, "exec"), names)
    elif subprocess.run(["bash", "-e", "-c", code]).returncode != 0:
        sys.exit(f"{page}:{line}: the block failed")
"""


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    for match in BLOCK.finditer(text):
        indent, language, code = match.groups()
        code = re.sub(f"(?m)^{indent}", "", code)
        runs = CALLS_PROGRAM.search(code) and not BUILDS_OR_INSTALLS.search(code)
        if language == "python" or (language == "sh" and runs):
            yield language, str(text.count("\n", 0, match.start()) + 1), code


def lines_shown_in(page):
    text = page.read_text(encoding="utf-8")
    run = {int(line) for _, line, _ in blocks_of(page)}
    for block, after in itertools.pairwise(BLOCK.finditer(text)):
        follows = not text[block.end() : after.start()].strip()
        if follows and after[2] == "text" and text.count("\n", 0, block.start()) + 1 in run:
            yield from after[3].splitlines()


PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if any(blocks_of(page))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    for folder in "examples", "tests":
        (tmp_path / folder).symlink_to(ROOT / folder)
    packages = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    environment = os.environ | {
        "PATH": os.pathsep.join(
            [str(PROGRAM.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
        ),
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, packages)),
        "MPLBACKEND": "Agg",
    }
    result = subprocess.run(
        [
            sys.executable,
            "-c",
            RUNNER,
            page,
            *(part for block in blocks_of(page) for part in block),
        ],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
        check=False,
    )
    assert result.returncode == 0, result.stderr
    printed = {" ".join(line.split()) for line in (result.stdout + result.stderr).splitlines()}
    shown = [" ".join(line.split()) for line in lines_shown_in(page) if line.strip()]
    assert [line for line in shown if line not in printed] == []


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
        for target in re.findall(r"\]\(([^:#)\s]+)[#)]", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
