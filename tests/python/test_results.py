"""Fits, inference, rankings and studies: their figures, and how they show and travel."""

import copy
import json
import pickle

import numpy as np
import pytest
from scipy import special

import wasserfit as wf


def power_quantile(u, a):
    return u ** (1 / a)


def test_a_normal_fit_is_the_closed_form(rng):
    x = rng.normal(5, 3, 100)
    z = special.ndtri(np.arange(101) / 100)
    sd = -np.diff(np.exp(-(z**2) / 2)) @ np.sort(x) / np.sqrt(2 * np.pi)
    fit = wf.fit([*x, np.nan], "Norm")
    assert fit.params == pytest.approx({"loc": x.mean(), "scale": sd}, rel=1e-12)
    assert (fit.mean, fit.sd) == pytest.approx((x.mean(), sd), rel=1e-12)
    assert fit.distance == pytest.approx(np.sqrt(x.var() - sd**2), rel=1e-9)
    assert fit.unexplained == pytest.approx(1 - sd**2 / x.var(), rel=1e-9)
    assert (fit.family, fit.n, fit.missing, fit.warnings) == ("normal", 100, 1, [])


def test_options_reach_the_library(gumbel):
    logs = wf.fit(gumbel, "normal", log=True)
    assert logs.mean == pytest.approx(np.log(gumbel).mean())
    assert logs.distribution.quantile(0.5) == pytest.approx(np.exp(logs.mean))
    assert "logarithms" in repr(logs)
    assert wf.fit(gumbel, "normal", method="score").sd == pytest.approx(gumbel.std())
    held = wf.fit(gumbel, "gev", fixed={"xi": 0})
    assert held.params == pytest.approx({"xi": 0} | wf.fit(gumbel, "gumbel").params)
    spoilt = np.where(gumbel == gumbel.max(), 1e6, gumbel)
    trimmed = [wf.fit(x, "gumbel", trim=(0, 0.02)).params for x in (gumbel, spoilt)]
    assert trimmed[0] == pytest.approx(trimmed[1])


def test_a_doubtful_fit_warns_at_the_callers_line(gumbel):
    with pytest.warns(wf.FitWarning) as caught:
        fit = wf.fit([*gumbel, 1e4], "gumbel")
    assert [each.message for each in caught] == fit.warnings
    assert "outlier" in [warning.code for warning in fit.warnings]
    assert caught[0].filename == __file__
    assert pickle.loads(pickle.dumps(fit)).warnings == fit.warnings


def test_inference_agrees_with_normal_theory(rng):
    fit = wf.fit(rng.normal(size=400), "normal")
    result = fit.infer(quantiles=[0.5], return_periods=[100], level=0.9)
    error = fit.sd / 20
    assert result.mean.standard_error == pytest.approx(error, rel=0.01)
    assert result.sd.standard_error == pytest.approx(error / np.sqrt(2), rel=0.01)
    assert result.covariance[0, 0] == pytest.approx(error**2, rel=0.02)
    assert result.params["loc"].upper - fit.mean == pytest.approx(1.645 * error, rel=0.15)
    assert result.return_levels[100] == result.quantiles[0.99]
    assert result.quantiles[0.99].estimate == pytest.approx(fit.mean + 2.3263479 * fit.sd)
    assert fit.infer(draws=0).mean.lower is None


def test_the_seed_alone_decides_a_simulation(gumbel):
    fit = wf.fit(gumbel, "gev")
    assert fit.infer(threads=1) == fit.infer(threads=3) != fit.infer(seed=1)


def test_rank_recommends_for_the_potomac(potomac):
    ranking = wf.rank(potomac, draws=199)
    distances = [candidate.fit.distance for candidate in ranking if candidate.fit]
    assert distances == sorted(distances)
    assert ranking[ranking.recommended].fit.excluded == 0
    assert ranking["gev"].fit.params == pytest.approx(wf.fit(potomac, "gev").params)


def test_rank_lists_a_family_that_cannot_be_fitted(gumbel):
    ranking = wf.rank(gumbel, ["cauchy", wf.Family("mine", "gumbel")], draws=99)
    assert [candidate.family for candidate in ranking] == ["mine", "cauchy"]
    assert ranking["cauchy"].fit is None
    assert "trim" in ranking["cauchy"].error
    with pytest.raises(wf.Error, match="share a name"):
        wf.rank(gumbel, ["normal", wf.Family("normal", "gumbel")])


