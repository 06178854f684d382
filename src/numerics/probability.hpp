#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace wasserfit::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double epsilon = std::numeric_limits<double>::epsilon();

constexpr double square(double x) { return x * x; }

/// A probability u held with 1 - u, so that both tails keep their digits. Trust the smaller.
struct Probability {
  double lower = 0;
  double upper = 1;

  static constexpr Probability from_lower(double u) { return {u, 1 - u}; }
  static constexpr Probability from_upper(double v) { return {1 - v, v}; }
  static constexpr Probability from_odds(double odds) {
    return {odds / (1 + odds), 1 / (1 + odds)};
  }
  static Probability from_logit(double z) {
    const Probability p = from_odds(std::exp(-std::abs(z)));
    return z < 0 ? p : p.mirrored();
  }

  constexpr Probability mirrored() const { return {upper, lower}; }
  constexpr bool in_lower_half() const { return lower <= upper; }
  constexpr double tail() const { return std::min(lower, upper); }
  double logit() const { return std::log(lower / upper); }
  double log_lower() const { return in_lower_half() ? std::log(lower) : std::log1p(-upper); }
  double log_upper() const { return mirrored().log_lower(); }

  friend constexpr double operator-(Probability a, Probability b) {
    return a.in_lower_half() || b.in_lower_half() ? a.lower - b.lower : b.upper - a.upper;
  }
  friend constexpr bool operator<(Probability a, Probability b) { return a - b < 0; }
  friend constexpr bool operator==(Probability a, Probability b) { return a - b == 0; }
};

inline constexpr Probability impossible{0, 1};
inline constexpr Probability one_half{0.5, 0.5};
inline constexpr Probability certain{1, 0};

/// The probability below cell i of n equal ones.
constexpr Probability cell_edge(std::size_t i, std::size_t n) {
  const auto all = static_cast<double>(n);
  return {static_cast<double>(i) / all, (all - static_cast<double>(i)) / all};
}

/// The range of probabilities that a trimmed fit keeps.
struct Window {
  Probability from = impossible;
  Probability to = certain;

  static constexpr Window trimmed(double low, double high) {
    return {Probability::from_lower(low), Probability::from_upper(high)};
  }

  constexpr double length() const { return to - from; }
  constexpr bool whole() const { return from.lower == 0 && to.upper == 0; }
  constexpr bool holds(Probability p) const { return from < p && p < to; }
  constexpr Probability clamp(Probability p) const { return std::min(std::max(p, from), to); }
  /// The point that has `share` of the window below it.
  constexpr Probability at(double share) const { return at(Probability::from_lower(share)); }
  constexpr Probability at(Probability share) const {
    return {from.lower + share.lower * length(), to.upper + share.upper * length()};
  }
  /// The inverse.
  constexpr Probability share_of(Probability p) const {
    return {(clamp(p) - from) / length(), (to - clamp(p)) / length()};
  }
  constexpr Window mirrored() const { return {to.mirrored(), from.mirrored()}; }

  friend constexpr bool operator==(const Window&, const Window&) = default;
};

}  // namespace wasserfit::detail
