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
  detail::require_complete(sample);
  detail::require_complete(distribution);
  const detail::Window window = detail::window_of(trim);
  const Execution execution;
  const detail::Moments data = sample.data().moments(window, execution);
  const detail::Law& law = *distribution.law();
  const detail::Overlap overlap =
      data.sd > 0 ? detail::Correlator(sample.data(), window, execution).exact(distribution.law())
                  : detail::Overlap{law.restricted(window).mean, law.restricted(window).sd};
  if (!std::isfinite(overlap.sd)) {
    return detail::infinity;
  }
  return detail::square(data.mean_less(overlap.mean)) + detail::square(data.sd - overlap.sd) +
         2 * data.sd * overlap.sd * std::max(1 - overlap.correlation, 0.0);
}

}  // namespace wasserfit
