"""What may be given as data."""

import contextlib
import datetime
import decimal
import fractions
import tracemalloc

import dask.array
import dask.dataframe
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import wasserfit as wf

VALUES = [3, 1, 4, 1, 5, 9, 2, 6]
DOUBLES = np.array(VALUES, float)


def unaligned():
    return np.frombuffer(b"\0" + DOUBLES.tobytes(), float, offset=1)


@pytest.mark.parametrize(
    "values",
    [
        VALUES,
        tuple(VALUES),
        *(np.array(VALUES, kind) for kind in ("u1", "i8", "u8", "f2", "f4", "g", ">f8", "O")),
        DOUBLES[::-1],
        np.repeat(DOUBLES, 3)[::3],
        np.frombuffer(DOUBLES.tobytes()),
        unaligned(),
        [decimal.Decimal(x) for x in VALUES],
        [fractions.Fraction(x) for x in VALUES],
        pd.Series(VALUES, index=list("hgfedcba")),
        pl.Series(VALUES),
    ],
)
def test_any_real_type_or_stride(values):
    assert wf.Sample(values).values.tolist() == sorted(VALUES)


@pytest.mark.parametrize(
    "values",
    [
        [2, np.nan, 1],
        [2, None, 1],
        [2, pd.NA, 1],
        np.ma.masked_equal([2, -999, 1], -999),
        np.ma.masked_invalid([2, np.inf, 1]),
        np.ma.array([2, 2**63 - 1, 1], mask=[0, 1, 0]),
        np.ma.array([2, "n/a", 1], object, mask=[0, 1, 0]),
        *(pd.Series([2, None, 1], dtype=kind) for kind in ("Int64", "Float32", object)),
        pl.Series([2, None, 1]),
    ],
)
def test_missing_values_are_counted_or_refused(values):
    sample = wf.Sample(values)
    assert (sample.values.tolist(), sample.missing) == ([1, 2], 1)
    with pytest.raises(wf.Error, match="index 1"):
        wf.fit(values, "normal", nan_policy="raise")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (np.ones((3, 4)), "fit_many"),
        ([[1, 2], [3, 4]], "one series"),
        (pd.DataFrame({"a": VALUES, "b": VALUES}), "one series"),
        ([[1, 2], [3]], "cannot be read"),
        (3.0, "single"),
        ([], "no values"),
        ([np.nan, None], "all are missing"),
        ([1, np.inf], "infinite"),
        ([1 + 0j, 2], "complex"),
        (np.array([1, 2j], object), "2j"),
        (["1", "2"], "text"),
        (pd.Series(["1", "2"]), "'1'"),
        (np.array(["2020", "2021"], "M8[Y]"), "times"),
        (np.array([1, 2], "m8[s]"), "times"),
        ([datetime.date(2020, 1, 1)], "datetime.date"),
        (np.zeros(3, "f8,f8"), "records"),
        (iter(VALUES), "real numbers"),
        ([1, 10**400], "no double"),
        (2**62 + np.arange(5000), "subtract an offset"),
        ([10**30, 10**30 + 1], "subtract an offset"),
    ],
)
def test_what_is_not_one_series_of_reals_is_refused(values, message):
    with pytest.raises(ValueError, match=message) as raised:
        wf.fit(values, "normal")
    assert raised.type is wf.Error


def test_large_integers_pass_when_their_spread_survives():
    assert wf.Sample([2**62 + 1, 1, 2**61 + 1]).values.tolist() == [1, 2**61, 2**62]


WITH_A_NULL = [
    lambda x: pd.Series([*x, None], dtype="Int64"),
    lambda x: pd.Series([*x, None], dtype="int64[pyarrow]"),
    lambda x: pd.array([*x, None], dtype="UInt64"),
    lambda x: pd.Series([*x, None], dtype="Int64").astype("category"),
    lambda x: pd.DataFrame({"a": pd.array([*x, None], dtype="Int64")}),
    lambda x: dask.dataframe.from_pandas(pd.Series([*x, None], dtype="Int64"), npartitions=2),
    lambda x: pl.Series([*x, None]),
    lambda x: pl.DataFrame({"a": [*x, None]}),
    lambda x: pa.chunked_array([x, [None]], pa.int64()),
    lambda x: np.ma.masked_equal([*x, 0], 0),
    lambda x: [*x, np.nan],
    lambda x: [*map(decimal.Decimal, x), None],
]


