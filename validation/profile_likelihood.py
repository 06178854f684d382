"""A peer for the intervals: the GEV's likelihood fit, and the profile interval of a quantile."""

import math

import numpy as np
from scipy import optimize, special, stats

#: Below -1 the likelihood is unbounded. It is so too for a very large xi in a short sample.
SHAPES = (-0.99, 3.0)


class Profile:
    """The parameters are the quantile at `p`, loc and xi, which keep the search well scaled."""

    def __init__(self, x: np.ndarray, p: float, xi: float, loc: float, scale: float) -> None:
        self._x, self._gumbel = x, -math.log(-math.log(p))
        start = [loc + scale * self._standard(xi), loc, xi]
        best = self._minimise(lambda at: self._cost(*at), self._allowed(*start))
        self.quantile, *self._rest = best.x
        self._least, self._step = best.fun, (self.quantile - self._rest[0]) / 10

    def _standard(self, xi: float) -> float:
        return self._gumbel * special.exprel(xi * self._gumbel)

    def _cost(self, quantile: float, loc: float, xi: float) -> float:
        """The negative log-likelihood."""
        if not (SHAPES[0] < xi < SHAPES[1] and quantile > loc):
            return math.inf
        xi = xi or 1e-12
        scale = (quantile - loc) / self._standard(xi)
        z = (self._x - loc) * (xi / scale)
        if z.min() <= -1:
            return math.inf
        y = np.log1p(z) / xi
        return len(y) * math.log(scale) + (1 + xi) * y.sum() + np.exp(-y).sum()

    def _allowed(self, quantile: float, loc: float, xi: float) -> list[float]:
        """A start under which every value is possible."""
        while math.isinf(self._cost(quantile, loc, xi)):
            loc, xi = min(loc, quantile - self._x.std() / 10), 0.9 * xi
        return [quantile, loc, xi]

    @staticmethod
    def _minimise(cost, start: list[float]) -> optimize.OptimizeResult:
        simplex = np.vstack([start, start - 0.05 * np.eye(len(start))])
        options = {"initial_simplex": simplex, "xatol": 2e-3, "fatol": 2e-4}
        return optimize.minimize(cost, start, method="Nelder-Mead", options=options)

    def _bound(self, direction: int, level: float) -> float:
        reach = stats.norm.isf((1 - level) / 2)
        rest, known = self._rest, {self.quantile: -reach}

        def excess(quantile: float) -> float:
            """The root of the deviance, which is nearly linear, less its critical value."""
            nonlocal rest
            if quantile not in known:
                start = self._allowed(quantile, *rest)[1:]
                best = self._minimise(lambda at: self._cost(quantile, *at), start)
                rest = best.x
                known[quantile] = math.sqrt(2 * max(best.fun - self._least, 0)) - reach
            return known[quantile]

        inside, step = self.quantile, self._step
        while excess(outside := inside + direction * step) < 0:
            if step > 1e6 * self._step:
                return direction * math.inf
            inside, step = outside, step * (2.5 if direction > 0 else 1)
        return optimize.brentq(excess, inside, outside, rtol=2e-3)

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        return self._bound(-1, level), self._bound(1, level)
