#include "output/rank_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/fit_table.hpp"
#include "output/glosses.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

constexpr std::size_t most_contenders = 8;

std::string across_table(const Record& across, const Quantities& requested,
                         const RankOptions& options) {
  const bool observed = std::ranges::any_of(
      requested, [&](const Quantity& each) { return !observed_text(across, each).empty(); });
  const std::string part =
      requested.at(0).in(across)["corrected"].is_null() ? "estimate" : "corrected";
  Aligned table("<>>");
  table.add({"across families", part,
             interval_title(options.inference.level, name_of(options.inference.side))},
            observed ? "the data's own" : "");
  for (const Quantity& each : requested) {
    table.add({each.title, figure_text(across, each, part), interval_text(across, each)},
              observed_text(across, each));
  }
  return table.take() + wrapped(across["advice"].text()) + "\n";
}

std::string observed_lines(const Record& fit, const Quantities& requested) {
  std::string text;
  for (const Quantity& each : requested) {
    if (const std::string own = observed_text(fit, each); !own.empty()) {
      text += fmt::format("The data's own {}: {}\n", each.title, own);
    }
  }
  return text.empty() ? text : text + "\n";
}

/// The weightiest, or without a pool the closest; the leading one is always among them.
Record::List contenders(const Record& ranking, const Record& leading) {
  Record::List fits = ranking["fits"].list();
  const Record& weights = ranking["across_families"]["weights"];
  const auto weight = [&](const Record& fit) {
    return weights[fit["family"].text()].is_null() ? 0 : weights[fit["family"].text()].number();
  };
  std::ranges::stable_sort(fits, std::greater(), [&](const Record& fit) {
    return std::pair(fit["family"] == leading["family"], weight(fit));
  });
  if (fits.size() > most_contenders) {
    fits.resize(
        std::min(most_contenders, weights.is_null() ? fits.size() : weights.fields().size()));
  }
  return fits;
}

std::string contenders_table(const Record& ranking, const Record::List& fits,
                             const Quantities& requested, const InferenceOptions& options) {
  const auto any_has = [&](const char* part) {
    return std::ranges::any_of(fits, [&](const Record& fit) {
      return std::ranges::any_of(
          requested, [&](const Quantity& each) { return !each.in(fit)[part].is_null(); });
    });
  };
  std::vector<Column> columns = ranking_columns(fits);
  if (!ranking["across_families"].is_null()) {
    std::erase_if(columns, [&](const Column& column) {
      return fits.size() < ranking["fits"].list().size() &&
             (column.title == "unexplained" || column.title == "excluded");
    });
    columns.insert(columns.begin() + 1, weight_column(ranking));
  }
  add_requested(columns, requested, options, any_has("lower") && requested.size() == 1,
                any_has("corrected"));
  FitTable table(std::move(columns), 1);
  std::ranges::for_each(fits, [&](const Record& fit) { table.add(fit); });
  const std::string text = table.take();
  return requested.empty() ? text
                           : text + (any_has("corrected") ? table.legend("Figures")
                                                          : "Quantiles are plain estimates.\n");
}

std::string rest_text(const Record& ranking, const Record::List& shown) {
  Named<std::uint64_t> counts{{"in the pool", 0},
                              {"rejected", 0},
                              {"with impossible values", 0},
                              {"not fitted", 0},
                              {"others", 0}};
  for (const Record& fit : ranking["fits"].list()) {
    const std::string_view kind =
        !ranking["across_families"]["weights"][fit["family"].text()].is_null() ? "in the pool"
        : !fit["error"].is_null()                                              ? "not fitted"
        : fit["verdict"]["rejected"].flag()                                    ? "rejected"
        : warning_codes_text(fit).find("impossible_values") != std::string::npos
            ? "with impossible values"
            : "others";
    const auto is_it = [&](const Record& each) { return each["family"] == fit["family"]; };
    counts.set(kind, counts[kind] + (std::ranges::none_of(shown, is_it) ? 1 : 0));
  }
  std::vector<std::string> parts;
  for (const auto& [kind, count] : counts) {
    parts.insert(parts.end(), count > 0 ? 1 : 0, fmt::format("{} {}", count, kind));
  }
  return parts.empty() ? ""
                       : wrapped("Not shown: " + joined(parts, ", ") + ". --format csv lists all.");
}

std::string parameters_text(const Record& fit, const Wording& worded) {
  std::vector<std::string> parts;
  for (const auto& [name, estimate] : fit["params"].fields()) {
    const Column figure = figure_column(worded({parameter_quantity(name)})[0], false);
    parts.push_back(figure.title + " " + figure.cell(fit));
  }
  return joined(parts, ", ");
}

}  // namespace

Record across_as_fit(const Record& ranking, const Record& leading) {
  const Record& across = ranking["across_families"];
  Record fit = across.is_null() ? across : leading;
  for (const auto& [name, field] : across.fields()) {
    fit.set(name, field);
  }
  return fit;
}

Column weight_column(const Record& ranking) {
  return {
      "weight", [&ranking](const Record& fit) {
        return percent_text(ranking["across_families"]["weights"][fit["family"].text()].number());
      }};
}

std::string rank_text(const Record& ranking, const Record& leading, const Origin& origin,
                      const RankOptions& options, bool life_study) {
  const Family model = family(leading["family"].text());
  const Wording worded =
      life_study ? Wording::of_lives(model, options.fit.log, options.inference) : Wording();
  const Quantities requested = worded(requested_quantities(options.inference));
  const Record fixed = OptionTable<FitOptions>::get(options.fit)["fixed"];
  FitOptions fitting = options.fit;
  fitting.method = parse_method(leading["method"].text());
  Record counts = leading;
  counts.set("extremes", ranking["extremes"]);
  std::string text = fmt::format("Families{} fitted to {}: {}\n\n",
                                 fixed.fields().empty() ? "" : " with " + params_text(fixed),
                                 subject_text(origin, fitting), count_text(counts));
  const Record across = across_as_fit(ranking, leading);
  const bool asked = !requested.empty();
  if (asked) {
    text += across.is_null() ? observed_lines(leading, requested)
                             : across_table(across, requested, options);
  }
  const Record& recommended = ranking["recommended"];
  text += recommended.is_null() ? "Recommended: none\n"
                                : fmt::format("Recommended: {} ({})\n", recommended.text(),
                                              parameters_text(leading, worded));
  const Record::List shown = contenders(ranking, leading);
  text += wrapped("Why: " + ranking["reason"].text() + ".") + "\n" +
          contenders_table(ranking, shown, requested, options.inference) +
          rest_text(ranking, shown);
  if (!recommended.is_null() &&
      ranking["fits"].list().size() <= most_contenders) {  // There is room for its fit.
    text += fmt::format("\nThe fit of {}:\n{}", recommended.text(),
                        fit_text(leading, worded(all_quantities(model.parameters(), options.fit,
                                                                options.inference))));
  } else if (leading["distance_of_values"].flag()) {
    text += "The parameters of " + leading["family"].text() + " describe the natural logarithms.\n";
  } else {
    text += lines_text(leading["verdict"]["units"]);
  }
  return across.is_null() || asked
             ? text
             : fmt::format("{}Add {}--quantile or --at for figures across the families.\n", text,
                           life_study ? "" : "--return-period, ");
}

}  // namespace wasserfit::cli
