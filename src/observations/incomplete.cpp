#include "observations/incomplete.hpp"

#include <algorithm>

#include "numerics/text.hpp"
#include "observations/exposure.hpp"
#include "observations/sample_checks.hpp"
#include "observations/steps.hpp"

namespace wasserfit::detail {
namespace {

double value_of(const Cell& step) {
  return step.lower == -infinity  ? std::nextafter(step.upper, -infinity)
         : step.upper == infinity ? std::nextafter(step.lower, infinity)
                                  : std::midpoint(step.lower, step.upper);
}

Observations::Parts parts_of(const Cells& steps, const Bounds& bounds) {
  Observations::Parts parts{Buffer(steps.size()), Vector(steps.size()), Weighting::counts,
                            bounds.missing, bounds.from_logs};
  std::ranges::transform(steps, parts.values.span().begin(), value_of);
  std::ranges::transform(steps, parts.weights.begin(), &Cell::count);
  return checked_span(std::move(parts));
}

/// As if the exact values were all that there is.
Observations::Parts exact_parts(const Bounds& bounds) {
  const Counted& exact = bounds.exact;
  const bool single = exact.total() == static_cast<double>(exact.size());
  Observations::Parts parts{Buffer(exact.size()), single ? Vector() : exact.counts,
                            single ? Weighting::none : Weighting::counts, bounds.missing,
                            bounds.from_logs};
  std::ranges::copy(exact.values, parts.values.span().begin());
  return checked_span(std::move(parts));
}

}  // namespace

Incomplete::Stepped::Stepped(Bounds record)
    : bounds(std::move(record)), steps(likeliest_steps(bounds)) {}

Incomplete::Incomplete(Stepped stepped)
    : Observations(parts_of(stepped.steps, stepped.bounds)),
      bounds_(std::move(stepped.bounds)),
      steps_(std::move(stepped.steps)) {}

std::uint64_t Incomplete::censored() const {
  return static_cast<std::uint64_t>(bounds_.n - bounds_.exact.total());
}

Interval Incomplete::truncation() const {
  const Counted& entry = bounds_.entry;
  return {entry.total() >= bounds_.n ? entry.values.front() : -infinity, bounds_.ceiling};
}

std::string Incomplete::why_not_listed() const {
  return bounds_.truncated() ? "truncation leaves the ranks of the values unknown"
                             : "bounds that overlap leave the ranks of the values unknown";
}

Window Incomplete::known() const {
  return {steps_.front().lower == -infinity ? edge(1) : impossible,
          steps_.back().upper == infinity ? edge(size() - 1) : certain};
}

// An outermost exact value takes the share of all who left before it, of whom it says nothing. Two
// open cells alone identify one point, which is given a little room.
Window Incomplete::identified() const {
  const auto inherited = [&](const Cell& step, bool top) {
    const Vector& counts = bounds_.exact.counts;
    const bool left_early = !(top ? bounds_.above : bounds_.below).empty();
    const double more =
        step.exact() && left_early ? step.count - (top ? counts.back() : counts.front()) : 0;
    return more > 1e-6 * step.count ? more / bounds_.n : 0;
  };
  const Window window{
      steps_.front().lower == -infinity ? edge(1)
                                        : Probability::from_lower(inherited(steps_.front(), false)),
      steps_.back().upper == infinity ? edge(size() - 1)
                                      : Probability::from_upper(inherited(steps_.back(), true))};
  const double logit = window.from.logit();
  return window.length() > 0 || std::isinf(logit)
             ? window
             : Window{Probability::from_logit(logit - 1e-6), Probability::from_logit(logit + 1e-6)};
}

std::size_t Incomplete::informative() const {
  const auto bins = static_cast<std::size_t>(std::ranges::count(steps_, false, &Cell::exact));
  return bounds_.exact.size() + std::max<std::size_t>(bins, 1) - 1;
}

const Observations& Incomplete::logs(const Execution& /*execution*/) const {
  return *logs_.get([&] {
    for (const Cell& cell : cells(Detail::full)) {
      if (cell.upper <= 0) {
        fail("`log` needs positive values, but the data hold ",
             cell.exact() ? "the value " : "one under ", cell.upper,
             cell.exact() && cell.upper == 0
                 ? "; add `zeros`, or count zeros as under a limit with `censor_below`"
                 : "; fit without `log`");
      }
    }
    Bounds logarithms = bounds_.logs();
    if (logarithms.n == 0) {
      fail("`log` needs a bound above zero, and the data have none");
    }
    return observations_of(std::move(logarithms));
  });
}

const Observations& Incomplete::positives() const {
  const auto negative = [](const Cell& cell) { return cell.lower < 0; };
  if (bounds_.truncated() || std::ranges::any_of(cells(Detail::condensed), negative)) {
    fail(
        "`zeros` cannot count the zeros of a record that is truncated, or has values known only "
        "to lie under a limit; count them as under that limit too, with `censor_below`");
  }
  return Observations::positives();
}

// Only the zeros are ever left out.
std::shared_ptr<const Observations> Incomplete::from(std::size_t /*first*/) const {
  Bounds rest = bounds_;
  rest.n -= rest.exact.counts.front();
  rest.exact.values.erase(rest.exact.values.begin());
  rest.exact.counts.erase(rest.exact.counts.begin());
  return observations_of(std::move(rest));
}

std::shared_ptr<const Marks> Incomplete::make_marks(Window /*window*/) const {
  const auto& [exact, below, above, between, entry, ceiling, n, missing, from_logs] = bounds_;
  if (bounds_.truncated()) {
    return nullptr;
  }
  // Each cell is a step of its own unless some overlap.
  if (size() == exact.size() + below.size() + above.size() + between.size()) {
    return Observations::make_marks({});
  }
  if (exact.empty() || !between.empty() || !(below.empty() || above.empty())) {
    return nullptr;
  }
  return marks_at_risk(Marks::of(Observations(exact_parts(bounds_)), {}), bounds_);
}

std::shared_ptr<const Observations> observations_of(Bounds bounds) {
  if (bounds.complete()) {
    return std::make_shared<const Observations>(exact_parts(bounds));
  }
  return std::make_shared<const Incomplete>(std::move(bounds));
}

}  // namespace wasserfit::detail
