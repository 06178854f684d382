#include "observations/observations.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/kernels.hpp"
#include "numerics/parallel.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"
#include "observations/marks.hpp"
#include "observations/rule.hpp"

namespace wasserfit::detail {
namespace {

/// The first index below `end` for which `before` is false, or else `end`.
std::size_t partition_index(std::size_t end, auto before) {
  std::size_t first = 0;
  while (first < end) {
    const std::size_t middle = first + (end - first) / 2;
    if (before(middle)) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first;
}

/// 0.05 as a double is not 5/100. An edge this close to a probability is at it. A tail that may
/// have come from a subtraction, as 1 - 0.95 does, has the rounding error of a number near 1.
double rounding(Probability p) {
  const double tail = p.tail();
  return 4 * epsilon * tail + (tail > 0 && 1 - (1 - tail) == tail ? epsilon / 4 : 0);
}

}  // namespace

Observations::Observations(Parts parts)
    : parts_(std::move(parts)),
      total_weight_(static_cast<double>(size())),
      effective_n_(total_weight_) {
  if (weights().empty()) {
    return;
  }
  below_.resize(size() + 1);
  above_.resize(size() + 1);
  CompensatedSum from_bottom;
  CompensatedSum from_top;
  for (std::size_t i = 0; i < size(); ++i) {
    below_[i + 1] = (from_bottom += weights()[i]).value();
    above_[size() - 1 - i] = (from_top += weights()[size() - 1 - i]).value();
  }
  total_weight_ = from_bottom.value();
  double squares = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    below_[i + 1] /= total_weight_;
    above_[i] /= total_weight_;
    squares += square(weights()[i] / total_weight_);
  }
  effective_n_ = weighting() == Weighting::counts ? total_weight_ : 1 / squares;
}

std::uint64_t Observations::n() const {
  return weighting() == Weighting::counts ? static_cast<std::uint64_t>(total_weight_) : size();
}

std::string Observations::why_not_listed() const {
  return weighting() == Weighting::weights
             ? "`weights` do not say how many values were observed, as `counts` do"
             : "";
}

double Observations::variance_weight(double share) const {
  return weighting() == Weighting::weights ? square(share) : share / effective_n_;
}

Probability Observations::edge(std::size_t i) const {
  return below_.empty() ? cell_edge(i, size()) : Probability{below_[i], above_[i]};
}

std::size_t Observations::first_edge_above(Probability p) const {
  return partition_index(size() + 1, [&](std::size_t i) { return edge(i) - p <= rounding(p); });
}

std::size_t Observations::first_edge_from(Probability p) const {
  return partition_index(size() + 1, [&](std::size_t i) { return edge(i) - p < -rounding(p); });
}

Ranks Observations::ranks(Window window) const {
  if (window.whole()) {
    return {0, size() - 1};
  }
  const std::size_t first = std::min(first_edge_above(window.from), size()) - 1;
  return {first, std::max(first_edge_from(window.to), first + 1) - 1};
}

std::uint64_t Observations::observations(std::size_t first, std::size_t end) const {
  if (weighting() != Weighting::counts) {
    return end - first;
  }
  return static_cast<std::uint64_t>(std::round((edge(end) - edge(first)) * total_weight_));
}

Moments Observations::moments(Window window, const Execution& execution) const {
  return moments_.get(window, [&] { return compute_moments(window, execution); });
}

// One pass about the median, which is within one sd of the mean: at most one bit cancels.
Moments Observations::compute_moments(Window window, const Execution& execution) const {
  const Ranks kept = ranks(window);
  const auto x = values();
  const double centre = quantile(window.at(0.5));
  const double factor = normalising_factor(x[kept.last] - x[kept.first]);
  CompensatedSum first;
  CompensatedSum second;
  const auto add_value = [&](std::size_t i) {
    const double deviation = (x[i] - centre) * factor;
    first += share(i, window) * deviation;
    second += share(i, window) * square(deviation);
  };

  // The window may hold only a part of the values at its ends.
  const std::size_t inner = kept.last - kept.first < 2 ? 0 : kept.last - kept.first - 1;
  std::vector<kernels::Sums> blocks(block_count(inner));
  for_each_block(inner, execution, [&](std::size_t block, std::size_t from, std::size_t to) {
    const auto part = [&](std::span<const double> all) {
      return all.empty() ? all : all.subspan(kept.first + 1 + from, to - from);
    };
    blocks[block] = kernels::deviation_sums(part(x), part(weights()), centre, factor);
  });
  for (const kernels::Sums& sums : blocks) {
    first += sums.first / total_weight_;
    second += sums.second / total_weight_;
  }
  add_value(kept.first);
  for (std::size_t i = kept.first + 1 + inner; i <= kept.last; ++i) {
    add_value(i);
  }
  return moments_from(first.value(), second.value(), window, centre, factor);
}

Moments Observations::moments_from(double first, double second, Window window, double centre,
                                   double factor) {
  const double offset = first / window.length();
  const double variance = std::max(second / window.length() - square(offset), 0.0);
  return {centre, offset / factor, std::sqrt(variance) / factor};
}

std::shared_ptr<const Rule> Observations::rule(Window window, const Execution& execution) const {
  return rule_.get(window, [&] {
    return std::make_shared<const Rule>(*this, window, std::span<const Probability>(), execution);
  });
}

std::shared_ptr<const Marks> Observations::marks(Window window) const {
  return marks_.get(window, [&] { return make_marks(window); });
}

std::shared_ptr<const Marks> Observations::make_marks(Window window) const {
  return weighting() == Weighting::weights
             ? nullptr
             : std::make_shared<const Marks>(Marks::of(*this, window));
}

Cells Observations::cells(Detail detail) const {
  Cells all;
  for_each_term(values(), weights(), detail,
                [&](double x, double count) { all.push_back({x, x, count}); });
  return all;
}

void Observations::require_complete(std::string_view job) const {
  if (!complete()) {
    fail(job,
         " needs exact values, and these are censored or truncated; fit them, and use that "
         "distribution");
  }
}

Observations::Parts Observations::parts_from(std::size_t first) const {
  const auto kept = weights().subspan(weights().empty() ? 0 : first);
  Parts parts{Buffer(size() - first), {kept.begin(), kept.end()}, weighting(), missing()};
  std::ranges::copy(values().subspan(first), parts.values.span().begin());
  return parts;
}

std::shared_ptr<const Observations> Observations::from(std::size_t first) const {
  return std::make_shared<const Observations>(parts_from(first));
}

const Observations& Observations::positives() const {
  if (holds_logs()) {
    return *this;
  }
  if (values().front() < 0 || values().back() == 0) {
    fail("`zeros` needs values that are zero or positive, but ",
         values().front() < 0 ? "some are negative" : "all are zero");
  }
  const auto zeros =
      static_cast<std::size_t>(std::ranges::upper_bound(values(), 0.0) - values().begin());
  return zeros == 0 ? *this : *positives_.get([&] { return from(zeros); });
}

const Observations& Observations::logs(const Execution& execution) const {
  return *logs_.get([&] {
    const auto x = values();
    if (x.front() <= 0) {
      const auto count_to = [&](auto end) {
        return observations(0, static_cast<std::size_t>(end - x.begin()));
      };
      const std::uint64_t negative = count_to(std::ranges::lower_bound(x, 0.0));
      const std::uint64_t zeros = count_to(std::ranges::upper_bound(x, 0.0)) - negative;
      fail("`log` needs positive values, but the data hold ", zeros,
           zeros == 1 ? " zero" : " zeros", " and ", negative, " negative ",
           negative == 1 ? "value" : "values",
           negative > 0 ? "; fit without `log`"
                        : "; add `zeros`, which gives them a mass of their own. Leaving them out "
                          "would bias every quantile");
    }
    Parts parts{Buffer(size()), parts_.weights, weighting(), missing(), true};
    const auto logarithms = parts.values.span();
    for_each_block(size(), execution, [&](std::size_t, std::size_t from, std::size_t to) {
      for (std::size_t i = from; i < to; ++i) {
        logarithms[i] = std::log(x[i]);
      }
    });
    return std::make_shared<const Observations>(std::move(parts));
  });
}

double Observations::quantile(Probability p) const {
  return values()[std::clamp<std::size_t>(first_edge_from(p), 1, size()) - 1];
}

Probability Observations::cdf(double x) const {
  return edge(static_cast<std::size_t>(std::ranges::upper_bound(values(), x) - values().begin()));
}

double Observations::log_density(double /*x*/) const { fail("a sample has no density"); }

double Observations::standardised_sum(int power) const {
  const Moments whole = moments({});
  CompensatedSum sum;
  for (std::size_t i = 0; i < size(); ++i) {
    sum += share(i) * std::pow(-whole.mean_less(values()[i]) / whole.sd, power);
  }
  return sum.value();
}

double Observations::integral(Probability p) const {
  return whole_.get([this] { return restricted({}); }).integral(p);
}

std::vector<Probability> Observations::breakpoints() const {
  std::vector<Probability> steps;
  for (std::size_t i = 1; i < size(); ++i) {
    if (values()[i] > values()[i - 1]) {
      steps.push_back(edge(i));
    }
  }
  return steps;
}

// L is linear between the edges. It is summed towards the mean from either end of the window, so
// that all the terms of a sum have one sign.
Restriction Observations::restricted(Window window) const {
  const Moments inside = moments(window);
  const Ranks kept = ranks(window);
  const auto deviation = [=, this](std::size_t i) { return -inside.mean_less(values()[i]); };
  const auto clamped = [=, this](std::size_t i) { return window.clamp(edge(i)); };
  // L at the edge of each value that lies away from the mean.
  auto outer = std::make_shared<std::vector<double>>(kept.last - kept.first + 1);
  CompensatedSum sum;
  std::size_t turn = kept.first;
  for (; turn <= kept.last && deviation(turn) < 0; ++turn) {
    (*outer)[turn - kept.first] = sum.value();
    sum += deviation(turn) * (clamped(turn + 1) - clamped(turn));
  }
  sum = {};
  for (std::size_t i = kept.last + 1; i-- > turn;) {
    (*outer)[i - kept.first] = sum.value();
    sum += -deviation(i) * (clamped(i + 1) - clamped(i));
  }
  return {inside.mean(), inside.sd, [=, this](Probability p) {
            const std::size_t i = std::clamp(first_edge_from(p), kept.first + 1, kept.last + 1) - 1;
            const double rest = deviation(i) * (p - clamped(i < turn ? i : i + 1));
            return ((*outer)[i - kept.first] + rest) / window.length();
          }};
}

}  // namespace wasserfit::detail
