#include "observations/cells.hpp"

#include <algorithm>
#include <array>

namespace wasserfit::detail {
namespace {

constexpr std::size_t most_uncondensed = 2000;
/// A run spans at most this share of its distance from anywhere that a likelihood may be singular.
/// The error for a logarithm is then under 4e-9 a value.
constexpr double widest_run = 0.04;
/// Two probabilities that differ by a smaller share have too few digits between them.
constexpr double least_relative_difference = 1e-6;
constexpr double least_chance = 1e-290;

/// Gauss's two-point rule for a run: it has the run's count, mean, variance and third moment.
void add_run(std::span<const double> values, std::span<const double> counts,
             const std::function<void(double, double)>& add) {
  const double width = values.back() - values.front();
  const auto sum = [&](auto term) {
    double total = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      total += (counts.empty() ? 1 : counts[i]) * term(values[i] - values.front());
    }
    return total;
  };
  const double count = sum([](double) { return 1; });
  if (width == 0) {
    add(values.front(), count);
    return;
  }
  const double mean = sum([&](double x) { return x / width; }) / count;
  const double variance = sum([&](double x) { return square(x / width - mean); }) / count;
  const double lean = sum([&](double x) { return square(x / width - mean) * (x / width - mean); }) /
                      (2 * count * variance);
  const double reach = std::sqrt(variance + square(lean));
  for (const double side : {-1.0, 1.0}) {
    add(values.front() + width * std::clamp(mean + lean + side * reach, 0.0, 1.0),
        count * (1 - side * lean / reach) / 2);
  }
}

/// The logarithm of the probability above z, or with `side` -1 below it. Where that underflows, it
/// is f / h * (1 - h' / h^2) with h = -(ln f)', which is then right to about six digits.
double log_beyond(const Law& base, double z, double side) {
  const Probability p = side > 0 ? base.cdf(z).mirrored() : base.cdf(z);
  if (p.lower > least_chance) {
    return p.log_lower();
  }
  const double step = 1e-3 * std::abs(z);
  const double inner = base.log_density(z - side * step);
  const double here = base.log_density(z);
  const double outer = base.log_density(z + side * step);
  const double fall = (inner - outer) / 2;
  const double found =
      here - std::log(fall / step) + std::log1p((inner - 2 * here + outer) / square(fall));
  return std::isfinite(found) ? found : p.log_lower();
}

}  // namespace

void for_each_term(std::span<const double> values, std::span<const double> counts, Detail detail,
                   const std::function<void(double, double)>& add) {
  const std::size_t size = values.size();
  const bool condensed = detail == Detail::condensed && size > most_uncondensed;
  const auto room = [&](double x) {
    const double spread = values[3 * size / 4] - values[size / 4] + std::abs(x - values[size / 2]);
    return widest_run * std::min({x - values.front(), values.back() - x, spread});
  };
  for (std::size_t first = 0, end = 1; first < size; first = end++) {
    const double last = values[first] + (condensed ? room(values[first]) : 0);
    while (end < size && values[end] <= last) {
      ++end;
    }
    add_run(values.subspan(first, end - first),
            counts.empty() ? counts : counts.subspan(first, end - first), add);
  }
}

double log_chance(const Law& base, const Cell& cell, double origin, double shift, double scale) {
  const auto standard = [&](double x) { return ((x - origin) - shift) / scale; };
  if (cell.exact()) {
    return base.log_density(standard(cell.lower));
  }
  const double lower = standard(cell.lower);
  const double upper = standard(cell.upper);
  if (cell.upper == infinity) {
    return cell.lower == -infinity ? 0 : log_beyond(base, lower, 1);
  }
  if (cell.lower == -infinity) {
    return log_beyond(base, upper, -1);
  }
  const Probability from = base.cdf(lower);
  const Probability to = base.cdf(upper);
  if (const bool high = from.upper < least_chance; high || to.lower < least_chance) {
    const double near = high ? log_beyond(base, lower, 1) : log_beyond(base, upper, -1);
    const double far = high ? log_beyond(base, upper, 1) : log_beyond(base, lower, -1);
    return far < near ? near + std::log(-std::expm1(far - near)) : -infinity;
  }
  const double chance = to - from;
  const double width = (cell.upper - cell.lower) / scale;
  return chance < least_relative_difference * to.tail()
             ? base.log_density(lower + width / 2) + std::log(width)
             : std::log(chance);
}

}  // namespace wasserfit::detail
