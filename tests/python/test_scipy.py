"""Every family against SciPy, and SciPy's distributions as families and models."""

import itertools
import math
import pickle

import mpmath
import numpy as np
import pytest
from scipy import optimize, stats

import wasserfit as wf

SHAPES = {
    "student_t": [[0.7, 1, 2.5, 4, 30, 500]],
    "gamma": [[0.1, 0.5, 1, 2, 17, 400]],
    "pearson3": [[-3, -2, -0.3, 0, 0.05, 1, 4]],
    "lognormal": [[0.01, 0.5, 1, 3]],
    "weibull": [[0.3, 1, 1.5, 2, 40]],
    "gev": [[-2, -0.5, -1e-6, 0, 1e-9, 0.1, 0.45, 2]],
    "gpd": [[-2, -1, -1e-6, 0, 1e-9, 0.1, 0.45, 2]],
    "loglogistic": [[0.8, 2, 3, 50]],
    "gennormal": [[0.4, 1, 2, 3.5, 12]],
    "beta": [[0.5, 1, 2, 30], [0.5, 2, 9]],
}


def shapes_of(family):
    """A family that is not listed gets a few values in the range of each shape."""
    ranges = [(p.lower, p.upper) for p in family.parameters[:-2]]
    ordinary = [[x for x in (0.3, 1.5, 4) if low < x < high] for low, high in ranges]
    return itertools.product(*SHAPES.get(family.name, ordinary))


MEMBERS = [
    family.distribution(
        **{p.name: x for p, x in zip(family.parameters, shapes, strict=False)}, scale=2
    )
    for family in wf.families()
    if family.scipy_name
    for shapes in shapes_of(family)
]
P = np.array([1e-9, 1e-5, 0.01, 0.1, 0.3, 0.500001, 0.7, 0.9, 0.99, 1 - 1e-5])


def pearson3_cdf(z, skew):
    if skew == 0:
        return mpmath.ncdf(z)
    a = 4 / mpmath.mpf(skew) ** 2
    cut = a + 2 * z / skew
    return mpmath.gammainc(a, *((0, cut) if skew > 0 else (cut, mpmath.inf)), regularized=True)


def student_t_cdf(z, df):
    return (1 + mpmath.sign(z) * mpmath.betainc(0.5, df / 2, 0, z**2 / (df + z**2), True)) / 2


#: The families in which SciPy is off somewhere on the grid.
EXACT_CDF = {
    "halfnormal": lambda z: mpmath.erf(z / mpmath.sqrt(2)),
    "student_t": student_t_cdf,
    "pearson3": pearson3_cdf,
    "beta": lambda z, a, b: mpmath.betainc(a, b, 0, z, regularized=True),
    "pareto": lambda z, b: 1 - z**-b,
    "kappa": lambda z, xi, h: max(1 - h * (1 + xi * z) ** (-1 / mpmath.mpf(xi)), 0) ** (1 / h),
}


@mpmath.workdps(60)
def assert_exact(ours, method, at):
    *shapes, loc, scale = ours.params.values()
    value = getattr(ours, method)(at)

    def tail(x):
        cdf = EXACT_CDF[ours.model.name]((mpmath.mpf(x) - loc) / scale, *shapes)
        return 1 - cdf if method.startswith("upper") else cdf

    if method.endswith("quantile"):
        assert (tail(value * (1 - 1e-10)) - at) * (tail(value * (1 + 1e-10)) - at) < 0
    elif value == np.inf:
        assert (method, at) == ("density", pytest.approx(ours.quantile(0), rel=1e-15))
    else:
        exact = mpmath.diffun(tail, 1 if method == "density" else 0)
        # Beside a bound with an infinite density, the last bit of x moves the result by more.
        last_bit = abs(exact(np.nextafter(at, np.inf)) - exact(np.nextafter(at, -np.inf)))
        assert abs(value - exact(at)) < 1e-10 * exact(at) + last_bit


@pytest.mark.filterwarnings("ignore:Error in function boost")
@pytest.mark.parametrize("ours", MEMBERS, ids=repr)
def test_every_family_agrees_with_scipy_or_else_with_mpmath(ours):
    theirs = ours.to_scipy()
    assert theirs.dist.name == ours.model.scipy_name
    x = theirs.ppf(P)
    for method, reference, at in [
        ("quantile", theirs.ppf, P),
        ("upper_quantile", theirs.isf, P),
        ("cdf", theirs.cdf, x),
        ("upper_cdf", theirs.sf, x),
        ("density", theirs.pdf, x),
    ]:
        agrees = np.isclose(getattr(ours, method)(at), reference(at), rtol=1e-10, atol=0)
        for point in at[~agrees].tolist():
            assert_exact(ours, method, point)


