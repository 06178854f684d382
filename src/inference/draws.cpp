#include "inference/draws.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/zero_mass.hpp"
#include "numerics/random.hpp"

namespace wasserfit::detail {
namespace {

using Kind = Quantity::Kind;

/// Sums of weights that are meant to be equal may differ by this much.
constexpr double weight_rounding = 1e-7;

/// Draws whose outcomes are those of others, changed.
class Transformed final : public Draws {
 public:
  using Change = std::function<std::vector<Outcome>(const Draws&, Quantity, std::size_t)>;

  Transformed(DrawsPointer draws, Change change, bool slow = false)
      : draws_(std::move(draws)), change_(std::move(change)), slow_(slow) {}

  std::size_t size() const override { return draws_->size(); }
  std::vector<Outcome> outcomes(const Quantity& quantity, std::size_t count) const override {
    return change_(*draws_, quantity, count);
  }
  bool slow() const override { return slow_ || draws_->slow(); }

 private:
  DrawsPointer draws_;
  Change change_;
  bool slow_;
};

double total_weight(std::span<const Outcome> outcomes) {
  return std::transform_reduce(outcomes.begin(), outcomes.end(), 0.0, std::plus(),
                               [](const Outcome& each) { return each.weight; });
}

/// Reorders the outcomes, and returns the first ones by `before` that reach `weight`. The last of
/// those is the furthest.
std::span<const Outcome> leading(std::span<Outcome> outcomes, double weight, auto before) {
  auto first = outcomes.begin();
  auto end = outcomes.end();
  // Weights average 1, so the first guess is right if they are equal.
  auto guess = first + std::clamp<std::ptrdiff_t>(
                           static_cast<std::ptrdiff_t>(std::ceil(weight)) - 1, 0, end - first - 1);
  for (; first != end; guess = first + (end - first) / 2) {
    std::ranges::nth_element(first, guess, end, before, &Outcome::value);
    const double below = total_weight({first, guess});
    if (below >= weight) {
      end = guess;
    } else if (below + guess->weight >= weight) {
      return {outcomes.begin(), guess + 1};
    } else {
      weight -= below + guess->weight;
      first = guess + 1;
    }
  }
  return {outcomes.begin(), std::max(first, outcomes.begin() + 1)};
}

/// An outcome that is undefined, as a Cauchy mean is, counts on either side.
void spread_undefined(std::span<Outcome> outcomes) {
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (std::isnan(outcomes[i].value)) {
      outcomes[i].value = i % 2 == 0 ? -infinity : infinity;
    }
  }
}

}  // namespace

DrawsPointer exponentiated(DrawsPointer draws) {
  return std::make_shared<Transformed>(
      std::move(draws), [](const Draws& logs, Quantity quantity, std::size_t count) {
        quantity.value = quantity.value > 0 ? std::log(quantity.value) : -infinity;
        std::vector<Outcome> outcomes = logs.outcomes(quantity, count);
        for (Outcome& each : outcomes) {
          each.value = quantity.kind == Kind::quantile ? std::exp(each.value) : each.value;
        }
        return outcomes;
      });
}

DrawsPointer with_prior(DrawsPointer draws, const Quantity& shape, ShapePrior prior) {
  const Column squares = column_of(draws->all(shape), [&](const Outcome& each) {
    return square((each.value - prior.mean) / prior.sd);
  });
  const Column densities = ((squares.minCoeff() - squares.array()) / 2).exp();
  return std::make_shared<Transformed>(
      std::move(draws), [densities](const Draws& plain, Quantity quantity, std::size_t count) {
        std::vector<Outcome> outcomes = plain.outcomes(quantity, count);
        const double mean = std::max(densities.head(index_of(count)).mean(), 1e-300);
        for (std::size_t i = 0; i < count; ++i) {
          outcomes[i].weight = densities[index_of(i)] / mean;
        }
        return outcomes;
      });
}

DrawsPointer with_zero_mass(DrawsPointer draws, double zeros, double others, std::uint64_t seed) {
  Vector masses(draws->size());
  RandomStream random(Purpose::zero_share, seed, 0);
  for (double& mass : masses) {
    const double part = random.gamma(zeros + 0.5);
    mass = part / (part + random.gamma(others + 0.5));
  }
  const auto change = [masses](const Draws& rest, Quantity quantity, std::size_t count) {
    std::vector<Probability> beyond(quantity.kind == Kind::quantile ? count : 0);
    for (std::size_t i = 0; i < beyond.size(); ++i) {
      beyond[i] = beyond_mass(quantity.p, masses[i]);
    }
    quantity.each = beyond;
    std::vector<Outcome> outcomes = rest.outcomes(quantity, count);
    for (std::size_t i = 0; i < count; ++i) {
      double& value = outcomes[i].value;
      if (quantity.kind == Kind::quantile) {
        value = beyond[i] == impossible ? 0 : std::max(value, 0.0);
      } else if (quantity.kind == Kind::probability) {
        value = quantity.value < 0 ? -infinity
                                   : with_mass(Probability::from_logit(value), masses[i]).logit();
      }
    }
    return outcomes;
  };
  return std::make_shared<Transformed>(std::move(draws), change, true);
}

double effective_size(std::span<const Outcome> outcomes) {
  const Column weights = column_of(outcomes, [](const Outcome& each) { return each.weight; });
  return square(weights.sum()) / weights.squaredNorm();
}

double median_of(std::span<Outcome> outcomes) {
  spread_undefined(outcomes);
  const double half = total_weight(outcomes) / 2;
  const auto lower = leading(outcomes, half - weight_rounding, std::less());
  const auto rest = outcomes.subspan(lower.size());
  const bool between = !rest.empty() && total_weight(lower) < half + weight_rounding;
  return between ? lower.back().value / 2 + std::ranges::min(rest, {}, &Outcome::value).value / 2
                 : lower.back().value;
}

double tail_risk(const InferenceOptions& options) {
  return (1 - options.level) / (options.side == Side::both ? 2 : 1);
}

double draws_in_tail(double draws, const InferenceOptions& options) {
  return std::floor((draws + 1) * tail_risk(options) + 1e-9);
}

void set_percentiles(std::vector<Outcome> outcomes, const InferenceOptions& options,
                     Estimate& estimate) {
  const auto count = static_cast<double>(outcomes.size());
  const double median = median_of(outcomes);
  const double cut_short = column_of(outcomes, [](const Outcome& each) {
                             return each.cut_short ? each.weight : 0;
                           }).sum();
  if (2 * cut_short < count && !std::isnan(median)) {
    estimate.corrected = median;
  }
  if (draws_in_tail(effective_size(outcomes), options) == 0) {
    return;
  }
  const auto bound = [&](auto before, double open) {
    const auto beyond = leading(outcomes, draws_in_tail(count, options) - weight_rounding, before);
    return std::ranges::all_of(beyond, &Outcome::cut_short) ? open : beyond.back().value;
  };
  estimate.lower = options.side == Side::upper ? -infinity : bound(std::less(), -infinity);
  estimate.upper = options.side == Side::lower ? infinity : bound(std::greater(), infinity);
}

}  // namespace wasserfit::detail
