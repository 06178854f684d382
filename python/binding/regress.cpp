#include <nanobind/stl/variant.h>

#include "pictures.hpp"
#include "rows.hpp"

namespace wasserfit::python {
namespace {

using Labels = std::vector<std::string>;
using Columns = std::vector<std::pair<std::string, std::variant<Values, Labels>>>;
using LabelOrders = std::vector<std::pair<std::string, Labels>>;

Given given_in(const Record& named) {
  Given given;
  for (const auto& [name, value] : named.fields()) {
    if (value.kind() == Record::Kind::text) {
      given.set(name, value.text());
    } else {
      given.set(name, value.number());
    }
  }
  return given;
}

Regression regression_of(const Rows& rows, const Columns& columns, const LabelOrders& orders,
                         const Model& model, const Labels& loc, const Labels& scale,
                         const Params& fixed, bool log, const Execution& execution) {
  Covariates covariates;
  for (const auto& [name, column] : columns) {
    if (const auto* numbers = std::get_if<Values>(&column)) {
      covariates.set(name, std::vector(numbers->data(), numbers->data() + numbers->size()));
    } else {
      covariates.set(name, std::get<Labels>(column));
    }
  }
  RegressOptions options{loc, scale, fixed, log};
  for (const auto& [name, order] : orders) {
    options.label_order.set(name, order);
  }
  return regress(span_of(rows.values), rows.options(0, rows.values.size()), covariates, model,
                 options, execution);
}

Record inferred_at(const Regression& regression, const Record& settings, const Record& options,
                   const Execution& execution) {
  std::vector<Given> given;
  std::ranges::transform(settings.list(), std::back_inserter(given), given_in);
  return record_of(regression,
                   infer(regression, given, options_of<InferenceOptions>(options), execution));
}

nb::dict quantile_numbers(const QuantileCurves& curves) {
  nb::dict held;
  for (const auto& [name, value] : curves.held) {
    held[object_of(name)] = value;
  }
  return dict_of({{"labels", curves.labels},
                  {"held", held},
                  {"x", curves.x},
                  {"probabilities", curves.probabilities},
                  {"quantiles", curves.quantiles},
                  {"row_x", curves.row_x},
                  {"row_lower", curves.row_lower},
                  {"row_upper", curves.row_upper},
                  {"x_axis", numbers_of(curves.x_axis)},
                  {"y_axis", numbers_of(curves.y_axis)}});
}

nb::dict regression_numbers(const Regression& regression, const Record& given,
                            const Record& options) {
  const auto asked = options_of<InferenceOptions>(options);
  const RegressionDiagnostics all =
      without_gil([&] { return diagnose(regression, given_in(given), asked); });
  nb::dict curves;
  for (const QuantileCurves& each : all.curves) {
    curves[object_of(each.covariate)] = quantile_numbers(each);
  }
  return dict_of(
      {{"curves", curves}, {"residuals", numbers_of(all.residuals)}, {"level", asked.level}});
}

/// The regression, and its record in today's form.
std::pair<Regression, Record> regression_in(const Record& record) {
  const SavedRegression saved = read_regression(record);
  return {saved.regression, record_of(saved)};
}

}  // namespace

void bind_regress(nb::module_& module) {
  nb::class_<Regression>(module, "Regression")
      .def("record", [](const Regression& self) { return record_of(self); })
      .def("params",
           [](const Regression& self, const Record& given) { return self.params(given_in(given)); })
      .def("infer", inferred_at, WithoutGil())
      .def("diagnose", regression_numbers);
  module.def("regress", regression_of, WithoutGil());
  module.def("covariate_of", [](std::string_view term) { return parse_term(term).covariate; });
  module.def("is_regression", is_regression);
  module.def("read_regression", regression_in, WithoutGil());
}

}  // namespace wasserfit::python
