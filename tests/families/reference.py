"""Writes reference.tsv: the built-in families from their textbook formulas, at 120 digits.

Run it from anywhere, with mpmath installed. Each member has a row of moments (mean, sd, skewness,
kurtosis), then rows of (tail probability, quantile, quantile integral L, log density).
"""

from pathlib import Path
from types import SimpleNamespace as Law

import mpmath as mp

mp.mp.dps = 120
HALF = mp.mpf(1) / 2
TAILS = {"lower": [1e-30, 1e-6, 0.07, 0.499999], "upper": [0.35, 0.01, 1e-9, 1e-30]}


def series(ratio):
    """1 + r(0) + r(0) r(1) + ..., for positive ratios that end below 1."""
    total, term, k = 0, mp.mpf(1), 0
    while term > mp.eps * total:
        total, term, k = total + term, term * ratio(k), k + 1
    return total


def solve(cdf, density, u, mode, width):
    """The y with cdf(y) = u: Newton's method on the smaller tail's logarithm, which is concave."""
    y = mode
    while True:
        tail, target, sign = (cdf(y), u, 1) if u < HALF else (1 - cdf(y), 1 - u, -1)
        step = sign * mp.log(target / tail) * tail / density(y)
        outwards = width / 2 + abs(y - mode) / 4 if sign > 0 else width / 2
        y += sign * max(sign * step, -outwards)
        if abs(step) < 1e-45:
            return y


def gamma_cdf(a, x):
    return mp.exp(a * mp.log(x) - x - mp.loggamma(a + 1)) * series(lambda k: x / (a + 1 + k))


def gamma_quantile(a, u):
    def density(y):
        return mp.exp(a * y - mp.exp(y) - mp.loggamma(a))

    if u < 0.9 and a < 0.2:
        start, width = mp.log(u * mp.gamma(a + 1)) / a, 1
    else:
        start, width = mp.log(a + 1), 1 / mp.sqrt(a + 4)
    return mp.exp(solve(lambda y: gamma_cdf(a, mp.exp(y)), density, u, start, width))


def expit(y):
    return 1 / (1 + mp.exp(-y))


def beta_kernel(a, b, y):
    return expit(y) ** a * expit(-y) ** b / mp.beta(a, b)


def beta_cdf(a, b, y):
    """In terms of y = ln(x / (1 - x))."""
    if y > 0:
        return 1 - beta_cdf(b, a, -y)
    x = expit(y)
    return beta_kernel(a, b, y) / a * series(lambda k: x * (a + b + k) / (a + 1 + k))


def beta_logit(a, b, u):
    if u > HALF:
        return -beta_logit(b, a, 1 - u)
    width = mp.sqrt(1 / a + 1 / b)
    return solve(
        lambda y: beta_cdf(a, b, y), lambda y: beta_kernel(a, b, y), u, mp.log(a / b), width
    )


def probit(u):
    return mp.sqrt(2) * mp.erfinv(2 * u - 1)


def from_raw(raw, index=mp.inf, sign=1):
    """Mean, sd, skewness and kurtosis from E[X^k], which is infinite from k = index on."""
    m1, m2, m3, m4 = (raw(k) if k < index else None for k in range(1, 5))
    if m2 is None:
        return [mp.inf if m1 is None else m1, mp.inf, mp.nan, mp.nan]
    v = m2 - m1**2
    skewness = mp.inf if m3 is None else sign * (m3 - 3 * m1 * v - m1**3) / v**1.5
    kurtosis = mp.inf if m4 is None else (m4 - 4 * m1 * m3 + 6 * m1**2 * m2 - 3 * m1**4) / v**2
    return [m1, mp.sqrt(v), skewness, kurtosis]


# A law has its moments, and at(u), which gives Q, L and the density there.
def affine(law, loc, scale):
    def at(u):
        x, integral, density = law.at(u if scale > 0 else 1 - u)
        return loc + scale * x, abs(scale) * integral, density / abs(scale)

    mean, sd, skewness, kurtosis = law.moments
    moments = [loc + scale * mean, abs(scale) * sd, mp.sign(scale) * skewness, kurtosis]
    return Law(at=at, moments=moments)


def normal():
    def at(u):
        x = probit(u)
        return x, -mp.npdf(x), mp.npdf(x)

    return Law(at=at, moments=[0, 1, 0, 3])


def uniform():
    return Law(at=lambda u: (u, -u * (1 - u) / 2, 1), moments=from_raw(lambda k: 1 / mp.mpf(k + 1)))


def logistic():
    def at(u):
        return mp.log(u / (1 - u)), u * mp.log(u) + (1 - u) * mp.log(1 - u), u * (1 - u)

    return Law(at=at, moments=[0, mp.pi / mp.sqrt(3), 0, mp.mpf(21) / 5])


