"""A Python program written for release 1.0.0 keeps working."""

import pickle

import pytest

import package
from agreement import differences
from commands import FROZEN, frozen

NAMES, RESULTS = frozen("python_names"), frozen("python_results")


@pytest.fixture(scope="module")
def examples():
    return package.examples()


def test_no_public_name_is_gone():
    assert NAMES.keys() - package.public_names().keys() == set()


def test_every_released_call_means_the_same():
    today = package.public_names()
    for name, released in NAMES.items():
        now = {each[0]: each for each in today[name] or []}
        for place, (parameter, kind, default) in enumerate(released or []):
            _, kind_now, default_now = now.pop(parameter)
            assert kind_now == kind, (name, parameter)
            assert default in (None, default_now) or parameter == "draws", (name, parameter)
            if kind.startswith("POSITIONAL"):
                assert today[name][place][0] == parameter, name
        required = [new for new, kind, default in now.values() if not default and "VAR" not in kind]
        assert required == [], name


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_holds_the_same(name, examples):
    assert list(differences(RESULTS[name], package.contents_of(examples[name]))) == []


@pytest.mark.parametrize("name", RESULTS)
def test_a_released_pickle_loads(name):
    pickles = pickle.loads((FROZEN / "python_results.pickle").read_bytes())
    loaded = pickle.loads(pickles[name])
    assert list(differences(RESULTS[name], package.contents_of(loaded))) == []
    assert repr(loaded)