@pytest.mark.parametrize("column", WITH_A_NULL)
def test_a_null_does_not_hide_large_integers(column):
    with pytest.raises(wf.Error, match="subtract an offset"):
        wf.fit_many(column([2**62 + k for k in VALUES]), "normal", axis=0)
    for unit in 1, 2**58 + 1:
        batch = wf.fit_many(column([unit * k for k in VALUES]), "normal", axis=0, warn=False)
        assert batch.params["loc"].item() == pytest.approx(unit * np.mean(VALUES))
        assert batch.missing.item() == 1


def test_large_integers_are_judged_within_each_series():
    rows = np.array([[2**62 + k for k in (1, 9, 700, 1500)], [1, 2, 5, 9]])
    for values, options in (
        (rows, {}),
        (rows.T.tolist(), {"axis": 0}),
        (pd.DataFrame({"a": rows[0], "b": rows[1] / 2}), {"axis": 0}),
        (rows.ravel(), {"groups": np.repeat(["a", "b"], 4)}),
    ):
        with pytest.raises(wf.Error, match="subtract an offset"):
            wf.fit_many(values, "normal", **options)


def test_large_floats_are_taken_as_they_are():
    values = 2.0**62 + 1024 * DOUBLES
    for column in pd.Series(values), pl.Series(values), values.tolist(), xr.DataArray(values):
        assert wf.Sample(column).values.tolist() == sorted(values)


def test_a_mask_inside_another_container_is_kept():
    masked = np.ma.masked_equal([*VALUES, -999], -999)
    lazy = dask.array.ma.masked_equal(dask.array.from_array(masked.data, chunks=4), -999)
    for values in lazy, xr.DataArray(lazy):
        assert wf.Sample(values).values.tolist() == sorted(VALUES)
    for values in lazy[None], [lazy], [[masked]]:
        batch = wf.fit_many(values, "normal", warn=False)
        assert batch.params["loc"].item() == pytest.approx(np.mean(VALUES))
    with pytest.raises(wf.Error, match="index 8 of `groups` is missing"):
        wf.fit_many(masked.data, "normal", groups=lazy)


@pytest.mark.parametrize("order", [["low", "mid", "high"], [3, 1, 2]])
def test_ordered_categories_keep_their_order(order):
    labels = [order[k] for k in (2, 0, 1, 1, 0, 2)]
    ordered = pd.Categorical(labels, [*order, order[0] * 9], ordered=True)
    columns = [ordered, pd.Series(ordered)]
    if isinstance(order[0], str):
        columns.append(pl.Series(labels, dtype=pl.Enum(order)))
    for groups in columns:
        batch = wf.fit_many([20, 0, 10, 12, 2, 22], "normal", groups=groups, warn=False)
        assert batch.groups.tolist() == order
        assert batch.params["loc"] == pytest.approx([1, 11, 21])
    batch = wf.fit_many(range(6), "normal", groups=ordered.as_unordered(), warn=False)
    assert batch.groups.tolist() == sorted(order)


def test_draw_takes_a_shape_and_a_generator():
    normal = wf.distribution("normal")
    np.testing.assert_array_equal(normal.draw((2, 3)), normal.draw(6).reshape(2, 3))
    rng = np.random.default_rng(5)
    first, second = normal.draw(4, seed=rng), normal.draw(4, seed=rng)
    assert not set(first) & set(second)
    np.testing.assert_array_equal(first, normal.draw(4, seed=np.random.default_rng(5)))
    for shape in (2, -1), (2**30, 2**30), 1.5:
        with pytest.raises(wf.Error, match="whole number"):
            normal.draw(shape)


def test_doubles_are_neither_copied_nor_changed(rng):
    values = rng.normal(size=200_000)
    before = values.copy()
    for data in values, pd.Series(values, copy=False), pl.Series(values):
        tracemalloc.start()  # It sees NumPy's memory, and not the library's sorted copy.
        wf.fit(data, "normal")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < values.nbytes / 4
    np.testing.assert_array_equal(values, before)


