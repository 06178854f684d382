#include <fmt/format.h>

#include <cmath>

#include "arguments/values.hpp"
#include "commands/commands.hpp"
#include "io/dataset.hpp"
#include "io/source.hpp"
#include "output/fit_text.hpp"
#include "output/regress_text.hpp"
#include "report/report_file.hpp"

namespace wasserfit::cli {
namespace {

RegressOptions options_of(const Arguments& arguments) {
  return {arguments.loc, arguments.scale, arguments.fit.fixed, arguments.fit.log};
}

void check_regress(const Arguments& arguments) {
  if (!arguments.family) {
    throw UsageError("name a family, as in --family gev or --family weibull2");
  }
  if (!arguments.rows.extremes.block) {
    arguments.refuse({"--time"},
                     "needs --block here; a column of years is a term, as in --loc year");
  }
  as_usage([&] {
    check_regression(*arguments.family, options_of(arguments));
    check_options(arguments.inference);
  });
}

CellType covariate_type(Transform transform) {
  constexpr auto present = [](double x) { return !std::isnan(x); };
  switch (transform) {
    case Transform::log:
      return {"covariate", "above 0, to have a logarithm", [](double x) { return x > 0; }};
    case Transform::arrhenius:
      return {"covariate", "a temperature in degrees Celsius", present};
    default:
      return {.noun = "covariate",
              .rule = "given for each value; leave such rows out with --where",
              .allows = present,
              .holds =
                  transform == Transform::labels ? CellType::Holds::text : CellType::Holds::either};
  }
}

std::vector<TypedColumn> covariate_columns(const Arguments& arguments) {
  std::vector<TypedColumn> columns;
  for (const auto& [option, terms] :
       {std::pair("--loc", &arguments.loc), std::pair("--scale", &arguments.scale)}) {
    for (const std::string& text : *terms) {
      const RegressionTerm term = parse_term(text);
      if (std::ranges::count(columns, term.covariate, &TypedColumn::name) == 0) {
        columns.push_back({term.covariate, option, covariate_type(term.transform)});
      }
    }
  }
  return columns;
}

/// Each combination of the values that --given names.
std::vector<Given> given_of(const Arguments& arguments, const Regression& regression) {
  Named<std::vector<Given::Entry::second_type>> choices;
  for (const auto& setting : arguments.settings) {
    const std::string& name = setting.first;
    auto values = choices.contains(name) ? choices[name] : decltype(choices)::Entry::second_type();
    const auto term = std::ranges::find(regression.terms, name, &RegressionTerm::covariate);
    if (term != regression.terms.end() && term->labels.empty()) {
      values.emplace_back(as_usage([&] { return parse_real(setting.second); }, "--given: "));
    } else {
      values.emplace_back(setting.second);
    }
    choices.set(name, values);
  }
  std::vector<Given> all(choices.empty() ? 0 : 1);
  for (const auto& [name, values] : choices) {
    if (all.size() * values.size() > max_predictions) {
      throw UsageError(fmt::format("--given makes more than {} combinations", max_predictions));
    }
    std::vector<Given> longer;
    for (const Given& given : all) {
      for (const auto& value : values) {
        longer.emplace_back(given).set(name, value);
      }
    }
    all = std::move(longer);
  }
  return all;
}

}  // namespace

void run_regress(const Arguments& given) {
  const Arguments arguments = checked_rows(given);
  check_regress(arguments);
  ReportFile report(arguments, arguments.files);
  Input input(arguments.files.at(0));
  require_table(input, arguments, "regress");
  const bool of_blocks = arguments.rows.takes_extremes();
  const Dataset dataset(input, arguments,
                        of_blocks ? std::vector<TypedColumn>() : covariate_columns(arguments));
  const Origin origin = about(input.name(), [&] { return dataset.origin_of_group(0); });
  const Execution execution = execution_for("fitting", arguments.threads);
  const Regression regression = about(input.name(), [&] {
    return of_blocks ? regress(origin.extremes->values, {.limits = arguments.rows.limits},
                               {{"year", origin.extremes->years}}, *arguments.family,
                               options_of(arguments), execution)
                     : regress(dataset.values(), dataset.sample_options(), dataset.covariates(),
                               *arguments.family, options_of(arguments), execution);
  });
  const std::vector<Given> settings = given_of(arguments, regression);
  const RegressionInference inference = about(
      input.name(), [&] { return infer(regression, settings, arguments.inference, execution); });

  Record record = origin.added_to(record_of(regression, inference, origin.provenance()));
  record.set("missing", {origin.missing});
  record = with_flags(std::move(record));
  report.write(
      [&] { return regression_report(origin, regression, inference, record, arguments.cover); });
  const Wording worded =
      inference.life_study
          ? Wording::of_lives(regression.model, regression.options.log, inference.options)
          : Wording();
  const auto text = [&] {
    return fmt::format("{} regression of {}: {}\n\n{}", regression.model.name(),
                       subject_text(origin, {.log = regression.options.log}), count_text(record),
                       regression_text(record, worded));
  };
  print_result(arguments, record, text, [&] { return regression_csv(record); });
  tell_warnings(record);
}

}  // namespace wasserfit::cli
