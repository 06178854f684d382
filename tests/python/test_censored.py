"""Incomplete records, against SciPy's likelihood and its Kaplan-Meier estimate."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from scipy import optimize, stats

import wasserfit as wf


@pytest.fixture
def fleet(rng):
    """The hours of 120 units, and whether each is still running."""
    lives, ages = 1000 * rng.weibull(1.5, 120), rng.uniform(200, 1500, 120)
    return np.minimum(lives, ages), ages < lives


def weibull_maximum(loglik):
    """The c, scale and height at which `loglik` of a frozen Weibull is greatest."""
    found = optimize.minimize(
        lambda x: -loglik(stats.weibull_min(np.exp(x[0]), scale=np.exp(x[1]))),
        [0.4, 7],
        method="Nelder-Mead",
        options={"xatol": 1e-7, "fatol": 1e-10},
    )
    return pytest.approx([*np.exp(found.x), -found.fun], rel=1e-5)


def figures(fit):
    return [fit.params["c"], fit.params["scale"], fit.loglik]


def test_every_way_to_say_still_running_gives_the_likelihoods_maximum(fleet):
    hours, running = fleet
    expected = weibull_maximum(
        lambda law: law.logsf(hours[running]).sum() + law.logpdf(hours[~running]).sum()
    )
    cells = [f"{x}+" if on else str(x) for x, on in zip(hours, running, strict=True)]
    for data, options in [
        (hours, {"censored": running}),
        (hours, {"failed": (~running).astype(int).tolist()}),
        (pl.Series(hours), {"failed": pd.Series(np.where(running, "No", "yes"))}),
        (hours, {"upper": np.where(running, np.inf, hours)}),
        (wf.Sample.from_bounds(hours, np.where(running, None, hours)), {}),
        (stats.CensoredData.right_censored(hours, running), {}),
        (np.array(cells), {}),
        (pd.Series([*cells, None]), {}),
    ]:
        fit = wf.fit(data, "weibull2", method="mle", **options)
        assert figures(fit) == expected
        assert (fit.n, fit.censored) == (120, running.sum())
        assert fit.aic == pytest.approx(4 - 2 * fit.loglik)


def test_limits_bins_and_truncation_have_their_likelihoods(rng):
    x = 1000 * rng.weibull(1.5, 200)
    low, high, late = x[x < 300], x[x > 1500], x[x > 300]
    seen, entry = late[late <= 1500], late * rng.uniform(0, 0.9, len(late))
    edges = np.array([0, 300, 600, 800, 1000, 1500, np.inf])
    counts = np.histogram(x, edges)[0]

    def limited(law):
        return len(low) * law.logcdf(300) + law.logpdf(seen).sum() + len(high) * law.logsf(1500)

    cells = ["< 300"] * len(low) + [*seen, np.nan] + [">=1.5e3"] * len(high)
    mixed = stats.CensoredData(seen, left=[300] * len(low), right=[1500] * len(high))
    for loglik, samples in [
        (
            limited,
            [
                wf.Sample(x, censor_below=300, censor_above=1500),
                wf.Sample(late, also_below=(300, len(low)), censor_above=1500),
                wf.Sample(cells),
                mixed,
            ],
        ),
        (
            lambda law: counts @ np.log(np.diff(law.cdf(edges))),
            [wf.Sample.from_bounds(edges[:-1], edges[1:], counts=counts)],
        ),
        (
            lambda law: (law.logpdf(late) - law.logsf(300)).sum(),
            [wf.Sample(late, truncated=(300, None))],
        ),
        (lambda law: (law.logpdf(late) - law.logsf(entry)).sum(), [wf.Sample(late, entry=entry)]),
    ]:
        expected = weibull_maximum(loglik)
        for sample in samples:
            restored = pickle.loads(pickle.dumps(sample))
            assert figures(wf.fit(restored, "weibull2", method="mle")) == expected


def test_batches_and_rankings_agree_with_single_fits(fleet):
    hours, running = fleet
    halves = [(hours[i::2], running[i::2]) for i in (0, 1)]
    fits = [wf.fit(x, "weibull2", censored=on, method="mle") for x, on in halves]
    cells = np.where(running, ">", "") + hours.astype(str).astype(object)
    for values, options in [
        (hours, {"groups": np.arange(120) % 2, "censored": running}),
        (cells, {"groups": np.arange(120) % 2}),
        (hours.reshape(60, 2), {"axis": 0, "failed": ~running.reshape(60, 2)}),
        ([stats.CensoredData.right_censored(*half) for half in halves], {}),
    ]:
        frame = wf.fit_many(values, "weibull2", method="mle", **options).to_frame()
        np.testing.assert_allclose(frame[["c", "scale", "loglik"]], list(map(figures, fits)))
        assert frame["censored"].tolist() == [on.sum() for _, on in halves]

    x, on = halves[0]
    ranking = wf.rank(x, ["weibull2", "lognormal2"], censored=on, method="mle", quantiles=[0.1])
    frame = ranking.to_frame().set_index("family")
    assert frame["aic"]["weibull2"] == pytest.approx(fits[0].aic)
    assert frame["aic"].is_monotonic_increasing
    (panel,) = ranking.plot(Figure().subplots()).axes
    assert [bar.get_width() for bar in panel.patches] == [0, np.ptp(frame["aic"])]


def test_a_saved_fit_keeps_its_censoring_and_likelihood(fleet, tmp_path):
    result = wf.fit(fleet[0], "weibull2", censored=fleet[1], method="mle").infer(quantiles=[0.1])
    result.save(tmp_path / "fit.json")
    loaded = wf.load(tmp_path / "fit.json")
    assert loaded.quantiles == result.quantiles
    assert loaded.interval_method == "profile_likelihood"
    assert (loaded.censored, loaded.loglik) == (fleet[1].sum(), result.loglik)


def test_a_life_study_is_drawn_on_paper_with_kaplan_and_meiers_steps(fleet):
    hours, running = fleet
    fit = wf.fit(pd.Series(hours, name="hours"), "weibull2", censored=running, method="mle")
    paper, survival, _ = fit.plot(Figure().subplots(3)).axes
    c, scale = fit.params["c"], fit.params["scale"]
    assert (paper.get_title(), paper.get_xlabel()) == ("Weibull paper", "hours")
    assert f"β = {c:.3g}, η = {float(f'{scale:.3g}'):g}" in paper.lines[0].get_label()
    ticks = {tick.get_text(): tick.get_position()[1] for tick in paper.get_yticklabels()}
    assert ticks["10%"] == pytest.approx(np.log(-np.log(0.9)))
    x, y = paper.lines[0].get_data()
    np.testing.assert_allclose(y, c * np.log(x / scale), atol=1e-9)
    np.testing.assert_array_equal(paper.lines[1].get_xdata(), np.sort(hours[~running]))
    x, y = survival.lines[1].get_data()
    reference = stats.ecdf(stats.CensoredData.right_censored(hours, running))
    np.testing.assert_allclose(y, reference.sf.evaluate(x))
    assert (x[0], y[0]) == (0, 1)
    assert fit.plot(Figure().subplots(3), return_periods=[5]).axes[2].get_title() == "Return levels"


def test_a_batch_says_which_series_have_ties_on_their_limit():
    rounded = np.repeat([1, 2, 3, 4, 6, 9], [8, 20, 12, 4, 3, 1])
    with pytest.warns(wf.FitWarning, match="limit_on_ties"):
        batch = wf.fit_many([rounded, rounded + 0.5], "lognormal2", censor_below=2)
    assert batch.warnings["limit_on_ties"].tolist() == [True, False]


def test_a_censored_tail_has_no_figures_of_its_own():
    lives = wf.Sample([1, 2, 3, 5, 5], censored=[0, 0, 0, 1, 1])
    np.testing.assert_allclose(lives.quantile([0.3, 0.5, 0.7]), [2, 3, np.nan])
    np.testing.assert_allclose(lives.cdf([0, 4, 5, 6, np.inf]), [0, 0.6, 0.6, np.nan, 1])
    assert np.isnan([lives.mean, lives.sd]).all()
    with pytest.raises(wf.Error, match="use its fit"):
        lives.draw(3)
    traces = wf.Sample(["<1", "<1", "2", "3"])
    np.testing.assert_allclose(traces.quantile([0.2, 0.6]), [np.nan, 2])
    np.testing.assert_allclose(traces.cdf([0.5, 1, 3]), [np.nan, 0.5, 1])


def test_any_positive_fit_can_be_drawn_on_paper(gumbel):
    fit = wf.fit(gumbel, "lognormal2")
    (paper,) = fit.plot(Figure().subplots(), pictures="lognormal", draws=0).axes
    x, y = paper.lines[0].get_data()
    np.testing.assert_allclose(y, np.log(x / fit.params["scale"]) / fit.params["s"], atol=1e-9)
    with pytest.raises(wf.Error, match="needs positive values"):
        wf.fit(gumbel - 10, "gumbel").plot(Figure().subplots(), pictures="weibull", draws=0)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([1, 2, 3], {"censored": [0, 2, 0]}, "`censored` is 2 at index 1"),
        ([1, 2, 3], {"failed": ["yes", "F", "no"]}, "not 'F'"),
        ([1, 2, 3], {"failed": [1, None, 1]}, "missing at index 1"),
        ([1, 2, 3], {"censored": [0, 0, 1], "failed": [1, 1, 0]}, "not both"),
        ([1, 2, 3], {"censored": [1, 1, 1]}, "no unit has failed"),
        ([1, 5, 3], {"upper": [2, 4, 3]}, "at index 1, the lower bound 5"),
        ([1, 2, 9], {"truncated": (0, 5)}, "at index 2"),
        (["<1", "2", "n.d."], {}, "'n.d.' is neither"),
        (["<1", "2", "3"], {"censored": [1, 0, 0]}, "leave `censored` out"),
        (stats.CensoredData([1, 2], right=[3]), {"counts": [1, 1, 2]}, "order of its rows"),
    ],
)
def test_bad_records_are_named(data, options, message):
    with pytest.raises(wf.Error, match=message):
        wf.fit(data, "weibull2", **options)


@pytest.mark.filterwarnings("ignore:few_distinct_values")
def test_a_nondetect_lies_under_its_limit():
    values, flags = [0.5, 1, 2, None, 3, 1.5, 7], [1, 0, 0, 1, 0, 1, 0]
    cells = ["<0.5", 1, 2, None, 3, "<1.5", 7]
    fit = wf.fit(values, "lognormal2", nondetect=flags, method="mle")
    assert (fit.censored, fit.missing) == (2, 1)
    assert fit.params == wf.fit(cells, "lognormal2", method="mle").params
    batch = wf.fit_many([values], "lognormal2", nondetect=[flags], method="mle")
    assert batch.mean == pytest.approx([fit.mean])
    with pytest.raises(wf.Error, match="`censored` or `nondetect`"):
        wf.Sample(values, censored=flags, nondetect=flags)
