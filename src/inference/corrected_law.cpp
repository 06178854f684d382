#include "inference/corrected_law.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "distribution/numeric_law.hpp"
#include "numerics/parallel.hpp"
#include "numerics/special.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// Knots lie at logits 2 sinh(k / 10), which reach a probability of 2e-9.
constexpr int knots_a_side = 30;
constexpr std::size_t most_slow_draws = 999;

Knots median_knots(const Draws& draws, const Knots& known, const Execution& execution) {
  std::map<double, double> points;
  const auto add_if_in_order = [&](double logit, double value, double least_gap) {
    const auto above = points.lower_bound(logit);
    if (std::isfinite(logit) && std::isfinite(value) &&
        (above == points.end() || (above->second >= value && above->first - logit > least_gap)) &&
        (above == points.begin() ||
         (std::prev(above)->second <= value && logit - std::prev(above)->first > least_gap))) {
      points.emplace(logit, value);
    }
  };
  for (std::size_t i = 0; i < known.logits.size(); ++i) {
    add_if_in_order(known.logits[i], known.values[i], 1e-9);
  }
  const std::size_t count = draws.slow() ? std::min(draws.size(), most_slow_draws) : draws.size();
  const auto logit_of = [](std::size_t k) {
    return 2 * std::sinh((static_cast<double>(k) - knots_a_side) / 10);
  };
  Vector medians(2 * knots_a_side + 1);
  parallel_for(medians.size(), execution, [&](std::size_t k, const Execution&) {
    std::vector<Outcome> outcomes =
        draws.outcomes({.p = Probability::from_logit(logit_of(k))}, count);
    medians[k] = median_of(outcomes);
  });
  for (std::size_t k = 0; k < medians.size(); ++k) {
    add_if_in_order(logit_of(k), medians[k], 0.05);
  }
  Knots knots;
  for (const auto& [logit, value] : points) {
    knots.logits.push_back(logit);
    knots.values.push_back(value);
  }
  return knots;
}

/// A cubic through the knots that never falls (Fritsch and Butland), of the logarithms if all the
/// values are positive. Beyond the ends its slope goes on growing or shrinking as it does there.
class MonotoneCurve {
 public:
  explicit MonotoneCurve(Knots knots) : knots_(std::move(knots)), y_(knots_.values) {
    const Vector& z = knots_.logits;
    const auto finite = [](double x) { return std::isfinite(x); };
    if (z.size() < 3 || z.size() != y_.size() || !std::ranges::all_of(z, finite) ||
        !std::ranges::all_of(y_, finite) ||
        std::ranges::adjacent_find(z, std::greater_equal()) != z.end() ||
        !std::ranges::is_sorted(y_)) {
      fail(
          "must have three or more finite `logits` that rise, and as many `values` that never "
          "fall");
    }
    logarithmic_ = y_[0] > 0 && y_.back() > 2 * y_[0];
    std::ranges::transform(y_, y_.begin(),
                           [&](double y) { return logarithmic_ ? std::log(y) : y; });
    const std::size_t last = z.size() - 1;
    const auto chord = [&](std::size_t i) { return (y_[i + 1] - y_[i]) / (z[i + 1] - z[i]); };
    slopes_.push_back(chord(0));
    for (std::size_t i = 1; i < last; ++i) {
      const double share = (1 + (z[i + 1] - z[i]) / (z[i + 1] - z[i - 1])) / 3;
      slopes_.push_back(1 / (share / chord(i - 1) + (1 - share) / chord(i)));
    }
    slopes_.push_back(chord(last - 1));
    const auto growth = [&](double outer, double inner, double span) {
      const double rate = 2 * std::log(outer / inner) / span;
      // A slow change is that of an exponential tail, or in logarithms of a power law.
      return std::isfinite(rate) && (rate < -0.05 || (rate > 0.01 && !logarithmic_)) ? rate : 0;
    };
    growth_ = {growth(chord(0), chord(1), z[2] - z[0]),
               growth(chord(last - 1), chord(last - 2), z[last] - z[last - 2])};
  }

  const Knots& knots() const { return knots_; }

  double operator()(double logit) const {
    const double y = transformed_at(logit);
    return logarithmic_ ? std::exp(y) : y;
  }

 private:
  double transformed_at(double logit) const {
    const Vector& z = knots_.logits;
    const auto beyond = [](double slope, double distance, double growth) {
      return slope > 0 ? slope * box_cox(distance, growth) : 0;
    };
    if (logit <= z.front()) {
      return y_.front() - beyond(slopes_.front(), z.front() - logit, growth_.lower);
    }
    if (logit >= z.back()) {
      return y_.back() + beyond(slopes_.back(), logit - z.back(), growth_.upper);
    }
    const auto i = static_cast<std::size_t>(std::ranges::upper_bound(z, logit) - z.begin()) - 1;
    const double width = z[i + 1] - z[i];
    const double s = (logit - z[i]) / width;
    return y_[i] + s * s * (3 - 2 * s) * (y_[i + 1] - y_[i]) +
           width * s * (1 - s) * ((1 - s) * slopes_[i] - s * slopes_[i + 1]);
  }

  Knots knots_;
  bool logarithmic_ = false;
  Vector y_;
  Vector slopes_;
  Interval growth_;
};

class CorrectedLaw final : public NumericLaw {
 public:
  /// Without a recipe, the known knots are all.
  CorrectedLaw(DrawsRecipe recipe, Knots known)
      : recipe_(std::move(recipe)), known_(std::move(known)) {}

  const MonotoneCurve& curve(const DrawsPointer& at_hand = {},
                             const Execution& execution = {.threads = 1}) const {
    return curve_.get([&] {
      return MonotoneCurve(
          recipe_ ? median_knots(*(at_hand ? at_hand : recipe_()), known_, execution) : known_);
    });
  }

  double quantile(Probability p) const override { return curve()(p.logit()); }
  std::vector<Probability> breakpoints() const override {
    std::vector<Probability> points(curve().knots().logits.size());
    std::ranges::transform(curve().knots().logits, points.begin(), Probability::from_logit);
    return points;
  }

 private:
  DrawsRecipe recipe_;
  Knots known_;
  Lazy<MonotoneCurve> curve_;
};

const CorrectedLaw& law_of(const Distribution& corrected) {
  const auto* law = dynamic_cast<const CorrectedLaw*>(corrected.law().get());
  if (law == nullptr) {
    fail("an inference's `distribution` must be the one that `infer` gave");
  }
  return *law;
}

}  // namespace

Distribution corrected_distribution(DrawsRecipe draws, Knots known) {
  return Distribution(std::make_shared<CorrectedLaw>(std::move(draws), std::move(known)));
}

void work_out(const Distribution& corrected, const DrawsPointer& draws,
              const Execution& execution) {
  law_of(corrected).curve(draws, execution);
}

const Knots& knots_of(const Distribution& corrected) { return law_of(corrected).curve().knots(); }

Distribution distribution_through(Knots knots) {
  const Distribution made = corrected_distribution({}, std::move(knots));
  knots_of(made);
  return made;
}

}  // namespace wasserfit::detail
