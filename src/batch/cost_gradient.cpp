// The cost is the sum over the sorted values of the integral of (x - Q)^2 over each one's cell of
// probability. Its derivative is 2 w (x - the mean of Q over the cell). A fitted member is at a
// minimum of the cost, so its own movement adds nothing.
#include <cmath>

#include "geometry/form.hpp"
#include "geometry/sorted_series.hpp"
#include "numerics/parallel.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"
#include "wasserfit/fit.hpp"
#include "wasserfit/gradient.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// L at a cell's edge, given with the edge's rank among the values.
using EdgeIntegral = std::function<double(Probability edge, std::size_t rank)>;

double integral_or_zero(const Law& law, Probability p) {
  return p.tail() > 0 ? law.integral(p) : 0;
}

struct GradientSeries {
  std::span<const double> values;
  std::span<const double> weights;
  std::span<double> gradient;

  void differentiate(double mean, const EdgeIntegral& integral_at) const {
    const SortedSeries sorted(values);
    const auto weight = [&](std::size_t i) {
      return weights.empty() ? 1 : weights[sorted.place(i)];
    };
    CompensatedSum all;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      all += weight(i);
    }
    const double total = all.value();
    if (!(total > 0) || std::isinf(total)) {
      fail("the `weights` add up to ", total, "; that must be positive and finite");
    }
    CompensatedSum below;
    double integral_from = 0;
    for_each_run(sorted.values(), [&](std::size_t first, std::size_t end) {
      double tied = 0;
      for (std::size_t i = first; i < end; ++i) {
        tied += weight(i);
        below += weight(i);
      }
      const double integral_to =
          integral_at({below.value() / total, (total - below.value()) / total}, end);
      const double pull =
          tied > 0 ? (sorted.values()[first] - mean) / total - (integral_to - integral_from) / tied
                   : 0;
      for (std::size_t i = first; i < end; ++i) {
        gradient[sorted.place(i)] = 2 * weight(i) * pull;
      }
      integral_from = integral_to;
    });
  }

  void differentiate(const Law& target) const {
    differentiate(target.mean(),
                  [&](Probability p, std::size_t) { return integral_or_zero(target, p); });
  }
};

std::size_t length_of_series(std::span<const double> values, const GradientOptions& options) {
  if (values.empty() || options.series == 0) {
    fail("there are no values");
  }
  if (values.size() % options.series != 0) {
    fail(values.size(), " values are not ", options.series, " series of one length");
  }
  if (!options.weights.empty() && options.weights.size() != values.size()) {
    fail("there are ", values.size(), " values but ", options.weights.size(), " `weights`");
  }
  return values.size() / options.series;
}

Vector gradient_by_series(std::span<const double> values, const GradientOptions& options,
                          const Execution& execution,
                          const std::function<void(const GradientSeries&, const Execution&)>& job) {
  const std::size_t length = length_of_series(values, options);
  Vector gradient(values.size());
  parallel_for(options.series, execution, [&](std::size_t s, const Execution& inner) {
    const auto part = [&](auto all) { return all.empty() ? all : all.subspan(s * length, length); };
    const GradientSeries series{part(values), part(options.weights), part(std::span(gradient))};
    try {
      for (std::size_t i = 0; i < length; ++i) {
        if (!std::isfinite(series.values[i])) {
          fail("the value at index ", i, " is ", series.values[i], ", and has no derivative");
        }
        check_weight(series.weights.empty() ? 1 : series.weights[i], i, Weighting::weights);
      }
      job(series, inner);
    } catch (const Error& error) {
      fail(options.series > 1 ? join("in series ", s, ", ") : "", error.what());
    }
  });
  return gradient;
}

}  // namespace
}  // namespace detail

std::vector<double> cost_gradient(std::span<const double> values, const Distribution& target,
                                  const GradientOptions& options, const Execution& execution) {
  using namespace detail;
  if (holds_logs(target)) {
    fail("a summary of logarithms is no target for the values themselves; make it without `log`");
  }
  if (!std::isfinite(target.sd())) {
    fail("the target has an infinite variance, so the cost is infinite, and has no derivative");
  }
  const Law& law = *target.law();
  if (!options.weights.empty()) {
    return gradient_by_series(values, options, execution,
                              [&](const auto& series, const auto&) { series.differentiate(law); });
  }
  // All the series have the same cells.
  const std::size_t length = length_of_series(values, options);
  Vector integrals(length + 1);
  for_each_block(length, execution, [&](std::size_t, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      integrals[i] = integral_or_zero(law, cell_edge(i, length));
    }
  });
  return gradient_by_series(values, options, execution, [&](const auto& series, const auto&) {
    series.differentiate(law.mean(),
                         [&](Probability, std::size_t rank) { return integrals[rank]; });
  });
}

std::vector<double> cost_gradient(std::span<const double> values, const Model& model,
                                  const Params& fixed, const GradientOptions& options,
                                  const Execution& execution) {
  using namespace detail;
  const FitOptions fitting = options_for(model, {.fixed = fixed});
  check_options(model, fitting);
  if (fitting.log) {
    fail(model.name(), " is fitted to logarithms; give those, and the family that they follow");
  }
  return gradient_by_series(values, options, execution, [&](const auto& series, const auto& inner) {
    const Sample sample(series.values, {.weights = series.weights}, inner);
    series.differentiate(*fit(sample, model, fitting, inner).distribution.law());
  });
}

}  // namespace wasserfit
