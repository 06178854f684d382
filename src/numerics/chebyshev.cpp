#include "numerics/chebyshev.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace wasserfit::detail::chebyshev {
namespace {

double angle(std::size_t node) {
  return std::numbers::pi * (1 - (static_cast<double>(node) + 0.5) / order);
}

/// Row j turns values at the nodes into the coefficient of T_j.
const std::array<Values, order>& transform() {
  static const auto matrix = [] {
    std::array<Values, order> rows{};
    for (std::size_t j = 0; j < order; ++j) {
      for (std::size_t node = 0; node < order; ++node) {
        rows[j][node] = (j == 0 ? 1 : 2) * std::cos(static_cast<double>(j) * angle(node)) / order;
      }
    }
    return rows;
  }();
  return matrix;
}

}  // namespace

const Values& nodes() {
  static const Values roots = [] {
    Values values{};
    for (std::size_t node = 0; node < order; ++node) {
      values[node] = std::cos(angle(node));
    }
    return values;
  }();
  return roots;
}

Values coefficients(const Values& values) {
  const auto& matrix = transform();
  Values series{};
  for (std::size_t node = 0; node < order; ++node) {
    for (std::size_t j = 0; j < order; ++j) {
      series[j] += matrix[j][node] * values[node];
    }
  }
  return series;
}

Values weights(const Values& moments) {
  const auto& matrix = transform();
  Values result{};
  for (std::size_t j = 0; j < order; ++j) {
    for (std::size_t node = 0; node < order; ++node) {
      result[node] += matrix[j][node] * moments[j];
    }
  }
  return result;
}

const Values& quadrature_weights() {
  static const Values result = [] {
    Values integrals{};
    for (std::size_t j = 0; j < order; j += 2) {
      integrals[j] = 2 / (1 - static_cast<double>(j * j));
    }
    return weights(integrals);
  }();
  return result;
}

std::array<double, order + 1> antiderivative(const Values& series) {
  std::array<double, order + 1> result{};
  for (std::size_t j = 1; j <= order; ++j) {
    const double before = j == 1 ? 2 * series[0] : series[j - 1];
    const double after = j + 1 < order ? series[j + 1] : 0;
    result[j] = (before - after) / static_cast<double>(2 * j);
    result[0] += j % 2 == 1 ? result[j] : -result[j];
  }
  return result;
}

// Clenshaw's recurrence.
double evaluate(std::span<const double> series, double t) {
  double next = 0;
  double after = 0;
  for (std::size_t j = series.size() - 1; j > 0; --j) {
    after = std::exchange(next, series[j] + 2 * t * next - after);
  }
  return series[0] + t * next - after;
}

void add_moments(Values& moments, double t, double weight) {
  double current = weight;
  double next = weight * t;
  for (double& moment : moments) {
    moment += current;
    current = std::exchange(next, 2 * t * next - current);
  }
}

Values in_powers(const Values& series) {
  static constexpr auto polynomials = [] {
    std::array<Values, order> t{{{1}, {0, 1}}};
    for (std::size_t j = 2; j < order; ++j) {
      for (std::size_t k = 0; k <= j; ++k) {
        t[j][k] = (k > 0 ? 2 * t[j - 1][k - 1] : 0) - t[j - 2][k];
      }
    }
    return t;
  }();
  Values powers{};
  for (std::size_t j = order; j-- > 0;) {
    for (std::size_t k = 0; k < order; ++k) {
      powers[k] += series[j] * polynomials[j][k];
    }
  }
  return powers;
}

}  // namespace wasserfit::detail::chebyshev
