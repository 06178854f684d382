#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wasserfit/diagnostics.hpp"

namespace wasserfit {

namespace detail {
struct Regressor;
}

inline constexpr std::size_t max_coefficients = 30;
inline constexpr std::size_t max_regression_rows = 1'000'000;
/// Of the quantiles and probabilities, over all that is given.
inline constexpr std::size_t max_predictions = 10'000;

/// Columns of numbers or of labels, with an item for each value. NaN and "" are missing.
using Covariate = std::variant<std::vector<double>, std::vector<std::string>>;
using Covariates = Named<Covariate>;
/// One value of each covariate.
using Given = Named<std::variant<double, std::string>>;

enum class Transform : std::uint8_t {
  none,
  log,
  arrhenius,  ///< 11604.518 / (degrees Celsius + 273.15), whose coefficient is in electronvolts.
  labels,     ///< Each label but the first, in sorted order by default, has a coefficient.
};

std::string_view name_of(Transform transform);

struct RegressionTerm {
  std::string covariate = {};
  Transform transform = Transform::none;
  /// The rest is set in a `Regression`: whether it acts on ln(scale) or on loc, and what the data
  /// hold of the covariate.
  bool of_scale = false;
  std::vector<std::string> labels = {};
  std::optional<std::array<double, 2>> range = {};
};

/// From `COL`, `log(COL)`, `arrhenius(COL)` or `labels(COL)`. A covariate of labels needs no
/// `labels()`.
RegressionTerm parse_term(std::string_view text);

struct RegressOptions {
  /// The terms in which loc, and the logarithm of scale, are linear.
  std::vector<std::string> loc = {};
  std::vector<std::string> scale = {};
  Params fixed = {};
  /// Fit the natural logarithms of the values.
  bool log = false;
  /// By covariate: the labels that come first, in this order. The first that occurs is the
  /// baseline.
  Named<std::vector<std::string>> label_order = {};
};

/// A maximum-likelihood fit whose loc and scale follow covariates.
struct Regression {
  Model model;
  /// With what a named form stands for.
  RegressOptions options;
  std::vector<RegressionTerm> terms = {};
  /// `loc`, `loc:year`, ..., `log_scale`, `log_scale:log(kv)`, `log_scale:design=B`, ..., and then
  /// the shapes. The constants hold where every term is 0.
  Params coefficients = {};
  std::uint64_t n = 0;
  std::uint64_t missing = 0;
  std::uint64_t censored = 0;
  bool truncated = false;
  /// Of the data in their own unit.
  double loglik = 0;
  double aic = 0;
  /// For the library's own use. Null in one that was read back.
  std::shared_ptr<const detail::Regressor> regressor = {};

  /// The family's parameters, and its member in the data's own unit. Each covariate needs a value.
  Params params(const Given& given) const;
  Distribution distribution(const Given& given) const;
};

/// Throws if the options do not suit the model, whatever the data. As one more `check_options`,
/// it would make a call with a braced list ambiguous.
void check_regression(const Model& model, const RegressOptions& options);

/// `rows` says what is known of each value, as for a `Sample`; but there can be no `weights` and no
/// `also_below`. A missing covariate is an error, unless the value is missing too.
Regression regress(std::span<const double> values, const SampleOptions& rows,
                   const Covariates& covariates, const Model& model, const RegressOptions& options,
                   const Execution& execution = {});

/// The likelihood-ratio test of the regression against that without one term.
struct TermTest {
  /// As `loc:year` or `log_scale:design`.
  std::string term = {};
  double statistic = 0;
  std::uint64_t degrees_of_freedom = 0;
  double p_value = 0;
};

struct Prediction {
  Given given = {};
  /// As in an `Inference`. If the options ask for nothing, there is the median.
  std::vector<QuantileEstimate> quantiles = {};
  std::vector<ProbabilityEstimate> probabilities = {};
};

/// Intervals are from the profile likelihood, and there are no corrected values.
struct RegressionInference {
  Named<Estimate> coefficients = {};
  /// Where a label multiplies every quantile alike: that factor, as `design=B`, against the first.
  Named<Estimate> ratios = {};
  std::vector<TermTest> tests = {};
  std::vector<Prediction> predictions = {};
  /// Of `coefficients`.
  std::vector<std::vector<double>> covariance = {};
  IntervalMethod interval_method = IntervalMethod::none;
  std::vector<Warning> warnings = {};
  std::vector<std::string> notes = {};
  InferenceOptions options = {};
  /// As from `is_life_study`.
  bool life_study = false;
};

/// With a prediction for each of `given`, which quantiles and probabilities need. With `draws` 0
/// there are no intervals; `robust` and `shape_prior` are refused.
RegressionInference infer(const Regression& regression, const std::vector<Given>& given = {},
                          const InferenceOptions& options = {}, const Execution& execution = {});

/// Quantiles against one covariate, over the data.
struct QuantileCurves {
  std::string covariate = {};
  /// For a covariate of labels, whose x are then 0, 1, 2 and so on.
  std::vector<std::string> labels = {};
  /// Where the other covariates are held. Each row is moved there, keeping its probability.
  Given held = {};
  std::vector<double> x = {};
  /// Ascending, with a curve over `x` for each.
  std::vector<double> probabilities = {};
  std::vector<std::vector<double>> quantiles = {};
  /// At most 500 rows. The bounds of an exact value are equal, and an open side is infinite.
  std::vector<double> row_x = {};
  std::vector<double> row_lower = {};
  std::vector<double> row_upper = {};
  AxisRange x_axis = {};
  AxisRange y_axis = {};
};

struct RegressionDiagnostics {
  /// One for each covariate.
  std::vector<QuantileCurves> curves = {};
  /// Of (value - loc) / scale, against the family's standard member.
  QuantilePlot residuals = {};
};

/// The curves reach `given`. A covariate that it lacks is held in the middle of its range, or at
/// its first label.
RegressionDiagnostics diagnose(const Regression& regression, const Given& given = {},
                               const InferenceOptions& options = {});

}  // namespace wasserfit
