"""Summaries: in one process, in files, and on Dask."""

import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import dask
import dask.array
import dask.dataframe
import distributed
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import wasserfit as wf
import wasserfit.dask


@pytest.fixture(scope="module")
def values():
    return np.random.default_rng(2).gamma(3, size=200_000)


def summary_of(values, **options):
    summary = wf.Summary(**options)
    summary.update(values)
    return summary


def assert_bounds_the_exact_fit(summary, values, **options):
    fit, exact = wf.fit(summary, "gumbel"), wf.fit(values, "gumbel", **options)
    low, high = fit.sd_bounds
    assert low <= exact.sd <= high < low * (1 + 1e-6)
    assert (fit.n, fit.missing, fit.log) == (exact.n, exact.missing, exact.log)
    assert fit.mean == pytest.approx(exact.mean, rel=1e-12)


def test_threads_may_share_a_summary(values):
    summary = summary_of([np.nan])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(summary.update, np.array_split(values, 16)))
    assert_bounds_the_exact_fit(summary, np.append(values, np.nan))


def test_a_summary_serves_wherever_data_does(values):
    summary = summary_of(values)
    fit = pickle.loads(pickle.dumps(wf.fit(summary, "gamma")))
    summary.merge(summary)
    assert (summary.n, fit.sample.n) == (2 * len(values), len(values))
    assert fit.infer().params["a"].standard_error > 0
    assert wf.distance(summary, values) <= fit.summary_distance * 1.001
    assert wf.rank(summary, ["normal", "gamma"]).fits[0].family == "gamma"


def test_a_summary_of_logarithms_says_so(values):
    assert_bounds_the_exact_fit(summary_of(np.exp(values), log=True), np.exp(values), log=True)
    with pytest.raises(wf.Error, match="log"):
        wf.Summary().merge(summary_of(values, log=True))


def test_files_appear_whole_or_not_at_all(values, tmp_path, monkeypatch):
    path, summary = tmp_path / "x.summary", summary_of(values)
    summary.save(path)
    assert wf.Summary.load(path).serialize() == summary.serialize()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"x\.summary"):
        wf.Summary().save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == summary.serialize()


def test_a_cut_damaged_or_foreign_file_is_refused(values, tmp_path):
    path, whole = tmp_path / "x.summary", summary_of(values).serialize()
    for data in whole[:-9], whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:], b"1,2\n" * 10**6:
        path.write_bytes(data)
        with pytest.raises(wf.Error, match=r"x\.summary: "):
            wf.Summary.load(path)


def test_dask_arrays_and_series(values, rng):
    counts = rng.integers(0, 3, len(values))
    array = dask.array.from_array(values, chunks=11_000)
    lazy = wasserfit.dask.summarize(array, counts=dask.array.from_array(counts, chunks=70_000))
    assert_bounds_the_exact_fit(lazy.compute(), values, counts=counts)
    frame = dask.dataframe.from_pandas(pd.DataFrame({"x": values, "w": counts}), npartitions=3)
    lazy = wasserfit.dask.summarize(frame["x"], counts=frame["w"])
    assert_bounds_the_exact_fit(lazy.compute(), values, counts=counts)
    with pytest.raises(wf.Error, match="one series"):
        wasserfit.dask.summarize(array.reshape(-1, 1))


@pytest.mark.parametrize(("shape", "axis"), [((30, 4, 5), 0), ((5, 30), -1), ((30,), 0)])
def test_fit_many_over_a_chunked_array(rng, shape, axis):
    grid = np.ma.masked_greater(rng.gumbel(size=shape), 3)
    options = {
        "axis": axis,
        "return_periods": [100],
        "draws": 0,
        "weights": rng.uniform(size=shape),
    }
    lazy = wasserfit.dask.fit_many(dask.array.from_array(grid, chunks=3), "gumbel", **options)
    assert "not yet computed" in repr(lazy)
    (batch,) = dask.compute(lazy)
    expected = wf.fit_many(grid, "gumbel", warn=False, **options).to_dict()
    assert batch.to_dict().keys() == expected.keys()
    for name, column in batch.to_dict().items():
        assert np.ravel(column).tolist() == pytest.approx(
            np.ravel(expected[name]).tolist(), nan_ok=True
        )


def test_a_cluster_agrees_with_one_process_though_a_worker_restarts(values):
    def after_restart(part):
        distributed.Event("restarted").wait(120)
        return part

    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # For its health endpoint.
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        array = dask.array.from_array(values, chunks=10_000)
        assert_bounds_the_exact_fit(wasserfit.dask.summarize(array).compute(), values)

        # The last partition is held back until a worker has lost the summaries that it made.
        pids = client.run(os.getpid)
        survivor, victim = pids
        held = client.submit(after_restart, values[-10_000:], workers=[survivor])
        last = dask.array.from_delayed(dask.delayed(held), (10_000,), float)
        whole = dask.array.concatenate([array[:-10_000], last])
        lazy = wasserfit.dask.summarize(whole)
        summary = client.compute(lazy, workers=[victim], allow_other_workers=True)
        deadline = time.monotonic() + 120
        while not any("_merged" in str(key) for key in client.has_what()[victim]):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert not summary.done()
        client.restart_workers([victim], timeout=120)
        distributed.Event("restarted").set()
        assert_bounds_the_exact_fit(summary.result(120), values)
        assert set(client.run(os.getpid).values()) & set(pids.values()) == {pids[survivor]}

        scales = wasserfit.dask.fit_many(array.reshape(-1, 100), "gumbel").params["scale"]
        expected = wf.fit_many(values.reshape(-1, 100), "gumbel", warn=False).params["scale"]
        np.testing.assert_allclose(scales.compute(), expected, rtol=1e-12)


def test_dask_takes_xarray_masks_and_unknown_chunk_sizes(rng):
    grid = rng.normal(size=(6, 40))
    grid[:, 7] = -999
    clean = np.delete(grid, 7, axis=1)
    plain = dask.array.from_array(grid, chunks=(2, 15))
    masked = dask.array.ma.masked_equal(plain, -999)
    every_row = plain[:, 7] < 0
    for values in (
        masked,
        masked[every_row],
        plain[:, plain[0] > -999],
        xr.DataArray(clean).chunk(2),
    ):
        batch = wasserfit.dask.fit_many(values, "normal", axis=-1, counts=abs(values * 0) + 2)
        np.testing.assert_allclose(batch.params["loc"].compute(), clean.mean(axis=1))
    for row in masked[0], plain[0][plain[0] > -999], xr.DataArray(clean[0]).chunk(9):
        summary = wasserfit.dask.summarize(row, counts=abs(row * 0) + 2).compute()
        assert (summary.n, summary.sample().mean) == (78, pytest.approx(clean[0].mean()))
