#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "io/summaries.hpp"
#include "output/csv.hpp"
#include "output/fit_text.hpp"
#include "output/glosses.hpp"
#include "report/report_file.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {
namespace {

constexpr const char* reference_name = "reference";

Arguments checked_for_fit(Arguments arguments) {
  if (arguments.has("--family-from")) {
    arguments.refuse({"--family"}, "and --family-from exclude each other");
  } else if (arguments.family) {
    arguments.refuse({"--family-column"}, "needs --family-from");
  } else {
    throw UsageError(
        "name a family, as in --family gev; 'wasserfit rank' tries them all and says which to use");
  }
  if (arguments.has("--by")) {
    arguments.refuse({"--stream", "--report"}, "cannot be used with --by");
    if (!arguments.has("--draws")) {
      arguments.inference.draws = 0;
      arguments.ignore({"--level", "--side", "--intervals"},
                       "has no effect: --by gives intervals only with --draws 9999");
    }
    if (arguments.fit.method == Method::score) {
      arguments.ignore({"--draws"}, "has no effect: this --method is not simulated");
      arguments.inference.draws = 0;
    }
  }
  // A reference sample gives a family without shapes, which takes the options that this one does.
  const Family model =
      arguments.family ? *arguments.family : Family(reference_name, Sample(std::array{0.0, 1.0}));
  as_usage([&] {
    arguments.fit = options_for(model, arguments.fit);
    check_options(model, arguments.fit);
    check_options(model, arguments.fit, arguments.inference);
  });
  return arguments;
}

/// The reference is data of the same kind, so a fit of logarithms takes the shape of its
/// logarithms.
Family family_from(const Data& reference, bool log) {
  return about(reference.origin.name, [&] {
    if (reference.logs && !log) {
      throw Error("this summary holds logarithms, and so needs --log");
    }
    return Family(reference_name,
                  log && !reference.logs ? reference.sample.logarithms() : reference.sample);
  });
}

void print_fit(const Data& data, const Fit& fitted, Inference inference,
               const Arguments& arguments) {
  const Origin& origin = data.origin;
  if (arguments.format != Format::json) {
    inference.distribution.reset();  // It takes time to work out, and only JSON holds it.
  }
  const Record record =
      with_flags(origin.added_to(record_of(fitted, inference, origin.provenance())));
  const Quantities quantities =
      all_quantities(fitted.model.parameters(), fitted.options, inference.options);
  const auto text = [&] {
    const Wording worded =
        is_life_study(data.sample, inference.options, &fitted.model)
            ? Wording::of_lives(fitted.model, fitted.options.log, inference.options)
            : Wording();
    return fmt::format("{} fitted to {}: {}\n\n{}", fitted_name(arguments),
                       subject_text(origin, fitted.options), count_text(record),
                       fit_text(record, worded(quantities)));
  };
  print_result(arguments, record, text, [&] {
    return csv_table(fit_columns(quantities, fitted.summary_distance.has_value()), {&record, 1});
  });
  tell_warnings(record);
}

void fit_file(const Arguments& arguments) {
  const std::string& path = arguments.files.at(0);
  Inputs inputs(arguments.family ? std::vector{path} : std::vector{path, arguments.reference.text});
  ReportFile report(arguments, inputs.paths());
  Input input = inputs.open(path);

  std::optional<Data> reference;
  if (!arguments.family) {
    Input source = inputs.open(arguments.reference.text);
    reference = read_operand(source, arguments.reference, arguments);
  }
  const auto model = [&](bool log) {
    return reference ? family_from(*reference, log) : *arguments.family;
  };
  if (holds_summary(input)) {
    const std::string why = not_a_table(input.name(), "summary");
    arguments.refuse({"--by"}, why);
    if (!reference || reference->origin.column.empty()) {
      arguments.check_without_table(why);
    }
  }
  if (arguments.has("--by")) {
    fit_groups(input, model(arguments.fit.log), arguments);
    return;
  }

  const Data data = read_data(input, arguments);
  FitOptions options = arguments.fit;
  options.log = options.log || data.logs;
  const Family chosen = model(options.log);
  const Execution execution = execution_for("fitting", arguments.threads);
  const Fit fitted =
      about(input.name(), [&] { return fit(data.sample, chosen, options, execution); });
  const Inference inference = about(input.name(), [&] {
    return arguments.format == Format::json
               ? infer_to_save(data.sample, fitted, arguments.inference, execution)
               : infer(data.sample, fitted, arguments.inference, execution);
  });
  report.write([&] {
    return fit_report(data.origin, data.sample, fitted, inference, arguments.cover, execution);
  });
  print_fit(data, fitted, inference, arguments);
}

}  // namespace

std::string fitted_name(const Arguments& arguments) {
  return arguments.family ? arguments.family->name()
                          : "The shape of " + printable(arguments.reference.text);
}

void run_fit(const Arguments& arguments) { fit_file(checked_for_fit(checked_rows(arguments))); }

}  // namespace wasserfit::cli
