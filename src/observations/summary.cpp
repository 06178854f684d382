#include "wasserfit/summary.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "numerics/kernels.hpp"
#include "numerics/parallel.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"
#include "observations/bucket_means.hpp"
#include "observations/sample_checks.hpp"
#include "observations/summary_state.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// Up to this many values are checked and then added in place; more go to copies of the table.
constexpr std::size_t most_in_place = std::size_t{1} << 20;
/// A table takes a few milliseconds to fill and to merge, which a part must repay.
constexpr std::size_t least_in_a_part = std::size_t{1} << 23;
constexpr std::size_t most_tables = 16;
/// Few enough that they are still in the cache when they are added, and leave the table there.
constexpr std::size_t checked_at_once = 8192;

/// The arguments of one update.
class Update {
 public:
  Update(std::span<const double> values, const SampleOptions& options, bool log)
      : values_(values), policy_(options.nan_policy), log_(log) {
    std::tie(weights_, weighting_) = given_weights(options, values.size());
  }

  /// Throws if an item in [first, end) is not allowed.
  Tally check(std::size_t first, std::size_t end) const {
    const std::size_t size = end - first;
    const auto census =
        kernels::census(values_.subspan(first, size), std::numeric_limits<double>::denorm_min());
    const std::size_t allowed = census.finite + (policy_ == NanPolicy::omit ? census.nan : 0);
    if (allowed < size || (log_ && census.below_pivot > 0)) {
      check_values(first, end);
    }
    Tally tally = weights_.empty()
                      ? Tally{.rows = census.finite, .total = static_cast<double>(census.finite)}
                      : check_weights(first, end);
    tally.missing = census.nan;
    return tally;
  }

  void add(std::size_t first, std::size_t end, BucketTable& table) const {
    const auto weights = [&](std::size_t from, std::size_t size) {
      return weights_.empty() ? weights_ : weights_.subspan(from, size);
    };
    if (!log_) {
      table.add(values_.subspan(first, end - first), weights(first, end - first));
      return;
    }
    std::vector<double> logs(std::min<std::size_t>(end - first, checked_at_once));
    for (; first < end; first += logs.size()) {
      const auto part = values_.subspan(first, std::min(logs.size(), end - first));
      std::ranges::transform(part, logs.begin(),
                             [](double x) { return x > 0 ? std::log(x) : not_a_number; });
      table.add(std::span(logs).first(part.size()), weights(first, part.size()));
    }
  }

 private:
  void check_values(std::size_t first, std::size_t end) const {
    for (std::size_t i = first; i < end; ++i) {
      check_value(values_[i], i, policy_);
      if (log_ && values_[i] <= 0 && (weights_.empty() || weights_[i] > 0)) {
        fail("`log` needs positive values, but the data hold the value ", values_[i],
             "; drop `log`, since leaving such values out would bias every quantile");
      }
    }
  }

  Tally check_weights(std::size_t first, std::size_t end) const {
    Tally tally;
    double largest = 0;
    for (std::size_t i = first; i < end; ++i) {
      if (!std::isnan(values_[i])) {
        check_weight(weights_[i], i, weighting_);
        tally.rows += weights_[i] > 0 ? 1U : 0U;
        tally.total += weights_[i];
        largest = std::max(largest, weights_[i]);
      }
    }
    tally.weighted = weighting_ == Weighting::weights && tally.rows > 0;
    if (tally.weighted) {
      const double factor = normalising_factor(largest);
      for (std::size_t i = first; i < end; ++i) {
        tally.norm += std::isnan(values_[i]) ? 0 : square(weights_[i] * factor);
      }
      tally.norm = std::sqrt(tally.norm) / factor;
    }
    return tally;
  }

  std::span<const double> values_;
  std::span<const double> weights_;
  Weighting weighting_ = Weighting::none;
  NanPolicy policy_;
  bool log_;
};

void absorb(SummaryState& state, const SummaryState& other) {
  state.tally = state.tally + other.tally;
  state.table.add(other.table.sorted(), other.table.shift());
}

/// The parts depend on the size alone, so that threads change nothing.
SummaryState updated_in_parts(const SummaryState& state, const Update& update, std::size_t size,
                              const Execution& execution) {
  const std::size_t count = std::bit_floor(std::clamp(size / least_in_a_part, {1}, most_tables));
  std::vector<SummaryState> parts(count);
  const auto fill = [&](SummaryState& part, std::size_t from, std::size_t to,
                        const Execution& how) {
    for (std::size_t first = from; first < to; first += checked_at_once) {
      checkpoint(how, static_cast<double>(first) / static_cast<double>(size));
      const std::size_t end = std::min(first + checked_at_once, to);
      part.tally = part.tally + update.check(first, end);
      update.add(first, end, part.table);
    }
  };
  // The first values find a shift from which all the parts can start.
  parts[0] = state;
  fill(parts[0], 0, most_in_place, execution);
  const unsigned shift = parts[0].table.shift();
  const auto fill_part = [&](std::size_t i, const Execution& inner) {
    parts[i].table.add(std::span<const Bucket>(), shift);
    fill(parts[i], i == 0 ? most_in_place : size / count * i,
         i + 1 == count ? size : size / count * (i + 1), inner);
  };
  if (count == 1) {
    fill_part(0, execution);
  } else {
    parallel_for(count, execution, fill_part);
  }
  for (const SummaryState& part : std::span(parts).subspan(1)) {
    absorb(parts[0], part);
  }
  return std::move(parts[0]);
}

