from pathlib import Path

import matplotlib
import numpy as np
import pytest

matplotlib.use("Agg")


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error::wasserfit.FitWarning")


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def gumbel(rng):
    return rng.gumbel(10, 2, 200)


@pytest.fixture(scope="session")
def potomac():
    path = Path(__file__).parents[2] / "examples/potomac.csv"
    return np.loadtxt(path, delimiter=",", skiprows=1, usecols=1)
