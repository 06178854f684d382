#include <algorithm>
#include <cmath>
#include <set>

#include "inference/diagnostics_parts.hpp"
#include "inference/infer.hpp"
#include "numerics/special.hpp"
#include "numerics/text.hpp"
#include "regression/surface.hpp"

namespace wasserfit {
namespace detail {
namespace {

void check_request(const std::vector<Given>& given, const InferenceOptions& options) {
  check_options(options);
  if (options.robust || options.shape_prior) {
    fail("a regression has no `", options.robust ? "robust" : "shape_prior", "`; drop it");
  }
  const std::size_t asked = requested_figures(options).size();
  if (asked > 0 && given.empty()) {
    fail("quantiles and probabilities change with the covariates; say at which, with `given`");
  }
  if (given.size() * std::max<std::size_t>(asked, 1) > max_predictions) {
    fail("ask for at most ", max_predictions, " figures over all of `given`");
  }
}

class RegressionInferrer {
 public:
  RegressionInferrer(const Regression& regression, const InferenceOptions& options,
                     const Execution& execution)
      : regression_(regression),
        design_(regressor_of(regression).design),
        execution_(execution),
        surface_(design_, regression.model, regression.options, execution),
        peak_(surface_.peak_at(regression.regressor->maximum).value()),
        result_{.options = options} {}

  RegressionInference run(const std::vector<Given>& given) && {
    for (const Given& each : given) {
      add_prediction(each);
    }
    add_coefficients();
    note_likely_slips();
    const double outlasting =
        design_.count([](const Row& row) { return row.cell.upper == infinity; });
    result_.life_study = studies_lives(result_.options, &regression_.model, outlasting > 0);
    for (const RegressionTerm& term : design_.terms) {
      add_ratios(term);
      add_test(term);
    }
    if (result_.options.draws > 0) {
      result_.interval_method = IntervalMethod::profile_likelihood;
    }
    return std::move(result_);
  }

 private:
  void note(const auto&... parts) {
    if (std::string text = join(parts...); std::ranges::count(result_.notes, text) == 0) {
      result_.notes.push_back(std::move(text));
    }
  }

  /// Slopes settle as a quantile does, but for those of loc where they make up for those of scale.
  Quantity::Kind kind_of(const std::string& coefficient) const {
    if (coefficient.starts_with("loc:") ? regression_.options.scale.empty()
                                        : coefficient.starts_with("log_scale:")) {
      return Quantity::Kind::quantile;
    }
    const auto& shapes = family_of(regression_.model)->shapes;
    return std::ranges::count(shapes, coefficient, &Shape::name) > 0 ? Quantity::Kind::shape
                                                                     : Quantity::Kind::loc;
  }

  void note_likely_slips() {
    if (regression_.options.log && regression_.options.loc.empty()) {
      note(
          "with `log`, terms in `scale` change only the spread of the logarithms; to multiply "
          "every quantile, give them as `loc`");
    }
    constexpr double least_code = 1e5;
    for (std::size_t t = 0; t < design_.terms.size(); ++t) {
      std::set<double> distinct;
      for (std::size_t i = 0; i < design_.rows.size() && distinct.size() <= max_coefficients; ++i) {
        distinct.insert(design_.codes(i)[t]);
      }
      const auto is_code = [](double x) { return x >= least_code && x == std::floor(x); };
      if (design_.terms[t].transform == Transform::none && distinct.size() <= max_coefficients &&
          3 * distinct.size() <= design_.rows.size() && std::ranges::all_of(distinct, is_code)) {
        const std::string& name = design_.terms[t].covariate;
        note(name, " is taken as a number; if it holds codes, such as a station's, write labels(",
             name, ")");
      }
    }
  }

  void add_coefficients() {
    const RegressionSurface::Units units = surface_.units();
    const Params& fixed = regression_.options.fixed;
    Matrix slopes = Matrix::Zero(peak_.covariance().rows(), units.factors.size());
    Index k = 0;
    for (const auto& [name, value] : regression_.coefficients) {
      const Quantity::Kind kind = kind_of(name);
      Figure figure{{}, {value}};
      if (!fixed.contains(name == "log_scale" ? "scale" : name)) {
        const Objective standard = [&](std::span<const double> point) {
          return surface_.standard_coefficients(point)[k];
        };
        const auto bound = [&](double z) {
          return units.offsets[k] +
                 units.factors[k] * profile_bound(peak_, surface_.space(), standard, z, kind);
        };
        slopes.col(k) = units.factors[k] * peak_.gradient(standard);
        set_profile_figures(peak_, slopes.col(k), bound, result_.options, figure.estimate);
      }
      const auto& shapes = family_of(regression_.model)->shapes;
      if (const auto shape = std::ranges::find(shapes, name, &Shape::name);
          shape != shapes.end() && shape->domain.lower >= 0) {
        figure.range.lower = 0;
      }
      result_.coefficients.set(name, within_range(figure));
      ++k;
    }
    result_.covariance = rows_of(slopes.transpose() * peak_.covariance() * slopes);
  }