def laplace():
    return gennormal(mp.mpf(1))


def exponential():
    def at(u):
        return -mp.log(1 - u), (1 - u) * mp.log(1 - u), 1 - u

    return Law(at=at, moments=from_raw(mp.factorial))


def gumbel():
    def at(u):
        t = -mp.log(u)
        return -mp.log(t), -u * (mp.log(t) + mp.euler) - mp.e1(t), t * u

    sd = mp.pi / mp.sqrt(6)
    return Law(at=at, moments=[mp.euler, sd, 2 * mp.zeta(3) / sd**3, mp.mpf(27) / 5])


def gumbel_min():
    return affine(gumbel(), 0, -1)


def rayleigh():
    return affine(weibull(mp.mpf(2)), 0, mp.sqrt(2))


def halfnormal():
    def at(u):
        x = probit((1 + u) / 2)
        return x, mp.sqrt(2 / mp.pi) * (1 - u) - 2 * mp.npdf(x), 2 * mp.npdf(x)

    def raw(k):
        return mp.sqrt(2**k / mp.pi) * mp.gamma((k + 1) * HALF)

    return Law(at=at, moments=from_raw(raw))


def cauchy():
    return student_t(mp.mpf(1))


def student_t(df):
    def at(u):
        y = beta_logit(df / 2, HALF, 2 * min(u, 1 - u))
        x = mp.sign(u - HALF) * mp.sqrt(df * mp.exp(-y))
        f = (1 + x**2 / df) ** (-(df + 1) / 2) / mp.sqrt(df) / mp.beta(df / 2, HALF)
        return x, -(df + x**2) * f / (df - 1) if df > 1 else mp.nan, f

    if df <= 2:
        return Law(at=at, moments=[0, mp.inf, mp.nan, mp.nan] if df > 1 else [mp.nan] * 4)
    kurtosis = 3 + 6 / (df - 4) if df > 4 else mp.inf
    return Law(at=at, moments=[0, mp.sqrt(df / (df - 2)), 0 if df > 3 else mp.nan, kurtosis])


def gamma(a):
    def at(u):
        x = gamma_quantile(a, u)
        f = mp.exp((a - 1) * mp.log(x) - x - mp.loggamma(a))
        lower = a * (gamma_cdf(a + 1, x) - u)
        return x, lower, f

    return Law(at=at, moments=from_raw(lambda k: mp.rf(a, k)))


def pearson3(skew):
    return affine(gamma(4 / skew**2), -2 / skew, skew / 2) if skew else normal()


def lognormal(s):
    def at(u):
        z = probit(u)
        x = mp.exp(s * z)
        return x, mp.exp(s**2 / 2) * (mp.ncdf(z - s) - u), mp.npdf(z) / (s * x)

    return Law(at=at, moments=from_raw(lambda k: mp.exp((k * s) ** 2 / 2)))


def weibull(c):
    def at(u):
        t = -mp.log(1 - u)
        x = t ** (1 / c)
        return x, mp.gamma(1 + 1 / c) * (gamma_cdf(1 + 1 / c, t) - u), c * t / x * (1 - u)

    return Law(at=at, moments=from_raw(lambda k: mp.gamma(1 + k / c)))


def power_law(xi, at, raw):
    """(X - 1) / xi, for a positive X whose moments are infinite from 1 / xi on."""
    mean, sd, skewness, kurtosis = from_raw(raw, 1 / xi if xi > 0 else mp.inf, mp.sign(xi))
    return Law(at=at, moments=[(mean - 1) / xi, sd / abs(xi), skewness, kurtosis])


def gev(xi):
    def at(u):
        t = -mp.log(u)
        integral = mp.gamma(1 - xi) * (1 - gamma_cdf(1 - xi, t) - u) / xi if xi < 1 else mp.nan
        return (t**-xi - 1) / xi, integral, t ** (xi + 1) * u

    return power_law(xi, at, lambda k: mp.gamma(1 - k * xi)) if xi else gumbel()


def gpd(xi):
    def at(u):
        x = ((1 - u) ** -xi - 1) / xi
        return x, -(1 - u) * x / (1 - xi) if xi < 1 else mp.nan, (1 - u) ** (1 + xi)

    return power_law(xi, at, lambda k: 1 / (1 - k * xi)) if xi else exponential()


def loglogistic(c):
    def raw(k):
        return mp.beta(1 + k / c, 1 - k / c)

    def at(u):
        y = mp.log(u / (1 - u))
        integral = raw(1) * (beta_cdf(1 + 1 / c, 1 - 1 / c, y) - u) if c > 1 else mp.nan
        return mp.exp(y / c), integral, c * u * (1 - u) * mp.exp(-y / c)

    return Law(at=at, moments=from_raw(raw, c))


