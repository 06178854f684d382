#include "inference/figures.hpp"

#include <algorithm>
#include <cmath>

#include "inference/corrected_law.hpp"
#include "inference/observed_quantile.hpp"
#include "inference/rate_doubt.hpp"

namespace wasserfit {
namespace detail {
namespace {

ProbabilityEstimate probability_from(const Figure& figure, const InferenceOptions& options) {
  const Estimate& logits = figure.estimate;
  const auto exceedance = [](double z) { return Probability::from_logit(z).upper; };
  const bool lower = options.tail == Tail::lower;
  const double rate = options.per_year.value_or(1);
  ProbabilityEstimate result{
      mapped(logits, false, [](double z) { return Probability::from_logit(z).lower; }),
      figure.quantity.value, mapped(logits, true, exceedance),
      mapped(logits, lower, [&](double z) { return 1 / (rate * exceedance(lower ? -z : z)); })};
  result.standard_error = result.exceedance.standard_error = logits.standard_error;
  if (logits.standard_error) {
    result.return_period.standard_error =
        *logits.standard_error * rate * square(result.return_period.estimate);
  }
  return result;
}

}  // namespace

std::vector<Figure> requested_figures(const InferenceOptions& options) {
  std::vector<Figure> figures;
  for (const Probability p : probabilities_of(options)) {
    figures.push_back({{.p = p}});
  }
  for (const double value : options.at) {
    figures.push_back({{.kind = Quantity::Kind::probability, .value = value}});
  }
  return figures;
}

void estimate_from(const Law& law, Figure& figure) {
  const Quantity& quantity = figure.quantity;
  figure.estimate.estimate = quantity.kind == Quantity::Kind::probability
                                 ? law.cdf(quantity.value).logit()
                                 : quantity.of(law);
}

Estimate within_range(const Figure& figure) {
  Estimate estimate = figure.estimate;
  for (std::optional<double>* bound : {&estimate.lower, &estimate.upper}) {
    if (*bound && std::isinf(**bound)) {
      *bound = std::clamp(**bound, figure.range.lower, figure.range.upper);
    }
  }
  return estimate;
}

std::vector<QuantileEstimate> quantiles_among(std::span<const Figure> figures,
                                              const InferenceOptions& options) {
  std::vector<QuantileEstimate> quantiles;
  for (const Figure& figure : figures) {
    if (figure.quantity.kind == Quantity::Kind::quantile) {
      const std::size_t place = quantiles.size();
      quantiles.push_back({within_range(figure), figure.quantity.p.lower});
      if (place >= options.quantiles.size()) {
        quantiles.back().return_period = options.return_periods[place - options.quantiles.size()];
      }
    }
  }
  return quantiles;
}

std::vector<ProbabilityEstimate> probabilities_among(std::span<const Figure> figures,
                                                     const InferenceOptions& options) {
  std::vector<ProbabilityEstimate> probabilities;
  for (const Figure& figure : figures) {
    if (figure.quantity.kind == Quantity::Kind::probability) {
      probabilities.push_back(probability_from(figure, options));
    }
  }
  return probabilities;
}

void add_requested(std::span<const Figure> figures, const Problem& problem, const Fit& fit,
                   const DrawsRecipe& draws, Inference& inference) {
  const InferenceOptions& options = inference.options;
  inference.quantiles = quantiles_among(figures, options);
  inference.probabilities = probabilities_among(figures, options);
  for (ProbabilityEstimate& chance : inference.probabilities) {
    add_rate_doubt(fit, options, chance);
  }
  Knots known;
  auto quantile = inference.quantiles.begin();
  for (const Figure& figure : figures) {
    const double corrected = figure.estimate.corrected.value_or(not_a_number);
    if (figure.quantity.kind == Quantity::Kind::probability) {
      known.logits.push_back(corrected);
      known.values.push_back(figure.quantity.value);
    } else if (figure.quantity.kind == Quantity::Kind::quantile) {
      quantile->observed =
          observed_quantile(problem.all, problem.support, figure.quantity.p, options);
      if (quantile->return_period) {
        add_rate_doubt(fit, options, figure.range, *quantile);
      }
      ++quantile;
      known.logits.push_back(figure.quantity.p.logit());
      known.values.push_back(corrected);
    }
  }
  if (draws) {
    inference.distribution = corrected_distribution(draws, std::move(known));
  }
}

}  // namespace detail

// The 2.5th percentile of normal draws has a standard error of 2.7 sd / sqrt(draws), and their
// median one of 1.25. The distance from the median to a bound stands for 2 sd, and the skew adds to
// it.
double last_steady_digit(const Estimate& estimate, double figure, std::uint64_t draws) {
  if (!estimate.corrected || draws == 0 || figure == 0) {
    return 0;
  }
  const auto gap = [&](const std::optional<double>& bound) {
    return std::abs(bound.value_or(detail::infinity) - *estimate.corrected);
  };
  const double spread = figure == *estimate.corrected
                            ? 0.8 * std::min(gap(estimate.lower), gap(estimate.upper))
                            : 1.5 * gap(figure);
  if (!(spread > 0) || std::isinf(spread)) {
    return 0;
  }
  const double noise = spread / std::sqrt(static_cast<double>(draws));
  // A probability near 1 keeps the first digit of what it lacks.
  const double size = figure > 0.5 && figure < 1 ? 1 - figure : std::abs(figure);
  return std::pow(10, std::min(std::ceil(std::log10(noise / 2)), std::floor(std::log10(size))));
}

}  // namespace wasserfit
