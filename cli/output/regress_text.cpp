#include "output/regress_text.hpp"

#include "output/csv.hpp"
#include "text/aligned.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

Quantities coefficient_quantities(const Record& regression) {
  Quantities all;
  for (const std::string list : {"coefficients", "ratios"}) {
    for (const auto& field : regression[list].fields()) {
      const std::string name = (list == "ratios" ? "ratio:" : "") + field.first;
      all.push_back({printable(name), name, name,
                     [list, key = field.first](const Record& whole) -> const Record& {
                       return whole[list][key];
                     }});
    }
  }
  return all;
}

std::string aligned(const TextRows& rows) {
  Aligned table("<>>>");
  for (const auto& row : rows) {
    table.add(row);
  }
  return table.take();
}

}  // namespace

Quantities predicted_quantities(const Record& regression, std::size_t prediction) {
  InferenceOptions options;
  for (const char* name : {"tail", "per_year"}) {
    OptionTable<InferenceOptions>::set(options, name, regression[name]);
  }
  const Record& figures = regression["predictions"].list().at(prediction);
  for (const Record& quantile : figures["quantiles"].list()) {
    const Record& period = quantile["return_period"];
    (period.is_null() ? options.quantiles : options.return_periods)
        .push_back((period.is_null() ? quantile["probability"] : period).number());
  }
  for (const Record& probability : figures["probabilities"].list()) {
    options.at.push_back(probability["value"].number());
  }
  Quantities all = requested_quantities(options);
  for (Quantity& quantity : all) {
    quantity.in = [prediction, in = quantity.in](const Record& whole) -> const Record& {
      return in(whole["predictions"].list()[prediction]);
    };
  }
  return all;
}

TextRows coefficient_rows(const Record& regression, const Wording& worded) {
  return estimate_rows(regression, worded(coefficient_quantities(regression)));
}

TextRows test_rows(const Record& regression) {
  TextRows rows{{"test of the term", "p-value", "likelihood ratio", "df"}};
  for (const Record& test : regression["tests"].list()) {
    rows.push_back({printable(test["term"].text()), p_value_text(test["p_value"].number()),
                    number_text(test["statistic"].number(), 1),
                    std::to_string(test["degrees_of_freedom"].whole())});
  }
  return rows;
}

TextRows prediction_rows(const Record& regression, std::size_t prediction, const Wording& worded) {
  TextRows rows = estimate_rows(regression, worded(predicted_quantities(regression, prediction)));
  rows[0][0] = "given " + given_text(regression["predictions"].list()[prediction]["given"]);
  return rows;
}

std::string given_text(const Record& given) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : given.fields()) {
    parts.push_back(printable(
        name + " = " +
        (value.kind() == Record::Kind::text ? value.text() : exact_text(value.number()))));
  }
  return joined(parts, ", ");
}

std::string regression_text(const Record& regression, const Wording& worded) {
  std::string text = aligned(coefficient_rows(regression, worded)) + "\n";
  if (!regression["tests"].list().empty()) {
    text += aligned(test_rows(regression)) + "\n";
  }
  for (std::size_t i = 0; i < regression["predictions"].list().size(); ++i) {
    text += aligned(prediction_rows(regression, i, worded)) + "\n";
  }
  Aligned quality("<");
  for (const auto& [label, remark] : quality_remarks(regression)) {
    quality.add({label}, remark);
  }
  return text + quality.take() + "\n" + wrapped(regression["advice"].text());
}

std::string regression_csv(const Record& regression) {
  Record::List rows;
  const auto add = [&](const Quantities& quantities, const std::string& given) {
    for (const Quantity& quantity : quantities) {
      rows.push_back(quantity.in(regression));
      rows.back().set("name", {quantity.csv_name});
      rows.back().set("given", {given});
    }
  };
  add(coefficient_quantities(regression), "");
  for (const Record& test : regression["tests"].list()) {
    rows.emplace_back(test).set("name", {"test:" + test["term"].text()});
  }
  for (std::size_t i = 0; i < regression["predictions"].list().size(); ++i) {
    add(predicted_quantities(regression, i),
        given_text(regression["predictions"].list()[i]["given"]));
  }
  return csv_table(csv_fields({"name", "given", "estimate", "standard_error", "lower", "upper",
                               "statistic", "degrees_of_freedom", "p_value"}),
                   rows);
}

}  // namespace wasserfit::cli
