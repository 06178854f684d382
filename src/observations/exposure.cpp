#include "observations/exposure.hpp"

#include <algorithm>
#include <ranges>

namespace wasserfit::detail {
namespace {

/// Those who leave a gap are joined in so many runs of each kind.
constexpr std::size_t most_runs = 32;

/// Walks up a list, and hands over what it passes.
class Leavers {
 public:
  explicit Leavers(const Counted& list) : list_(list) {}

  double passed() const { return passed_; }

  /// Passes all values under x.
  void pass_under(double x, Counted& to) {
    const auto end = std::ranges::lower_bound(list_.values, x);
    pass(std::reduce(list_.counts.begin() + static_cast<std::ptrdiff_t>(next_),
                     list_.counts.begin() + (end - list_.values.begin())),
         &to);
  }

  /// Passes so many more.
  void pass(double count, Counted* to) {
    const double run = std::ceil(count / most_runs);
    while (count > 0) {
      const double size = std::min(run, count);
      const double first = list_.values[next_];
      double rise = 0;
      for (double wanted = size; wanted > 0;) {
        const double taken = std::min(wanted, list_.counts[next_] - used_);
        rise += taken / size * (list_.values[next_] - first);
        wanted -= taken;
        used_ += taken;
        if (used_ == list_.counts[next_]) {
          ++next_;
          used_ = 0;
        }
      }
      if (to != nullptr) {
        to->add(first + rise, size);
      }
      passed_ += size;
      count -= size;
    }
  }

 private:
  const Counted& list_;
  std::size_t next_ = 0;
  /// Of the count at `next_`.
  double used_ = 0;
  double passed_ = 0;
};

/// `marks` has the marks' values, and as counts their ranks among the failures.
std::vector<Exposure::Gap> gaps_of(Counted marks, const Counted& failures, const Counted& running,
                                   double n) {
  const bool outlasted = running.values.back() >= failures.values.back();
  if (outlasted) {
    marks.add(running.values.back(), failures.total() + 0.5);
  }
  std::vector<Exposure::Gap> gaps;
  Leavers failed(failures);
  Leavers withdrawn(running);
  for (std::size_t j = 0; j < marks.size(); ++j) {
    const double rank = marks.counts[j];
    Exposure::Gap& gap =
        gaps.emplace_back(Exposure::Gap{{j > 0 ? marks.values[j - 1] : -infinity, marks.values[j]},
                                        rank - (j > 0 ? marks.counts[j - 1] : 0)});
    failed.pass(std::ceil(rank) - 1 - failed.passed(), &gap.leaving);
    withdrawn.pass_under(gap.span.upper, gap.leaving);
    gap.staying = n - failed.passed() - withdrawn.passed();
    failed.pass(std::floor(rank) - failed.passed(), nullptr);
  }
  // Half a failure among a at risk then has the mean hazard of Beta(a + 1/2, 1/2).
  if (outlasted) {
    gaps.back().staying += 0.25;
  }
  return gaps;
}

/// Weighted by the model's hazard; or, where that says nothing, as if all left halfway.
double mean_at_risk(const Exposure::Gap& gap, const Law* model, bool mirrored) {
  const auto hazard = [&](double x) {
    return x == -infinity ? 0
                          : -(mirrored ? model->cdf(-x).log_lower() : model->cdf(x).log_upper());
  };
  const bool weighed = model != nullptr && !gap.leaving.empty();
  const double from = weighed ? hazard(gap.span.lower) : 0;
  const double rise = weighed ? hazard(gap.span.upper) - from : 0;
  double at_risk = gap.staying;
  for (std::size_t i = 0; i < gap.leaving.size(); ++i) {
    const double x = gap.leaving.values[i];
    const double share = rise > 0 && rise < infinity ? (hazard(x) - from) / rise
                         : x > gap.span.lower        ? 0.5
                                                     : 0;
    at_risk += gap.leaving.counts[i] * std::clamp(share, 0.0, 1.0);
  }
  return at_risk;
}

// 1 - U is a product of independent factors exp(-gamma / at risk). Mirrored, the covariance
// p_i p_j V_j of i < j has the same form as before, with the clock 1 / V.
Marks marks_of(const std::shared_ptr<const Exposure>& exposure, const Law* model) {
  Marks marks{.n = exposure->n, .exposure = exposure};
  double hazard = 0;
  double variance = 0;  // Of (1 - U) over its mean.
  for (const Exposure::Gap& gap : exposure->gaps) {
    const double at_risk = mean_at_risk(gap, model, exposure->mirrored);
    hazard += gap.failures * std::log1p(1 / at_risk);
    const double added =
        (1 + variance) * std::expm1(gap.failures * std::log1p(1 / (at_risk * (at_risk + 2))));
    const double before = std::exchange(variance, variance + added);
    const Probability position{-std::expm1(-hazard), std::exp(-hazard)};
    marks.values.push_back(exposure->mirrored ? -gap.span.upper : gap.span.upper);
    marks.steps.push_back(gap.failures);
    marks.at_risk.push_back(at_risk);
    marks.scatter.push_back({exposure->mirrored ? position.mirrored() : position,
                             position.upper * std::sqrt(variance),
                             exposure->mirrored ? 1 / variance : added});
    if (exposure->mirrored && before > 0) {
      marks.scatter[marks.size() - 2].tick = added / (before * variance);
    }
  }
  marks.set_widths(true);
  if (exposure->mirrored) {
    std::ranges::reverse(marks.values);
    std::ranges::reverse(marks.scatter);
  }
  return marks;
}

}  // namespace

std::shared_ptr<const Marks> marks_at_risk(const Marks& exact, const Bounds& bounds) {
  const bool mirrored = bounds.above.empty();
  Counted marks{exact.values, exact.ranks};
  if (mirrored) {
    marks = marks.mirrored();
    std::ranges::transform(marks.counts, marks.counts.begin(),
                           [&](double rank) { return exact.n + 1 - rank; });
  }
  auto gaps = mirrored ? gaps_of(marks, bounds.exact.mirrored(), bounds.below.mirrored(), bounds.n)
                       : gaps_of(marks, bounds.exact, bounds.above, bounds.n);
  return std::make_shared<const Marks>(marks_of(
      std::make_shared<const Exposure>(Exposure{std::move(gaps), mirrored, bounds.n}), nullptr));
}

Marks Marks::under(const Law& model) const { return exposure ? marks_of(exposure, &model) : *this; }

void Marks::draw(RandomStream random, Vector& odds) const {
  if (!exposure) {
    random.sorted_odds(steps, odds);
    return;
  }
  odds.resize(size());
  double hazard = 0;
  for (std::size_t j = 0; j < size(); ++j) {
    hazard += (steps[j] == 1 ? -std::log(random.uniform()) : random.gamma(steps[j])) / at_risk[j];
    odds[exposure->mirrored ? size() - 1 - j : j] =
        exposure->mirrored ? 1 / std::expm1(hazard) : std::expm1(hazard);
  }
}

}  // namespace wasserfit::detail
