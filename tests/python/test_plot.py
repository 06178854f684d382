"""The Matplotlib pictures show the library's numbers, and draw on awkward data."""

import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import wasserfit as wf

pytestmark = pytest.mark.filterwarnings("error", "ignore::wasserfit.FitWarning")


@pytest.fixture(autouse=True)
def _headless():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


def gumbel(n=60):
    return np.random.default_rng(1).gumbel(100, 20, n)


def lines(panel):
    return {line.get_label(): line.get_xydata() for line in panel.lines}


def legend(panel):
    return [text.get_text() for text in panel.get_legend().get_texts()]


def test_a_fit_shows_its_data_and_its_corrected_levels():
    x = gumbel()
    fit = wf.fit(x, "gumbel")
    density, qq, levels = fit.plot(draws=99).axes

    heights, edges, _ = density.patches[0].get_data()
    np.testing.assert_allclose(heights, np.histogram(x, edges, density=True)[0])
    at, height = lines(density)["fitted model"].T
    z = (at - fit.params["loc"]) / fit.params["scale"]
    np.testing.assert_allclose(height, np.exp(-z - np.exp(-z)) / fit.params["scale"])

    np.testing.assert_array_equal(lines(qq)["observed"][:, 1], np.sort(x))
    period, level = lines(levels)["corrected"][-1]
    (expected,) = fit.infer(return_periods=[period], draws=99).quantiles.values()
    assert level == expected.corrected
    assert "95% interval" in legend(levels)


def test_given_axes_are_used_and_no_figure_is_opened():
    figure = Figure()
    axes = figure.subplots(2, 2)
    assert wf.fit(gumbel(), "gumbel").plot(iter(axes.flat[:3]), draws=0) is figure
    assert wf.rank(gumbel(), ["gumbel"], draws=0).plot(axes[1, 1]) is figure
    assert all(panel.has_data() for panel in axes.flat)
    assert legend(axes[1, 0]) == ["plain estimate", "observed"]
    assert not pyplot.get_fignums()


@pytest.mark.parametrize("axes", [Figure().subplots(), Figure().subplots(2), [1, 2, 3]])
def test_wrong_axes_are_refused(axes):
    with pytest.raises(ValueError, match="3 Matplotlib Axes"):
        wf.fit(gumbel(), "gumbel").plot(axes, draws=0)


@pytest.mark.parametrize(
    ("x", "family", "options"),
    [
        (gumbel() * 1e-150, "gumbel", {}),
        (1.7e9 + gumbel() / 1e4, "gumbel", {}),
        (np.exp(gumbel(20_000) / 15), "gumbel", {"log": True}),
        (np.random.default_rng(2).standard_cauchy(200), "cauchy", {"trim": (0.1, 0.1)}),
        (np.append(gumbel(), 1e6), "lognormal", {}),
        (gumbel(), "normal", {"weights": np.arange(1, 61)}),
        ([1, 2], "uniform", {"trim": (0.45, 0.45)}),
    ],
)
def test_awkward_fits_are_drawn_with_their_middle_in_view(x, family, options):
    figure = wf.fit(x, family, **options).plot(draws=49)
    figure.savefig(io.BytesIO(), format="svg")
    low, high = figure.axes[2].get_ylim()
    assert low < np.median(x) < high
    assert high - low < 1e3 * np.ptp(x)


def test_a_ranking_shows_distances_and_marks_the_recommended_family():
    ranking = wf.rank(gumbel(300), ["uniform", "gumbel", "gev"], draws=99)
    (panel,) = ranking.plot().axes
    names = [label.get_text() for label in panel.get_yticklabels()]
    assert names == ["gev", "gumbel", "uniform"]
    assert [bar.get_width() for bar in panel.patches] == [one.fit.distance for one in ranking.fits]
    first, chosen, last = (bar.get_facecolor() for bar in panel.patches)
    assert first == last != chosen
    assert panel.get_title() == "Recommended: gumbel"


def test_without_matplotlib_the_message_says_what_to_install():
    script = (
        "import sys; sys.modules['matplotlib'] = None; import wasserfit;"
        "wasserfit.fit([1, 2, 4], 'normal').plot(draws=0)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "ImportError: plotting needs Matplotlib: pip install matplotlib" in result.stderr
