"""The docstrings' examples, the stubs and the metadata."""

import ast
import doctest
import importlib
import inspect
import pkgutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

import wasserfit as wf
from wasserfit import _core, _options

MODULES = ["wasserfit", *(f"wasserfit.{each.name}" for each in pkgutil.iter_modules(wf.__path__))]
EXAMPLES = [
    test
    for name in MODULES
    for test in doctest.DocTestFinder().find(
        importlib.import_module(name), globs={"wf": wf, "np": np}
    )
    if test.examples
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_docstring_example(example):
    assert doctest.DocTestRunner(verbose=False).run(example).failed == 0


def test_everything_public_has_a_docstring():
    for name in wf.__all__:
        public = getattr(wf, name)
        members = vars(public).items() if inspect.isclass(public) else []
        for label, member in [(name, public), *members]:
            if not label.startswith("_") and (callable(member) or isinstance(member, property)):
                assert member.__doc__, (name, label)


def test_the_package_is_typed_down_to_the_module():
    folder = Path(wf.__file__).parent
    assert (folder / "py.typed").exists()
    stub = ast.parse((folder / "_core.pyi").read_text())
    names = {
        node.target.id if hasattr(node, "target") else getattr(node, "name", "")
        for node in stub.body
    }
    assert {name for name in vars(_core) if not name.startswith("_")} <= names


@pytest.mark.parametrize(
    ("typed", "table", "explicit"),
    [
        (_options.FitOptions, _options.FIT, set()),
        (_options.InferenceOptions, _options.INFERENCE, set()),
        (_options.RankOptions, _options.FIT_AND_INFERENCE, set()),
        (_options.BatchOptions, _options.FIT_AND_INFERENCE, {"draws"}),
        (_options.CompareOptions, _options.COMPARE, set()),
        (_options.StudyOptions, _options.STUDY, {"n", "methods"}),
    ],
)
def test_type_checkers_know_each_of_the_librarys_options(typed, table, explicit):
    named = typed.__annotations__.keys() - _options.Censoring.__annotations__.keys()
    assert named | explicit == table.defaults.keys()


def test_an_option_of_another_function_is_refused():
    with pytest.raises(TypeError, match="'draws'"):
        wf.fit([1, 2, 4], "normal", draws=99)


def test_the_package_has_the_librarys_version():
    metadata = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    assert metadata["project"]["version"] == wf.__version__
