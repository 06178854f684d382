"""Saving a result, and loading it."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import wasserfit as wf

RELEASED = json.loads((Path(__file__).parents[1] / "released/frozen/json.json").read_text())

pytestmark = pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fit.json"


def summary_of(values):
    summary = wf.Summary(log=True)
    summary.update(values)
    return summary


FITS = {
    "plain": lambda x: wf.fit([*x, None, 1e4], "gumbel"),
    "options": lambda x: wf.fit(x, "gev", fixed={"xi": 0.1}, trim=(0, 0.01), log=True),
    "no moments": lambda x: wf.fit(x, "cauchy", trim=(0.1, 0.1)),
    "likelihood": lambda x: wf.fit(x, "gamma", method="mle"),
    "summary": lambda x: wf.fit(summary_of(x), "normal"),
}


@pytest.mark.parametrize("inferred", [False, True])
@pytest.mark.parametrize("name", FITS)
def test_a_loaded_result_is_the_saved_one(name, inferred, gumbel, path):
    fit = FITS[name](gumbel)
    result = fit.infer(quantiles=0.5, return_periods=100, draws=99) if inferred else fit
    result.save(path)
    text = path.read_text()
    loaded = wf.load(path)
    for other in loaded, pickle.loads(pickle.dumps(loaded)):
        assert type(other) is type(result)
        assert json.dumps(other.to_dict()) == json.dumps(result.to_dict())
        assert (other.n, other.missing, other.warnings) == (fit.n, fit.missing, result.warnings)
        assert other.distribution.quantile(0.9) == result.distribution.quantile(0.9)
        other.save(path)
        assert path.read_text() == text


def test_a_log_fit_loads_in_the_datas_unit(gumbel, path):
    wf.fit(gumbel, "normal", log=True, method="score").infer().save(path)
    logs = np.log(gumbel)
    expected = stats.lognorm(logs.std(), scale=np.exp(logs.mean()))
    loaded = pickle.loads(pickle.dumps(wf.load(path).distribution))
    assert loaded.cdf(12) == pytest.approx(expected.cdf(12))


@pytest.mark.parametrize("case", ["fit", "fit_log", "fit_options", "fit_summary", "fit_mle"])
def test_the_json_of_release_1_0_loads(case, path):
    printed = RELEASED[case]
    path.write_text(json.dumps(printed))
    loaded = wf.load(path)
    assert loaded.params["scale"].to_dict() == printed["params"]["scale"]
    assert (loaded.family, loaded.p_value) == (printed["family"], printed["p_value"])
    for quantile in printed["quantiles"]:
        level = loaded.distribution.quantile(quantile["probability"])
        assert level == pytest.approx(quantile["estimate"], rel=1e-12)


def test_a_loaded_result_is_a_side(path):
    wf.fit([1, 3], "normal", method="score").infer(draws=0).save(path)
    loaded = wf.load(path)  # The normal with mean 2 and sd 1.
    assert wf.compare(loaded, "normal(loc=5, scale=5)").distance == pytest.approx(5)
    assert wf.TransportMap("normal", loaded)(1.5) == pytest.approx(3.5)
    assert wf.geodesic(loaded, "normal", 0.5).params == pytest.approx({"loc": 1, "scale": 1})


def test_a_users_own_model_is_given_again(gumbel, path):
    mine = wf.Family("normal", lambda u: u)
    fit = wf.fit(gumbel, mine)
    result = fit.infer(draws=0)
    result.save(path)
    with pytest.raises(wf.Error, match="own model"):
        wf.load(path)
    assert wf.load(path, model=mine).distribution.mean == pytest.approx(gumbel.mean())
    assert result.distribution.model is mine
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_loaded_fit_says_that_it_has_no_data(gumbel, path):
    wf.fit(gumbel, "gumbel").save(path)
    with pytest.raises(wf.Error, match="holds no data"):
        wf.load(path).infer()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: text.replace('"format_version": 2', '"format_version": 99'), "upgrade"),
        (lambda text: text.replace('"scale"', '"size"'), "damaged"),
        (lambda text: text.replace('"log": false', '"log": "no"'), "'log'"),
        (lambda text: f"[{text}]", "not one fit"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_clear_error(spoil, message, gumbel, path):
    wf.fit(gumbel, "gumbel").save(path)
    path.write_text(spoil(path.read_text()))
    with pytest.raises(wf.Error, match=f"fit.json: .*{message}"):
        wf.load(path)


def test_a_failed_save_names_the_file_and_leaves_nothing(gumbel, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"fit\.json"):
        wf.fit(gumbel, "gumbel").save(tmp_path / "absent/fit.json")
    assert list(tmp_path.iterdir()) == []


def test_the_verdict_is_shown(rng):
    x = rng.exponential(size=300)
    result = wf.fit(x, "normal").infer(draws=99)
    assert (result.p_value, result.verdict.rejected) == (0.01, True)
    assert "rejected at 5%" in repr(result)
    assert wf.compare(x, x + 5, draws=99).verdict.rejected


def test_a_saved_result_keeps_the_corrected_distribution(gumbel, path):
    fit = wf.fit(gumbel, "gev")
    result = fit.infer(return_periods=100, at=20, draws=999)
    result.save(path)
    for each in (
        result,
        wf.load(path),
        wf.rank(gumbel, ["gev"], return_periods=100, at=20, draws=999)["gev"].inference,
    ):
        assert each.distribution.cdf(result.return_levels[100].corrected) == pytest.approx(0.99)
        assert each.distribution.cdf(20) == pytest.approx(result.probabilities[20].corrected)
        assert wf.distance(each, fit) == 0
