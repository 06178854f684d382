// The quantities that the paper names, for any distribution.
#include <cmath>

#include "estimation/problem.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "geometry/form.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

void check_cells(std::size_t n) {
  if (n == 0 || n > 1'000'000'000) {
    detail::fail("n must lie between 1 and 1e9, not ", n);
  }
}

}  // namespace

std::vector<double> coefficients(const Distribution& distribution, std::size_t n) {
  check_cells(n);
  const detail::Law& law = *distribution.law();
  const double sd = law.sd();
  if (!(sd > 0) || std::isinf(sd)) {
    detail::fail("the coefficients need a distribution whose sd is finite and positive");
  }
  std::vector<double> k(n);
  double below = 0;
  for (std::size_t i = 1; i <= n; ++i) {
    const double above = i < n ? law.integral(detail::cell_edge(i, n)) : 0;
    k[i - 1] = (above - below) / sd;
    below = above;
  }
  return k;
}

std::vector<double> partition(const Distribution& distribution, std::size_t n) {
  check_cells(n);
  std::vector<double> z(n + 1);
  for (std::size_t i = 0; i <= n; ++i) {
    z[i] = distribution.law()->quantile(detail::cell_edge(i, n));
  }
  return z;
}

double cost(const Sample& sample, const Distribution& distribution, Trim trim) {
  detail::require_complete(distribution);
  const detail::Observations& data = sample.data();
  const detail::Window kept = detail::window_of(trim);
  const detail::Window known = data.identified();
  const detail::Window window{known.clamp(kept.from), known.clamp(kept.to)};
  if (!(window.length() > 0)) {
    detail::fail("`trim` leaves none of the range that these censored data identify; trim less");
  }
  return detail::cost_inside(data, window, distribution.law(), {});
}

}  // namespace wasserfit