def test_sorted_values_are_read_only_and_outlive_their_sample():
    values = wf.Sample(VALUES).values
    wf.Sample(np.zeros(8))
    assert values.tolist() == sorted(VALUES)
    assert not values.flags.writeable


def test_counts_are_repeated_rows(gumbel, rng):
    counts = rng.integers(0, 4, len(gumbel))
    counted, repeated = wf.fit(gumbel, "gumbel", counts=counts), np.repeat(gumbel, counts)
    assert counted.n == len(repeated)
    assert counted.params == pytest.approx(wf.fit(repeated, "gumbel").params, rel=1e-12)
    assert wf.fit(gumbel, "gumbel", weights=counts / 7).params == pytest.approx(counted.params)


def test_a_masked_count_is_an_error_unless_its_value_is_missing():
    counts = np.ma.array([1, 5, 2], mask=[0, 1, 0])
    assert wf.Sample([1, np.nan, 3], counts=counts).n == 3
    with pytest.raises(wf.Error, match="count at index 1"):
        wf.Sample([1, 2, 3], counts=counts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"family": "gumbell"}, "nearest are gumbel"),
        ({"family": "x" + "é" * 30}, "no family"),
        ({"family": 3}, "`family`"),
        ({"counts": []}, "but 0 `counts`"),
        ({"weights": 2}, "`weights`"),
        ({"trim": 0.1}, "`trim`"),
        ({"trim": (0.5, 0.5)}, "`trim`"),
        ({"fixed": {"mu": 0}}, "no parameter 'mu'"),
        ({"fixed": {"loc": "0"}}, "`loc`"),
        ({"fixed": "loc=0"}, "`fixed`"),
        ({"method": "moments"}, "method"),
        ({"nan_policy": "propagate"}, "`nan_policy`"),
        ({"threads": -1}, "`threads`"),
    ],
)
def test_bad_options_are_named(gumbel, options, message):
    with pytest.raises(wf.Error, match=message):
        wf.fit(gumbel, **{"family": "gumbel"} | options)


@pytest.mark.parametrize("options", [{"draws": 1e12}, {"draws": 1.5}, {"seed": -1}, {"level": 95}])
def test_bad_inference_options_are_named(gumbel, options):
    with pytest.raises(wf.Error, match=f"`{next(iter(options))}`"):
        wf.fit(gumbel, "gumbel").infer(**options)


ANY_ARRAY = st.one_of(
    arrays.arrays(float, st.integers(0, 60), elements=st.floats(allow_infinity=False)),
    arrays.arrays(arrays.floating_dtypes() | arrays.integer_dtypes(), st.integers(0, 60)),
    arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)),
    st.lists(st.none() | st.integers() | st.floats() | st.text(max_size=2)).map(
        lambda elements: np.array(elements, object)
    ),
)


@pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")
@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(ANY_ARRAY, st.sampled_from(wf.families()), st.sampled_from([1, -1, 2]), st.booleans())
def test_any_array_gets_a_result_or_an_error(values, family, step, weighted):
    values = values[::step] if values.ndim else values
    weights = values if weighted else None
    with contextlib.suppress(wf.Error):
        fit = wf.fit(values, family, weights=weights)
        assert np.isfinite([*fit.params.values(), fit.distance]).all()
        assert family.name in repr(fit)
        fit.infer(quantiles=0.9, draws=39)
    with contextlib.suppress(wf.Error):
        batch = wf.fit_many(values, family, weights=weights)
        assert (np.isfinite(batch.distance) == (batch.status == "fitted")).all()
    with contextlib.suppress(wf.Error):
        summary = wf.Summary()
        summary.update(values, weights=weights)
        assert wf.Summary.deserialize(summary.serialize()).n == summary.n
    with contextlib.suppress(wf.Error):
        assert wf.distance(values, [0, 1]) >= 0
    with contextlib.suppress(wf.Error):
        assert np.shape(wf.distribution("gev", xi=0.1).cdf(values)) == values.shape
