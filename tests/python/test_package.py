"""The docstrings' examples, the stubs and the metadata."""

import doctest
import importlib
import inspect
import pkgutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

import wasserfit as wf
from wasserfit import _core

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


def test_the_stub_names_what_the_module_has():
    def public(namespace):
        names = {*namespace, *namespace.get("__annotations__", ())}
        return {name for name in names if not name.startswith("_")}

    folder = Path(wf.__file__).parent
    assert (folder / "py.typed").exists()
    stub = {}
    exec("from __future__ import annotations\n" + (folder / "_core.pyi").read_text(), stub)
    assert public(vars(_core)) <= public(stub)
    for name, bound in vars(_core).items():
        if inspect.isclass(bound):
            assert public(vars(bound)) == public(vars(stub[name])), name


def test_the_package_has_the_librarys_version():
    metadata = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    assert metadata["project"]["version"] == wf.__version__
