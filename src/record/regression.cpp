#include <cmath>

#include "record/saved.hpp"
#include "record/tables.hpp"
#include "regression/terms.hpp"

namespace wasserfit {
namespace detail {

template <>
inline constexpr auto table<RegressionTerm> = std::array{
    row<&RegressionTerm::covariate>("covariate"), row<&RegressionTerm::transform>("transform"),
    row<&RegressionTerm::of_scale>("of_scale"),   row<&RegressionTerm::labels>("labels"),
    row<&RegressionTerm::range>("range"),
};

template <>
inline constexpr auto table<TermTest> = std::array{
    row<&TermTest::term>("term"),
    row<&TermTest::statistic>("statistic"),
    row<&TermTest::degrees_of_freedom>("degrees_of_freedom"),
    row<&TermTest::p_value>("p_value"),
};

template <>
inline constexpr auto table<Prediction> = std::array{
    row<&Prediction::given>("given"),
    row<&Prediction::quantiles>("quantiles"),
    row<&Prediction::probabilities>("probabilities"),
};

template <>
inline constexpr auto table<RegressOptions> =
    std::array{row<&RegressOptions::log>("log"), row<&RegressOptions::fixed>("fixed")};

template <>
inline constexpr auto table<Regression> = std::array{
    row<&Regression::n>("n"),
    row<&Regression::censored>("censored"),
    flag_row<&Regression::truncated>("truncated"),
    row<&Regression::terms>("terms"),
    row<&Regression::loglik>("loglik"),
    row<&Regression::aic>("aic"),
};

template <>
inline constexpr auto table<RegressionInference> = std::array{
    row<&RegressionInference::coefficients>("coefficients"),
    row<&RegressionInference::ratios>("ratios"),
    row<&RegressionInference::tests>("tests"),
    row<&RegressionInference::predictions>("predictions"),
    row<&RegressionInference::interval_method>("interval_method"),
    row<&RegressionInference::covariance>("covariance"),
    flag_row<&RegressionInference::life_study>("life_study"),
    row<&RegressionInference::warnings>("warnings"),
    row<&RegressionInference::notes>("notes"),
};

namespace {

/// Those of `InferenceOptions` that bear on a regression.
constexpr auto regression_options =
    std::to_array<std::string_view>({"level", "draws", "side", "tail", "per_year"});

constexpr std::string_view advice =
    "The figures assume this family and these terms, and there is no test of fit: look at the "
    "residuals' Q-Q plot before you quote one.";

Record regression_record(const Regression& regression, const RegressionInference& inference,
                         bool inferred, Provenance provenance) {
  provenance.missing = regression.missing;
  Record::Fields fields{{"format_version", encode(format_version)},
                        {"family", encode(regression.model.name())},
                        {"method", encode(Method::mle)}};
  add_fields(fields, provenance);
  add_fields(fields, regression.options);
  add_fields(fields, regression);
  for (const auto& option : table<InferenceOptions>) {
    if (inferred && std::ranges::count(regression_options, option.name) > 0) {
      fields.emplace_back(option.name, option.get(inference.options));
    }
  }
  add_fields(fields, inference);
  add_fields(fields, inference.predictions.empty() ? Prediction() : inference.predictions.front());
  fields.emplace_back("advice", encode(std::string(advice)));
  return {std::move(fields)};
}

/// Checks the terms, and states them in the options again.
void take_terms(Regression& regression) {
  for (const RegressionTerm& term : regression.terms) {
    const bool labelled = term.transform == Transform::labels;
    if (labelled ? term.labels.size() < 2 || term.labels.size() > max_coefficients : !term.range) {
      fail("the term of ", term.covariate, " lacks its labels or its range");
    }
    (term.of_scale ? regression.options.scale : regression.options.loc).push_back(term_text(term));
  }
  check_regression(regression.model, regression.options);
}

/// Puts them in the order of the covariance, and into the regression.
void take_coefficients(RegressionInference& inference, Regression& regression) {
  const std::vector<std::string> names = coefficient_names(regression.model, regression.terms);
  Named<Estimate> ordered;
  for (const std::string& name : names) {
    ordered.set(name, inference.coefficients[name]);
    regression.coefficients.set(name, ordered[name].estimate);
    if (!std::isfinite(ordered[name].estimate)) {
      fail("the coefficient ", name, " is not finite");
    }
  }
  const auto fits_names = [&](const auto& list) { return list.size() == names.size(); };
  const auto& covariance = inference.covariance;
  if (!fits_names(ordered) || !fits_names(inference.coefficients) ||
      !(covariance.empty() ||
        (fits_names(covariance) && std::ranges::all_of(covariance, fits_names)))) {
    fail("'coefficients' and 'covariance' must match the terms");
  }
  inference.coefficients = std::move(ordered);
}

void read_into(auto& to, const Record& record) {
  for (const auto& field : table<std::remove_cvref_t<decltype(to)>>) {
    in_field(field.name, [&] { field.set(to, record[field.name]); });
  }
}

}  // namespace
}  // namespace detail

Record record_of(const Regression& regression, const Provenance& provenance) {
  RegressionInference plain;
  for (const auto& [name, value] : regression.coefficients) {
    plain.coefficients.set(name, {value});
  }
  return detail::regression_record(regression, plain, false, provenance);
}

Record record_of(const Regression& regression, const RegressionInference& inference,
                 const Provenance& provenance) {
  return detail::regression_record(regression, inference, true, provenance);
}

Record record_of(const SavedRegression& saved) {
  return saved.inference ? record_of(saved.regression, *saved.inference, saved.provenance)
                         : record_of(saved.regression, saved.provenance);
}

bool is_regression(const Record& record) {
  return record.kind() == Record::Kind::fields && detail::has_field(record, "coefficients");
}

SavedRegression read_regression(const Record& record) {
  using namespace detail;
  if (!is_regression(record)) {
    fail("this JSON is no regression; save one, as from 'wasserfit regress --format json'");
  }
  check_version(record);
  SavedRegression saved{{saved_family(field_of<std::string>(record, "family")), {}}};
  undamaged([&] {
    Regression& regression = saved.regression;
    auto inference = decoded<RegressionInference>(record);
    read_into(saved.provenance, record);
    read_into(regression.options, record);
    read_into(regression, record);
    regression.missing = saved.provenance.missing;
    take_terms(regression);
    take_coefficients(inference, regression);
    if (has_field(record, "level")) {
      for (const std::string_view name : regression_options) {
        OptionTable<InferenceOptions>::set(inference.options, name, record[name]);
      }
      check_options(inference.options);
      saved.inference = std::move(inference);
    }
  });
  return saved;
}

}  // namespace wasserfit
