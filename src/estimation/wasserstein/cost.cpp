// The quantities that the paper names, for any distribution.
#include <cmath>

#include "estimation/problem.hpp"
#include "estimation/projection.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

detail::Probability cell_edge(std::size_t i, std::size_t n) {
  const auto size = static_cast<double>(n);
  return {static_cast<double>(i) / size, static_cast<double>(n - i) / size};
}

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
    const double above = i < n ? law.integral(cell_edge(i, n)) : 0;
    k[i - 1] = (above - below) / sd;
    below = above;
  }
  return k;
}

std::vector<double> partition(const Distribution& distribution, std::size_t n) {
  check_cells(n);
  std::vector<double> z(n + 1);
  for (std::size_t i = 0; i <= n; ++i) {
    z[i] = distribution.law()->quantile(cell_edge(i, n));
  }
  return z;
}

double cost(const Sample& sample, const Distribution& distribution, Trim trim) {
  detail::check_trim(trim);
  const auto window = detail::Window::trimmed(trim.low, trim.high);
  const Execution execution;
  const detail::Moments data = sample.data().moments(window, execution);
  const detail::Law& law = *distribution.law();
  const detail::Overlap overlap =
      data.sd > 0 ? detail::OverlapGauge(sample.data(), window, execution).exact(law)
                  : detail::Overlap{law.restricted(window).mean, law.restricted(window).sd};
  if (!std::isfinite(overlap.sd)) {
    return detail::infinity;
  }
  return detail::square(data.mean_less(overlap.mean)) + detail::square(data.sd - overlap.sd) +
         2 * data.sd * overlap.sd * std::max(1 - overlap.correlation, 0.0);
}

}  // namespace wasserfit