  bool multiplies_quantiles(const RegressionTerm& term) const {
    const RegressOptions& options = regression_.options;
    const auto shares_covariate = [&](const RegressionTerm& other) {
      return other.covariate == term.covariate;
    };
    return options.log
               ? !term.of_scale && std::ranges::count_if(design_.terms, shares_covariate) == 1
               : options.fixed.contains("loc") && options.fixed["loc"] == 0;
  }

  void add_ratios(const RegressionTerm& term) {
    if (term.labels.empty() || !multiplies_quantiles(term)) {
      return;
    }
    for (std::size_t k = 0; k < width_of(term); ++k) {
      const Estimate& logarithm = result_.coefficients[coefficient_name(term, k)];
      Estimate ratio = mapped(logarithm, false, [](double x) { return std::exp(x); });
      ratio.standard_error = ratio.estimate * logarithm.standard_error.value_or(not_a_number);
      result_.ratios.set(contrast_name(term, k), ratio);
    }
  }

  void add_test(const RegressionTerm& term) {
    const RegressionSurface reduced(design_, regression_.model, regression_.options, execution_,
                                    &term);
    const std::optional<Vector> maximum = reduced.maximum();
    if (!maximum) {
      note("there is no test of ", term_name(term),
           ", since without it the likelihood has no clear maximum; go by its interval");
      return;
    }
    const double statistic = 2 * (regression_.loglik - reduced.loglik(*maximum));
    if (statistic < -1e-6 - 1e-9 * design_.n) {
      fail("the likelihood has several maxima, and is higher without the term ", term_name(term),
           "; drop it, hold a shape with `fixed`, or try another family");
    }
    const double gain = std::max(statistic, 0.0);
    const auto half_degrees = static_cast<double>(width_of(term)) / 2;
    result_.tests.push_back(
        {term_name(term), gain, width_of(term), gamma_upper_cdf(half_degrees, gain / 2)});
  }

  void note_far_values(std::span<const double> codes) {
    for (std::size_t t = 0; t < codes.size(); ++t) {
      const RegressionTerm& term = design_.terms[t];
      if (!term.range) {
        continue;
      }
      const auto [low, high] = *term.range;
      const double share = (column_at(term, codes[t], 0) - column_at(term, low, 0)) /
                           (column_at(term, high, 0) - column_at(term, low, 0));
      if (share < -0.5 || share > 1.5) {
        note(term.covariate, " = ", codes[t], " lies far outside the data, which run from ", low,
             " to ", high,
             "; the figures and their intervals hold only if the terms do so that far");
      }
    }
  }

  void warn_if_negative(const QuantileEstimate& quantile) {
    const auto is_negative = [](const Row& row) { return row.cell.upper < 0; };
    if (quantile.estimate < 0 && result_.warnings.empty() &&
        std::ranges::none_of(design_.rows, is_negative)) {
      result_.warnings.push_back(
          {"impossible_values",
           join("The ", quantile.probability, " quantile is ", quantile.estimate,
                ", though no value is negative. If none can be, use `log`, or a form such as "
                "weibull2 with the terms as `scale`.")});
    }
  }

  void add_prediction(const Given& given) {
    InferenceOptions options = result_.options;
    if (requested_figures(options).empty()) {
      options.quantiles = {0.5};
    }
    const Vector codes = codes_of(design_.terms, given);
    const Distribution member = regression_.distribution(given);
    const Profiler profiler = surface_.profiler(peak_, codes);
    std::vector<Figure> figures =
        figures_of(regression_.model,
                   {.fixed = regression_.options.fixed, .log = regression_.options.log}, options);
    std::erase_if(figures, [](const Figure& figure) {
      return figure.quantity.kind < Quantity::Kind::quantile;
    });
    for (Figure& figure : figures) {
      estimate_from(*member.law(), figure);
      profiler.fill(figure, options);
    }
    Prediction& prediction = result_.predictions.emplace_back(Prediction{
        given, quantiles_among(figures, options), probabilities_among(figures, options)});
    for (const QuantileEstimate& quantile : prediction.quantiles) {
      warn_if_negative(quantile);
    }
    note_far_values(codes);
  }

  const Regression& regression_;
  const Design& design_;
  const Execution& execution_;
  RegressionSurface surface_;
  Peak peak_;
  RegressionInference result_;
};

}  // namespace
}  // namespace detail

RegressionInference infer(const Regression& regression, const std::vector<Given>& given,
                          const InferenceOptions& options, const Execution& execution) {
  detail::check_request(given, options);
  return detail::RegressionInferrer(regression, options, execution).run(given);
}

}  // namespace wasserfit
