"""Labelled data in, and data frames and datasets out."""

import pickle
import warnings

import dask
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from matplotlib.figure import Figure

import wasserfit as wf
import wasserfit.dask

pytestmark = pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")


@pytest.fixture
def grid(rng):
    coords = {"year": np.arange(1980, 2020), "lat": [50.0, 51.0], "lon": [1.0, 2.0, 3.0]}
    values = xr.DataArray(rng.gumbel(10, 2, (40, 2, 3)), coords, name="rain", attrs={"units": "mm"})
    values[:, 0, 0] = np.nan
    return values.assign_coords(height=(("lat", "lon"), np.arange(6).reshape(2, 3)))


@pytest.mark.parametrize("order", [("year", "lat", "lon"), ("lon", "year", "lat")])
def test_a_dimension_by_name_gives_a_dataset_on_the_others(grid, order):
    asked = {"return_periods": [100], "draws": 99}
    fits = wf.fit_many(grid.transpose(*order), "normal", dim="year", **asked).to_xarray()
    assert set(fits.coords) == {"lat", "lon", "height"}
    xr.testing.assert_allclose(fits["loc"], grid.mean("year").transpose(*fits["loc"].dims))
    single = wf.fit(grid.sel(lat=51, lon=2), "normal").infer(**asked).return_levels[100]
    upper = fits["return_level_100_upper"]
    assert upper.sel(lat=51, lon=2) == pytest.approx(single.upper)
    assert upper.attrs == {"units": "mm"}
    assert fits["status"].sel(lat=50, lon=1) == "empty"


def test_a_chunked_array_stays_lazy(grid):
    asked = {"dim": "year", "return_periods": [100], "draws": 99}
    with dask.config.set(scheduler=lambda *_, **__: pytest.fail("it was computed")):
        batch = wf.fit_many(grid.chunk(year=7, lon=2), "gumbel", **asked)
        lazy = batch.to_xarray()
    assert all(variable.chunks for variable in lazy.data_vars.values())
    eager = wf.fit_many(grid, "gumbel", **asked)
    xr.testing.assert_identical(lazy.compute(), eager.to_xarray())
    xr.testing.assert_identical(dask.compute(batch)[0].to_xarray(), eager.to_xarray())
    pd.testing.assert_frame_equal(batch.to_frame(), eager.to_frame())


@pytest.mark.parametrize("fit_many", [wf.fit_many, wasserfit.dask.fit_many])
def test_a_dimension_that_is_not_named_gets_a_warning(grid, fit_many):
    with pytest.warns(UserWarning, match="last dimension, 'lon'") as caught:
        fit_many(grid, "normal", warn=False)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert fit_many(grid, "normal", axis=-1, warn=False).to_xarray()["n"].dims == (
            "year",
            "lat",
        )
        fit_many(grid[:, 1, 1], "normal", warn=False)


def test_counts_follow_their_dimensions_and_not_their_order(rng):
    values = xr.DataArray(rng.normal(size=(5, 5)), dims=["year", "site"])
    counts = xr.DataArray(rng.integers(1, 9, (5, 5)), dims=["site", "year"])
    for own in counts, counts[0]:
        batch = wf.fit_many(values, "normal", dim="year", counts=own)
        np.testing.assert_allclose(batch.mean, values.weighted(own).mean("year"))


def test_bad_dimensions_are_named(grid):
    for values, options, message in [
        (grid, {"dim": "time"}, "choose from 'year', 'lat', 'lon'"),
        (grid, {"dim": "year", "axis": 0}, "not both"),
        (grid.data, {"dim": "year"}, "DataArray"),
        (grid, {"dim": "year", "counts": grid.assign_coords(lat=[1, 2])}, "same coordinates"),
    ]:
        with pytest.raises(wf.Error, match=message):
            wf.fit_many(values, "normal", **options)


def test_a_label_keeps_its_name_beside_a_figure_of_that_name(rng):
    values = xr.DataArray(rng.normal(size=(9, 2)), {"loc": ["a", "b"]}, ["year", "loc"])
    frame = wf.fit_many(values, "normal", dim="year").to_frame()
    assert frame["loc"].tolist() == ["a", "b"]
    np.testing.assert_allclose(frame["fit_loc"], values.mean("year"))