/// Appends the bucket's sd, residual and width, and returns the double nearest to its mean.
double describe(const Bucket& bucket, unsigned shift, Buckets& buckets) {
  const std::uint64_t last = (std::uint64_t{1} << shift) - 1;
  const auto position = static_cast<double>(bucket.anchor & last);
  const double mean =
      std::clamp(bucket.first / bucket.weight, -position, static_cast<double>(last) - position);
  const double variance = std::max(bucket.second / bucket.weight - square(mean), 0.0);
  // The signed distance from one double to the next that is further from zero.
  const std::uint64_t even = bucket.anchor & ~std::uint64_t{1};
  const double step = std::bit_cast<double>(even + 1) - std::bit_cast<double>(even);
  const double whole = std::round(mean);
  buckets.sd.push_back(std::sqrt(variance) * std::abs(step));
  buckets.residual.push_back((mean - whole) * step);
  const bool tied = bucket.first == 0 && bucket.second == 0;
  buckets.width.push_back(tied ? 0 : static_cast<double>(last) * std::abs(step));
  return bucket.anchor_value() + whole * step;
}

}  // namespace

Tally Tally::operator+(const Tally& other) const {
  if (rows > 0 && other.rows > 0 && weighted != other.weighted) {
    fail("a summary cannot mix values that have `weights` with values that have none");
  }
  const Tally sum{rows + other.rows, missing + other.missing, weighted || other.weighted,
                  total + other.total, std::hypot(norm, other.norm)};
  if (sum.weighted && sum.total > max_total_weight) {
    fail("the `weights` add up to ", sum.total, "; rescale them to be nearer to 1");
  }
  if (!sum.weighted && sum.total > max_total_count) {
    fail("the counts add up to ", sum.total, ", and the limit is 1e15; give them as `weights`");
  }
  if (static_cast<double>(sum.rows) > max_total_count || sum.missing > max_missing) {
    fail("a summary holds at most 1e15 values, and counts at most 1e18 missing ones");
  }
  return sum;
}

}  // namespace detail

using detail::SummaryState;

Summary::Summary(const SummaryOptions& options) : state_(std::make_unique<SummaryState>()) {
  state_->holds_logs = options.log;
}

Summary::Summary(const Summary& other) : state_(std::make_unique<SummaryState>(*other.state_)) {}
Summary::Summary(Summary&& other) noexcept = default;
Summary& Summary::operator=(const Summary& other) { return *this = Summary(other); }
Summary& Summary::operator=(Summary&& other) noexcept = default;
Summary::~Summary() = default;

void Summary::update(std::span<const double> values, const SampleOptions& options,
                     const Execution& execution) {
  const detail::Update update(values, options, holds_logs());
  detail::checkpoint(execution, 0);
  if (values.size() > detail::most_in_place) {
    *state_ = updated_in_parts(*state_, update, values.size(), execution);
    return;
  }
  state_->tally = state_->tally + update.check(0, values.size());
  update.add(0, values.size(), state_->table);
}

void Summary::merge(const Summary& other) {
  if (holds_logs() != other.holds_logs()) {
    detail::fail("one summary holds logarithms and the other does not; make both with `log`, or ",
                 "both without");
  }
  detail::absorb(*state_, *other.state_);
}

std::uint64_t Summary::n() const {
  return weighted() ? state_->tally.rows : static_cast<std::uint64_t>(state_->tally.total);
}

std::uint64_t Summary::missing() const { return state_->tally.missing; }
bool Summary::holds_logs() const { return state_->holds_logs; }
bool Summary::weighted() const { return state_->tally.weighted; }

Sample Summary::sample() const {
  const detail::Tally& tally = state_->tally;
  if (tally.rows == 0) {
    detail::fail("the summary holds no values", tally.missing > 0 ? ": all were missing" : "");
  }
  if (tally.total < 1e-280) {
    detail::fail("the `weights` add up to ", tally.total, "; rescale them to be nearer to 1");
  }
  std::vector<detail::Bucket> buckets = state_->table.sorted();
  // As in a sample, a share that would underflow in the cumulative probabilities is none.
  std::erase_if(buckets, [&](const auto& bucket) { return bucket.weight <= 1e-300 * tally.total; });
  detail::Observations::Parts parts{
      .values = detail::Buffer(buckets.size()),
      .weighting = weighted() ? detail::Weighting::weights : detail::Weighting::counts,
      .missing = tally.missing};
  detail::Buckets blur{
      .sd = {},
      .residual = {},
      .holds_logs = holds_logs(),
      .rows = tally.rows,
      .effective_n = weighted() ? detail::square(tally.total / tally.norm) : tally.total};
  const auto means = parts.values.span();
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    means[i] = detail::describe(buckets[i], state_->table.shift(), blur);
    parts.weights.push_back(buckets[i].weight);
  }
  return Sample(
      std::make_shared<const detail::BucketMeans>(checked_span(std::move(parts)), std::move(blur)));
}

}  // namespace wasserfit