def gennormal(beta):
    a = 1 / beta

    def at(u):
        t = gamma_quantile(a, abs(2 * u - 1))
        integral = -mp.rf(a, a) * (1 - gamma_cdf(2 * a, t)) / 2
        return mp.sign(u - HALF) * t**a, integral, mp.exp(-t) / (2 * mp.gamma(1 + a))

    return Law(at=at, moments=from_raw(lambda k: 0 if k % 2 else mp.rf(a, k * a)))


def beta(a, b):
    def at(u):
        y = beta_logit(a, b, u)
        integral = a / (a + b) * (beta_cdf(a + 1, b, y) - u)
        return expit(y), integral, beta_kernel(a, b, y) / (expit(y) * expit(-y))

    return Law(at=at, moments=from_raw(lambda k: mp.rf(a, k) / mp.rf(a + b, k)))


def gno(xi):
    return affine(lognormal(abs(xi)), -1 / xi, 1 / xi) if xi else normal()


def burr(c, d):
    def raw(k):
        return d * mp.beta(1 + k / c, d - k / c)

    def at(u):
        odds = (1 - u) ** (-1 / d) - 1
        x = odds ** (1 / c)
        share = beta_cdf(1 + 1 / c, d - 1 / c, mp.log(odds)) if c * d > 1 else mp.nan
        return x, raw(1) * (share - u), c * d * odds / x * (1 + odds) ** (-d - 1)

    return Law(at=at, moments=from_raw(raw, c * d))


def glo(xi):
    return affine(loglogistic(1 / abs(xi)), -1 / xi, 1 / xi) if xi else logistic()


def pareto(b):
    def at(u):
        x = (1 - u) ** (-1 / b)
        return x, b / (b - 1) * (1 - u) * (1 - x) if b > 1 else mp.nan, b * x ** (-b - 1)

    return Law(at=at, moments=from_raw(lambda k: b / (b - k), b))


def invgamma(a):
    def at(u):
        g = gamma_quantile(a, 1 - u)
        integral = (1 - gamma_cdf(a - 1, g) - u) / (a - 1) if a > 1 else mp.nan
        return 1 / g, integral, mp.exp((a + 1) * mp.log(g) - g - mp.loggamma(a))

    return Law(at=at, moments=from_raw(lambda k: mp.rf(a, -k), a))


def invgauss(mu):
    def parts(x):
        root = mp.sqrt(x)
        return mp.ncdf((x / mu - 1) / root), mp.exp(2 / mu) * mp.ncdf(-(x / mu + 1) / root)

    def density(x):
        return mp.npdf((x / mu - 1) / mp.sqrt(x)) / x**1.5

    def at(u):
        low, high = mp.mpf(-50), mp.mpf(50)
        for _ in range(200):
            middle = (low + high) / 2
            low, high = (middle, high) if sum(parts(mp.exp(middle))) < u else (low, middle)
        x = mp.exp(low)
        direct, reflected = parts(x)
        return x, mu * (direct - reflected - u), density(x)

    def raw(k):
        return mu**k * mp.besselk(k - HALF, 1 / mu) / mp.besselk(HALF, 1 / mu)

    return Law(at=at, moments=from_raw(raw))


def johnsonsu(a, b):
    def below(k, z):
        """The mean of exp(k (Z - a) / b) over Z < z, times that range's probability."""
        return mp.exp((k / b) ** 2 / 2 - k * a / b) * mp.ncdf(z - k / b)

    def raw(k):
        terms = ((-1) ** j * mp.binomial(k, j) * below(k - 2 * j, mp.inf) for j in range(k + 1))
        return sum(terms) / 2**k

    def at(u):
        z = probit(u)
        x = mp.sinh((z - a) / b)
        return x, (below(1, z) - below(-1, z)) / 2 - u * raw(1), b * mp.npdf(z) / mp.hypot(1, x)

    return Law(at=at, moments=from_raw(raw))


def kappa(xi, h):
    """The limit at xi = 0 is taken at a xi too small to show in a double."""
    if not h:
        return gev(xi)
    xi = xi or mp.mpf("1e-20")
    d = 1 / abs(h)
    index = max(xi, h * xi if h < 0 else 0)

    def beta_shapes(k):
        return 1 - k * xi, d if h > 0 else d + k * xi

    def raw(k):
        return d ** (1 - k * xi) * mp.beta(*beta_shapes(k))

    def at(u):
        y = (1 - u**h) / h
        above = beta_cdf(*beta_shapes(1), mp.log(u ** -abs(h) - 1)) if index < 1 else mp.nan
        return (y**-xi - 1) / xi, raw(1) * (1 - above - u) / xi, y ** (1 + xi) * u ** (1 - h)

    mean, sd, skewness, kurtosis = from_raw(raw, 1 / index if index > 0 else mp.inf)
    return Law(at=at, moments=[(mean - 1) / xi, sd / abs(xi), mp.sign(xi) * skewness, kurtosis])