@pytest.mark.parametrize(
    ("form", "names"),
    [
        (lambda keys: keys, ["site", "month"]),
        (lambda keys: pl.DataFrame(keys.to_dict("list")), ["site", "month"]),
        (lambda keys: keys.to_dict("list"), ["site", "month"]),
        (lambda keys: [keys["site"], keys["month"]], ["site", "month"]),
        (pd.MultiIndex.from_frame, ["site", "month"]),
        (lambda keys: [keys["site"].tolist(), keys["month"].to_numpy()], ["group_0", "group_1"]),
        (lambda keys: list(keys.itertuples(index=False)), ["group_0", "group_1"]),
    ],
)
def test_groups_of_several_keys(rng, form, names):
    keys = pd.DataFrame({"site": rng.choice(["a", "b"], 200), "month": rng.choice([2, 10, 1], 200)})
    values = pd.Series(rng.normal(size=200))
    batch = pickle.loads(pickle.dumps(wf.fit_many(values, "normal", groups=form(keys))))
    means = values.groupby([keys["site"], keys["month"]]).mean()
    assert batch.groups.tolist() == means.index.tolist()
    frame = batch.to_frame()
    assert list(frame)[:2] == list(batch.to_dict())[:2] == names
    np.testing.assert_allclose(frame.set_index(names)["mean"].loc[means.index], means)
    assert batch.to_xarray()[names[1]].data.tolist() == [1, 2, 10] * 2


def test_the_columns_of_a_frame_name_their_series(rng):
    table = pd.DataFrame(rng.normal(size=(30, 2)), columns=["x", "y"])
    frame = wf.fit_many(table, "normal", axis=0).to_frame()
    assert dict(zip(frame["series"], frame["mean"], strict=True)) == pytest.approx(
        table.mean().to_dict()
    )
    frame = wf.fit_many(rng.normal(size=(2, 2, 9)), "normal").to_frame()
    assert frame[["dim_0", "dim_1"]].to_numpy().tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_results_as_frames(gumbel):
    fit = wf.fit(gumbel, "gumbel")
    assert fit.to_frame()["estimate"]["scale"] == fit.params["scale"]
    asked = {"quantiles": [0.5], "return_periods": [100], "at": [20], "draws": 99}
    result = fit.infer(**asked)
    frame = result.to_frame()
    assert frame.loc["return_level_100"].to_dict() == result.return_levels[100].to_dict()
    assert frame["upper"]["exceedance_20"] == result.probabilities[20].exceedance.upper
    assert (fit.infer(draws=0).to_frame().dtypes == "float64").all()

    ranking = wf.rank(gumbel, ["normal", "gumbel", "cauchy"], **asked)
    frame = ranking.to_frame().set_index("family")
    assert list(frame.index) == [one.family for one in ranking]
    assert frame["return_level_100_lower"]["gumbel"] == result.return_levels[100].lower
    assert frame.index[frame["recommended"]].tolist() == ["gumbel"]
    assert frame["error"]["cauchy"] == ranking["cauchy"].error
    across = ranking.across_families
    assert across.to_frame()["corrected"]["quantile_0.5"] == across.quantiles[0.5].corrected

    comparison = wf.compare(gumbel, gumbel + 1, draws=9)
    assert comparison.to_frame()["distance"].tolist() == [pytest.approx(1)]
    assert wf.metric_tensor("normal").to_frame()["scale"]["scale"] == pytest.approx(1)
    study = wf.study("normal", 10, methods=["score"], repetitions=20, draws=0).to_frame()
    assert study.set_index("quantity")["truth"]["sd"] == 1


def test_plots_take_the_name_of_a_series(grid, gumbel):
    def labels(values, **options):
        figure = Figure()
        fit = pickle.loads(pickle.dumps(wf.fit(values, "gumbel")))
        fit.plot(figure.subplots(3), draws=0, **options)
        figure.draw_without_rendering()
        density, qq, levels = figure.axes
        return {density.get_xlabel(), qq.get_ylabel(), levels.get_ylabel()}

    assert labels(pd.Series(gumbel, name=r"cost in $\x$")) == {r"cost in $\x$"}
    assert labels(pl.Series("flow", gumbel)) == {"flow"}
    assert labels(grid[:, 1, 1]) == {"rain (mm)"}
    assert labels(gumbel, label="depth") == {"depth"}
