#include "distribution/stretched_density.hpp"

#include <algorithm>
#include <exception>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr double scan_step = 1.0 / 32;
constexpr int scan_steps = 60 * 32;
/// Tails are followed to this share of the mass: well beyond where the quantiles' table ends.
constexpr double negligible_mass = 1e-120;

/// The one failure that is an error however far from the mass it lies.
struct Negative : Error {
  using Error::Error;
};

}  // namespace

// The mass may lie anywhere and at any scale, so the map is centred on it in a few rounds.
StretchedDensity::StretchedDensity(const Distribution::Function& density, double lower,
                                   double upper)
    : density_(density), stretch_{lower, upper} {
  for (int round = 1;; ++round) {
    const auto [peak, extent] = scan();
    const bool centred = std::abs(peak) < 2 && extent > 4 * scan_step;
    if (centred || stretch_.bounded() || !(extent > 0) || round == 4) {
      break;
    }
    const bool whole_line = std::isinf(lower) && std::isinf(upper);
    stretch_ = {lower, upper, stretch_.x(peak),
                stretch_.slope(peak) * (whole_line ? std::min(1.0, extent) : 1)};
  }
}

Tabulation StretchedDensity::tabulate() const {
  // Panels end at the peaks, and are fine to begin with, so that none is stepped over.
  std::vector<Probability> cuts;
  for (int i = -48; i <= 48; ++i) {
    cuts.push_back(Probability::from_logit(i / 8.0));
  }
  double reach = 4;
  for (const double x : peaks_) {
    cuts.push_back(Probability::from_logit(stretch_.z(x)));
    reach = std::max(reach, std::abs(stretch_.z(x)) + 1);
  }
  return {[&](Probability p) { return extended(p.logit()) / (p.lower * p.upper); },
          {.breakpoints = cuts,
           .power = 1,
           .least_reach = reach,
           .follow_to = negligible_mass,
           .rough = true,
           .density = true}};
}

double StretchedDensity::at(double z) const {
  const double x = stretch_.x(z);
  if (x <= stretch_.lower || x >= stretch_.upper || x < alive_.lower || x > alive_.upper) {
    return 0;
  }
  const double value = density_(x);
  if (!(value >= 0 && value < infinity)) {
    const bool negative = value < 0;
    const auto message = join("the density is ", negative ? "negative" : "not finite", " at ", x,
                              "; give lower and upper bounds inside which it is a density");
    if (negative) {
      throw Negative(message);
    }
    fail(message);
  }
  return value * stretch_.slope(z);
}

/// Close to a bound other than 0, x is too coarse to follow a pole; its power law is continued.
double StretchedDensity::extended(double z) const {
  const double bound = z < 0 ? stretch_.lower : stretch_.upper;
  const double width = stretch_.bounded() ? stretch_.upper - stretch_.lower : stretch_.width;
  const double last = std::max(std::log(width / (epsilon * std::abs(bound))) / 2, 4.0);
  if (std::isinf(bound) || std::abs(z) <= last) {
    return at(z);
  }
  const double outer = at(std::copysign(last, z));
  const double inner = at(std::copysign(last - 1, z));
  return outer > 0 && inner > 0 ? outer * std::pow(outer / inner, std::abs(z) - last) : at(z);
}

/// Far from the mass a formula may overflow or throw, so here a failure counts as no value. One
/// that lies inside `alive_` is met again by the table, and reported then.
StretchedDensity::Peak StretchedDensity::scan() {
  alive_ = {-infinity, infinity};
  const auto z = [](std::size_t i) { return (static_cast<double>(i) - scan_steps) * scan_step; };
  std::vector<double> values(2 * scan_steps + 1);
  for (std::size_t i = 0; i < values.size(); ++i) {
    try {
      values[i] = at(z(i));
    } catch (const Negative&) {
      throw;
    } catch (const std::exception&) {
      values[i] = -1;
    }
  }
  const auto top = std::ranges::max_element(values);
  if (!(*top > 0)) {
    return {0, 0};
  }
  const auto live = [&](std::size_t i) { return values[i] > negligible_mass * *top; };
  double mass = 0;
  for (std::size_t i = 1; i + 1 < values.size(); ++i) {
    mass += std::max(values[i], 0.0) * scan_step;
    if (live(i) && values[i] > values[i - 1] && values[i] >= values[i + 1]) {
      peaks_.push_back(stretch_.x(z(i)));
    }
  }
  // A side ends one step past its last live point, or at that point if it has all but died out
  // and the next one fails.
  const auto end = [&](bool upper) {
    const auto index = [&](std::size_t steps) { return upper ? values.size() - 1 - steps : steps; };
    std::size_t dead = 0;
    while (!live(index(dead))) {
      ++dead;
    }
    if (dead == 0) {
      return upper ? infinity : -infinity;
    }
    const bool fails = values[index(dead - 1)] < 0 && values[index(dead)] < 1e-20 * *top;
    return stretch_.x(z(index(fails ? dead : dead - 1)));
  };
  // What an earlier scan saw, this one may have stepped over.
  seen_ = {std::min(seen_.lower, end(false)), std::max(seen_.upper, end(true))};
  alive_ = {end(false), end(true)};
  for (const double x : peaks_) {
    alive_.lower = x < alive_.lower ? seen_.lower : alive_.lower;
    alive_.upper = x > alive_.upper ? seen_.upper : alive_.upper;
  }
  return {z(static_cast<std::size_t>(top - values.begin())), mass / *top};
}

}  // namespace wasserfit::detail