def test_a_study_finds_the_known_bias_of_the_uniform():
    (row,) = wf.study("uniform", 10, methods="wasserstein", repetitions=4000, draws=0).rows
    assert (row.method, row.n, row.failures) == ("wasserstein", 10, 0)
    assert row.quantities["scale"].bias == pytest.approx(-0.1, abs=0.01)


RESULTS = {
    "fit": lambda x: wf.fit(x, "gev", fixed={"xi": 0.1}, trim=(0, 0.01), log=True),
    "general fit": lambda x: wf.fit(x / 25, wf.Model("power", ["a"], power_quantile)),
    "inference": lambda x: wf.fit(x, "gev").infer(return_periods=100, draws=99),
    "estimate": lambda x: wf.fit(x, "gumbel").infer(draws=0).mean,
    "diagnostics": lambda x: wf.fit(x, "gumbel").diagnostics(draws=99),
    "ranking": lambda x: wf.rank(x, ["gumbel", "cauchy"], draws=99),
    "candidate": lambda x: wf.rank(x, ["cauchy", "normal"], draws=0)["cauchy"],
    "study": lambda x: wf.study("gumbel", 10, repetitions=20, draws=39),
    "comparison": lambda x: wf.compare(x, x + 1, draws=99),
    "split": lambda x: wf.split_cost(x, "normal"),
    "metric": lambda x: wf.metric_tensor("gev", {"xi": 0.1}),
    "plan": lambda x: wf.transport_plan(x, x[:7]),
}


@pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")
@pytest.mark.parametrize("name", RESULTS)
def test_results_show_themselves_and_pickle(name, gumbel):
    result = RESULTS[name](gumbel)
    for other in pickle.loads(pickle.dumps(result)), copy.deepcopy(result):
        assert json.dumps(other.to_dict()) == json.dumps(result.to_dict())
        assert repr(other) == repr(result)
    assert 1 < len(repr(result).splitlines()) < 40
    assert "<table>" in result._repr_html_()


def test_an_unpickled_fit_can_still_infer(gumbel):
    fit = wf.fit([*gumbel, np.nan], "gev", counts=[2] * 201, log=True)
    other = pickle.loads(pickle.dumps(fit))
    assert other.infer(quantiles=0.9, draws=99) == fit.infer(quantiles=0.9, draws=99)
    assert other.missing == 1


def test_names_stay_text_in_a_notebook(gumbel):
    page = wf.fit(gumbel, wf.Family("<b>x</b>", "gumbel"))._repr_html_()
    assert "&lt;b&gt;x" in page
    assert "<b>" not in page


def test_a_large_offset_does_not_hide_the_digits_that_matter():
    assert " 1700000005.5\n" in repr(wf.fit(1.7e9 + np.arange(1, 11), "uniform"))


def test_plots_go_on_the_given_axes(gumbel):
    from matplotlib.figure import Figure

    figure = Figure()
    *three, fourth = figure.subplots(1, 4)
    assert wf.fit(gumbel, "gumbel").plot(three, draws=99) is figure
    assert wf.rank(gumbel, ["gumbel", "normal"], draws=99).plot(fourth) is figure
    assert all(axes.has_data() for axes in figure.axes)


def test_a_fit_with_zeros_keeps_its_mass_wherever_it_goes():
    rain = [0] * 10 + list(wf.distribution("gamma", a=2).draw(40))
    fit = wf.fit(rain, "gamma2", zeros=True)
    for distribution in fit.distribution, pickle.loads(pickle.dumps(fit.distribution)):
        assert distribution.cdf(0) == fit.zero_share == 0.2
    assert wf.fit_many([rain], "gamma2", zeros=True).zero_share == [0.2]
    ranking = wf.rank(rain, ["gamma2", "lp3"], zeros=True, quantiles=[0.1, 0.9], draws=199)
    assert ranking.across_families.quantiles[0.1].corrected == 0
    assert ranking.across_families.quantiles[0.9].observed.estimate == sorted(rain)[44]
    assert repr(ranking).startswith("Across ")