@pytest.mark.parametrize("ours", MEMBERS[::5], ids=repr)
def test_a_frozen_distribution_comes_back_as_it_was(ours):
    assert wf.distribution(ours.to_scipy()).params == ours.params


def test_loc_and_scale_may_be_positional_or_named():
    for frozen in stats.genextreme(-0.2, 3, 2), stats.genextreme(scale=2, c=-0.2, loc=3):
        assert wf.distribution(frozen).params == {"xi": 0.2, "loc": 3, "scale": 2}


def test_a_fit_of_logarithms_converts_to_the_original_unit(potomac):
    assert wf.fit(potomac, "normal", log=True).distribution.to_scipy().dist.name == "lognorm"
    for family, generator in ("normal", stats.norm), ("pearson3", stats.pearson3):
        fit = wf.fit(potomac, family, log=True)
        logs, frozen = generator(**fit.params), fit.distribution.to_scipy()
        np.testing.assert_allclose(frozen.ppf(P), np.exp(logs.ppf(P)), rtol=1e-10)
        np.testing.assert_allclose(frozen.pdf(potomac), logs.pdf(np.log(potomac)) / potomac)


def test_a_scipy_family_that_is_built_in_is_the_built_in_one(gumbel):
    assert wf.fit(gumbel, stats.genextreme).params == wf.fit(gumbel, "gev").params


def test_a_scipy_distribution_serves_as_a_family(rng):
    x = stats.maxwell(3, 2).rvs(300, random_state=rng)
    # Maxwell's is the square root of a gamma distribution.
    gamma = wf.distribution("gamma", a=1.5, scale=2)
    expected = wf.fit(x, lambda u: gamma.quantile(u) ** 0.5).params
    fit = wf.fit(x, stats.maxwell)
    assert fit.params == pytest.approx(expected, rel=1e-8)
    assert pickle.loads(pickle.dumps(fit)).params == fit.params


def test_a_frozen_distribution_keeps_its_shape_as_a_family(gumbel):
    held = wf.fit(gumbel, "gev", fixed={"xi": 0.1})
    fit = wf.fit(gumbel, stats.genextreme(-0.1, 3, scale=7))
    assert fit.params | {"xi": 0.1} == pytest.approx(held.params, rel=1e-12)


def test_a_scipy_distribution_with_shapes_serves_as_a_model(rng):
    x = stats.weibull_max(3, 10, 2).rvs(100, random_state=rng)
    fit, gev = wf.fit(x, stats.weibull_max), wf.fit(x, "gev")  # One family, in other parameters.
    assert fit.params["c"] == pytest.approx(-1 / gev.params["xi"], rel=1e-4)
    assert fit.distance == pytest.approx(gev.distance, rel=1e-7)


def test_scipy_distributions_have_distances():
    assert wf.distance(stats.maxwell(), stats.maxwell(loc=2)) == pytest.approx(2)
    assert wf.distance(stats.Normal(mu=3, sigma=5), stats.norm) == pytest.approx(5)


def test_what_has_no_equal_is_refused(gumbel):
    with pytest.raises(wf.Error, match="discrete"):
        wf.fit(gumbel, stats.poisson(3))
    with pytest.raises(wf.Error, match="freeze"):
        wf.distance(gumbel, stats.gamma)
    with pytest.raises(wf.Error, match="one number"):
        wf.distribution(stats.norm([0, 1]))
    with pytest.raises(wf.Error, match="sample"):
        wf.Sample(gumbel).to_scipy()


@pytest.mark.parametrize("family", [f for f in wf.families() if f.scipy_name], ids=repr)
def test_a_family_names_every_shape_of_its_equal(family):
    theirs = (getattr(stats, family.scipy_name).shapes or "").replace(",", " ").split()
    assert sorted(name for name, _ in family.scipy_shapes.values()) == sorted(theirs)


def test_a_family_is_known_by_its_class_and_not_by_its_name():
    assert wf.family("gev").scipy_shapes == {"xi": ("c", -1)}
    assert wf.distribution(stats.burr(5, 2)).model is None
    assert wf.distribution(stats.genlogistic(2)).model is None


def test_a_shape_beyond_the_built_in_range_is_left_to_scipy():
    assert wf.distribution(stats.t(1e9)).sd == pytest.approx(1)
    with pytest.raises(wf.Error, match="must lie between"):
        wf.distribution(stats.gamma(-1))


@pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")
def test_newer_classes_are_the_older_ones(gumbel):
    gev = stats.make_distribution(stats.genextreme)
    for newer, older in [
        (stats.Normal, stats.norm),
        (stats.Normal(), stats.norm()),
        (stats.Normal(mu=3, sigma=5), stats.norm(3, 5)),
        (stats.Uniform(a=1, b=4), stats.uniform(1, 3)),
        (2 * stats.Normal(mu=3, sigma=5) + 1, stats.norm(7, 10)),
        (3 * gev(c=-0.1) + 2, stats.genextreme(-0.1, 2, 3)),
        (stats.make_distribution(stats.maxwell), stats.maxwell),
    ]:
        assert wf.fit(gumbel, newer).params == wf.fit(gumbel, older).params
        assert wf.distribution(newer).quantile(0.9) == pytest.approx(older.ppf(0.9))
    assert wf.fit(gumbel, gev).params == wf.fit(gumbel, "gev").params
    assert wf.distribution(-gev(c=0.1)).mean == pytest.approx(-stats.genextreme(0.1).mean())
    with pytest.raises(wf.Error, match="needs a value for c"):
        wf.distance(gumbel, gev)


@pytest.mark.filterwarnings("ignore::wasserfit.FitWarning")
def test_a_newer_class_of_ones_own_serves_as_a_model(rng):
    class Power:
        __make_distribution_version__ = "1.16.0"
        parameters = property(lambda _: {"a": {"endpoints": (0, np.inf)}})
        support = property(lambda _: {"endpoints": (0, 1)})

        def pdf(self, x, a):
            return a * x ** (a - 1)

        def icdf(self, p, a):
            return p ** (1 / a)

    x = rng.power(3, 100)
    fit = wf.fit(x, stats.make_distribution(Power()))
    assert fit.params["a"] == pytest.approx(wf.fit(x, "beta", fixed={"b": 1}).params["a"], rel=1e-4)


def test_newer_discrete_classes_are_refused(gumbel):
    poisson = stats.make_distribution(stats.poisson)
    for discrete in stats.Binomial, stats.Binomial(n=9, p=0.3), poisson, poisson(mu=2):
        for call in wf.fit, wf.distance:
            with pytest.raises(wf.Error, match="discrete"):
                call(gumbel, discrete)


#: A subclass is never taken for a built-in family.
INVGAUSS = type("Outside", (type(stats.invgauss),), {})(a=0, name="outside")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "frozen",
    [*map(INVGAUSS, (0.05, 0.15, 0.3, 0.455, 0.495)), stats.rice(1), stats.skewnorm(3)],
)
def test_poor_far_tails_leave_the_moments_right(frozen):
    ours = wf.distribution(frozen)
    assert (ours.mean, ours.sd) == pytest.approx((frozen.mean(), frozen.std()), rel=1e-8)
    assert ours.quantile(1e-30) < ours.quantile(1e-6)
    assert ours.upper_quantile(1e-6) < ours.upper_quantile(1e-30) < 9 * ours.upper_quantile(1e-6)


def test_a_rare_leap_is_no_fault():
    rare = wf.Distribution.from_quantile(lambda u: u - 1e7 * (u < 1e-11))
    assert rare.sd == pytest.approx(math.sqrt(1 / 12 + 1e3), rel=1e-6)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_family_with_poor_far_tails_is_fitted(rng):
    x = np.sort(rng.gamma(3, 2, 200))

    def distance(mu):
        """From the integral of x over each cell of probability, which has a closed form."""
        z = stats.invgauss.ppf(np.arange(1, 200) / 200, mu)
        below = stats.norm.cdf((z / mu - 1) / z**0.5)
        below -= np.exp(2 / mu) * stats.norm.cdf(-(z / mu + 1) / z**0.5)
        covariance = (x - x.mean()) @ np.diff(mu * below, prepend=0, append=mu)
        return math.sqrt(x.var() - covariance**2 / mu**3)

    best = optimize.minimize_scalar(distance, bounds=(0.02, 2), options={"xatol": 1e-9})
    fit = wf.fit(x, INVGAUSS)
    assert fit.params["mu"] == pytest.approx(best.x, rel=1e-4)
    assert fit.distance == pytest.approx(best.fun, rel=1e-7)


def test_a_search_that_cannot_move_is_no_fit(rng):
    def only_at_the_start(u, a):
        return u**a if a == 1 else math.nan

    model = wf.Model("stuck", [wf.Parameter("a", 0.1, 10, start=1)], only_at_the_start)
    with pytest.raises(wf.Error, match=r"stuck where the model fails.*not finite"):
        wf.fit(rng.power(3, 50), model)


def test_a_search_among_rough_functions_gives_up(rng):
    tried = set()

    def rough(u, a, b):
        tried.add((a, b))
        return a + abs(b) * math.floor(1e4 * u) / 1e4

    with pytest.raises(wf.Error, match="keeps meeting parameters"):
        wf.fit(rng.random(50), wf.Model("rough", ["a", "b"], rough))
    assert len(tried) < 20
