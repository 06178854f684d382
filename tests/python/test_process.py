"""Threads, signals, callbacks and forks."""

import multiprocessing
import signal
import subprocess
import sys
import textwrap
import threading

import numpy as np
import pytest

import wasserfit as wf


def run(code):
    """In a process of its own, so that a deadlock fails the test."""
    command = [sys.executable, "-c", textwrap.dedent(code)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_python_runs_while_the_library_works():
    # With this interval, the second thread can run only when the first gives up the GIL.
    assert (
        run("""
        import sys, threading, wasserfit as wf
        x = wf.distribution("normal").draw(200_000)
        sys.setswitchinterval(1000)
        go, ran = threading.Event(), []
        threading.Thread(target=lambda: (go.wait(), ran.append(True))).start()
        go.set()
        for _ in range(200):
            if not ran:
                wf.fit(x, "normal", threads=1)
        print(ran)
    """)
        == "[True]\n"
    )


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_simulation(threads):
    fit = wf.fit(wf.distribution("gamma", a=2).draw(10_000), "gamma", fixed={"loc": 0})
    jobs = [
        lambda: fit.infer(draws=200_000, threads=threads),
        lambda: wf.study("gev(xi=0.1)", 1000, repetitions=100_000, threads=threads),
        lambda: wf.distribution("beta", a=300, b=0.7).draw(50_000_000),
    ]
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for job in jobs:  # Each would take minutes.
            timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
            with pytest.raises(KeyboardInterrupt):
                timer.start()
                job()
            timer.join()
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("kind", [KeyError, ValueError, KeyboardInterrupt])
def test_an_exception_in_a_callback_comes_back_as_itself(kind, rng):
    failure = kind("from the callback")
    armed = False

    def quantile(u, a=1):
        if armed:
            raise failure
        return u ** (1 / a)

    grid = rng.uniform(size=(8, 20))
    model = wf.Model("power", [wf.Parameter("a", 0.1, 10)], quantile)
    base = wf.Distribution.from_quantile(quantile)
    families = [wf.Family(name, base) for name in "ab"]
    armed = True
    for job in [
        lambda: wf.fit(grid[0], quantile),
        lambda: wf.fit(grid[0], model),
        lambda: wf.fit_many(grid, model, threads=2),
        lambda: wf.rank(grid[0], families, threads=2),
        lambda: base.quantile(0.3),
        lambda: wf.Distribution.from_density(quantile),
    ]:
        with pytest.raises(kind) as raised:
            job()
        assert raised.value is failure


def test_callbacks_from_many_threads_do_not_deadlock():
    assert (
        run("""
        import math, wasserfit as wf
        from concurrent.futures import ThreadPoolExecutor
        base = wf.Distribution.from_quantile(lambda u: math.log(u / (1 - u)))
        family = wf.Family("logit", base)
        sample = wf.Sample(wf.distribution("logistic").draw(50))
        jobs = [
            lambda: wf.fit(sample, family).infer(draws=39, threads=2),
            lambda: wf.rank(sample, [family, "normal"], draws=39, threads=2),
            lambda: wf.fit_many([sample.values] * 8, family, threads=2),
            lambda: wf.distance(base, sample),
            lambda: (base.kurtosis, base.cdf(1), repr(base)),
        ]
        with ThreadPoolExecutor(5) as pool:
            print(len(list(pool.map(lambda job: job(), jobs * 2))))
    """)
        == "10\n"
    )


def fit_with_threads(seed):
    x = np.random.default_rng(seed).gumbel(size=250_000)
    return wf.fit(x, "gumbel", threads=2).sd, wf.fit(x[:50], "gev").infer(draws=99, threads=2)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_fit_after_their_parent_has():
    expected = [fit_with_threads(seed) for seed in range(4)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(fit_with_threads, range(4)).get(120) == expected


def test_only_numpy_is_needed():
    assert (
        run("""
        import sys, wasserfit as wf
        x = wf.distribution("gumbel").draw(50)
        repr(wf.fit(x, "gev").infer(draws=39)), wf.distance(x, lambda u: u), wf.Sample([1, None])
        print({"scipy", "matplotlib", "pandas", "dask"} & set(sys.modules))
    """)
        == "set()\n"
    )