PLAIN = [normal, uniform, logistic, laplace, exponential, gumbel, gumbel_min, rayleigh, halfnormal]
XI = [-10, -1, -0.3, -1e-9, 0, 1e-5, 0.09, 0.2, 0.45, 0.8, 3]
BETA = [(0.1, 0.1), (0.1, 1000), (0.5, 2), (1, 1), (2, 5), (1000, 3), (1000, 1000)]
BURR = [(0.3, 1.5), (0.3, 1000), (1000, 0.05), (30, 0.11), (1, 1.5)]
BURR += [(0.8, 6), (2, 3), (5, 0.7), (3, 1), (12, 2)]
BURR += [(2, 1000), (1000, 1), (1e5, 4), (1000, 1000), (0.5, 4.5)]
JOHNSON = [(-5, 0.3), (0, 0.3), (5, 100), (-1, 2), (0, 1), (0.5, 0.8), (2, 1.5)]
JOHNSON += [(-3, 25), (1e-9, 3), (1, 1e6)]
KAPPA = [(-3, -1), (-3, 5), (3, 5), (0.8, -3), (-0.45, -1), (-2, -0.2), (0.45, 2)]
KAPPA += [(0.1, 0.4), (-0.2, -0.5), (0, 0.7), (1e-9, -0.3), (0.2, 0), (-0.4, 1), (0.3, 1.5)]
KAPPA += [(0.1, 0.001), (-0.3, -0.001), (0, 5), (-1e-5, 1.01), (0.04, -10), (-3, 0.05), (0.22, -1)]
MEMBERS = [
    *((family, {}) for family in [*PLAIN, cauchy]),
    *((student_t, {"df": df}) for df in [0.3, 1.5, 2.5, 4, 11, 1000, 1e6]),
    *((gamma, {"a": a}) for a in [0.01, 0.5, 3, 60, 2e5, 1e6]),
    *((pearson3, {"skew": skew}) for skew in [-20, -0.7, -0.003, 0, 0.0041, 2]),
    *((lognormal, {"s": s}) for s in [1e-6, 1e-3, 0.05, 0.6, 5]),
    *((weibull, {"c": c}) for c in [0.1, 0.7, 3.5, 12, 1000]),
    *((family, {"xi": xi}) for family in [gev, gpd] for xi in XI),
    *((loglogistic, {"c": c}) for c in [0.3, 1.5, 2.5, 8, 19, 1000]),
    *((gennormal, {"beta": b}) for b in [0.1, 0.6, 2, 7, 100]),
    *((beta, {"a": a, "b": b}) for a, b in BETA),
    *((gno, {"xi": xi}) for xi in [-5, -1e-9, -0.7, 0, 1e-5, 0.04, 0.5, 2, 5]),
    *((burr, {"c": c, "d": d}) for c, d in BURR),
    *((glo, {"xi": xi}) for xi in [-3, -0.45, -1e-9, -0.2, 0, 1e-5, 0.03, 0.22, 0.3, 0.8, 3]),
    *((pareto, {"b": b}) for b in [0.3, 1.5, 2.5, 3.5, 8, 1000, 1e6]),
    *((invgamma, {"a": a}) for a in [0.3, 1.5, 2.5, 3.5, 8, 45, 60, 3e5]),
    *((invgauss, {"mu": mu}) for mu in [1e-6, 1e-3, 0.011, 0.15, 1, 3.9, 4.1, 60, 1000]),
    *((johnsonsu, {"a": a, "b": b}) for a, b in JOHNSON),
    *((kappa, {"xi": xi, "h": h}) for xi, h in KAPPA),
]


def rows():
    for family, shapes in MEMBERS:
        law = family(*map(mp.mpf, shapes.values()))
        arguments = ",".join(f"{name}={value}" for name, value in shapes.items())
        yield f"{family.__name__}({arguments})", law.moments
        for side, tails in TAILS.items():
            for tail in tails:
                x, integral, density = law.at(mp.mpf(tail) if side == "lower" else 1 - mp.mpf(tail))
                yield side, [tail, x, integral, mp.log(density)]


if __name__ == "__main__":
    lines = ["\t".join([label, *(repr(float(x)) for x in row)]) + "\n" for label, row in rows()]
    Path(__file__).with_suffix(".tsv").write_text("".join(lines))
