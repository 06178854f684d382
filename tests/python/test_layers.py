"""The check of the layers, which scripts/lint runs, on small trees made for it."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).parents[2] / "scripts/check_layers.py"

SOUND = {
    "include/wasserfit/fit.hpp": "#include <vector>",
    "src/numerics/sum.hpp": '#include "wasserfit/fit.hpp"',
    "src/estimation/moments/solve.hpp": '#include "numerics/sum.hpp"',
    "cli/table/reader.hpp": "#include <wasserfit/fit.hpp>",
    "cli/commands/fit.hpp": '#include "table/reader.hpp"',
    "python/binding/binding.hpp": '#include "wasserfit/fit.hpp"',
    "python/binding/module.cpp": '#include "binding.hpp"',
    "python/wasserfit/_arrays.py": "import numpy\nfrom . import _core",
    "python/wasserfit/_fit.py": "from ._arrays import vector",
}


def check(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text + "\n")
    return subprocess.run([sys.executable, CHECK, root], capture_output=True, text=True)


def test_a_tree_in_order_passes(tmp_path):
    done = check(tmp_path, SOUND)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("src/numerics/sum.hpp", '#include "estimation/moments/solve.hpp"'),
        ("src/numerics/sum.hpp", '#include "../estimation/moments/solve.hpp"'),
        ("src/numerics/sum.hpp", "#  include <estimation/moments/solve.hpp>"),
        ("src/record/text.cpp", '#include "table/reader.hpp"'),
        ("src/unlisted/any.cpp", ""),
        ("include/wasserfit/fit.hpp", '#include "numerics/sum.hpp"'),
        ("cli/commands/fit.hpp", '#include "numerics/sum.hpp"'),
        ("cli/table/reader.hpp", '#include "commands/fit.hpp"'),
        ("python/binding/module.cpp", '#include "../../src/numerics/sum.hpp"'),
        ("python/wasserfit/_arrays.py", "from ._fit import Fit"),
        ("python/wasserfit/_arrays.py", "def later():\n    from . import _fit"),
        ("python/wasserfit/_arrays.py", "if TYPE_CHECKING:\n    import wasserfit._fit"),
        ("python/wasserfit/_arrays.py", "from wasserfit import fit"),
        ("python/wasserfit/_unlisted.py", ""),
    ],
)
def test_a_use_against_the_order_fails_and_names_its_file(file, text, tmp_path):
    done = check(tmp_path, SOUND | {file: text})
    assert done.returncode == 1
    assert [line.split(":")[0] for line in done.stderr.splitlines()] == [file]
