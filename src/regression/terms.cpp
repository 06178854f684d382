#include "regression/terms.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/text.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr double freezing_kelvin = 273.15;
constexpr double kelvin_per_electronvolt = 11604.518;

std::string_view part_name(bool of_scale) { return of_scale ? "log_scale" : "loc"; }

double code_of(const RegressionTerm& term, const std::variant<double, std::string>& value) {
  const double* number = std::get_if<double>(&value);
  if (term.transform == Transform::labels) {
    const std::string label = number != nullptr ? label_of(*number) : std::get<std::string>(value);
    const auto found = std::ranges::find(term.labels, label);
    if (found == term.labels.end()) {
      fail("in `given`, ", term.covariate, " is '", label, "', and the data have only ",
           list_of(term.labels, std::identity()));
    }
    return static_cast<double>(found - term.labels.begin());
  }
  const std::string fault = number != nullptr
                                ? fault_of_covariate(term, *number)
                                : join("is '", std::get<std::string>(value), "', and not a number");
  if (!fault.empty()) {
    fail("in `given`, ", term.covariate, " ", fault);
  }
  return std::get<double>(value);
}

}  // namespace

std::size_t width_of(const RegressionTerm& term) {
  return term.transform == Transform::labels ? term.labels.size() - 1 : 1;
}

double column_at(const RegressionTerm& term, double code, std::size_t k) {
  switch (term.transform) {
    case Transform::log:
      return std::log(code);
    case Transform::arrhenius:
      return kelvin_per_electronvolt / (code + freezing_kelvin);
    case Transform::labels:
      return code == static_cast<double>(k + 1) ? 1 : 0;
    default:
      return code;
  }
}

std::string term_text(const RegressionTerm& term) {
  return term.transform == Transform::none
             ? term.covariate
             : join(name_of(term.transform), "(", term.covariate, ")");
}

std::string term_name(const RegressionTerm& term) {
  return join(part_name(term.of_scale), ":",
              term.transform == Transform::labels ? term.covariate : term_text(term));
}

std::string contrast_name(const RegressionTerm& term, std::size_t k) {
  return join(term.covariate, "=", term.labels[k + 1]);
}

std::string coefficient_name(const RegressionTerm& term, std::size_t k) {
  return term.transform == Transform::labels
             ? join(part_name(term.of_scale), ":", contrast_name(term, k))
             : term_name(term);
}

std::vector<std::string> coefficient_names(const Model& model,
                                           std::span<const RegressionTerm> terms) {
  std::vector<std::string> names;
  for (const bool of_scale : {false, true}) {
    names.emplace_back(part_name(of_scale));
    for (const RegressionTerm& term : terms) {
      for (std::size_t k = 0; term.of_scale == of_scale && k < width_of(term); ++k) {
        names.push_back(coefficient_name(term, k));
      }
    }
  }
  for (const Shape& shape : family_of(model)->shapes) {
    names.push_back(shape.name);
  }
  return names;
}

std::vector<RegressionTerm> terms_of(const RegressOptions& options) {
  if (options.loc.size() + options.scale.size() > max_coefficients) {
    fail("a regression can have at most ", max_coefficients, " coefficients; drop some terms");
  }
  std::vector<RegressionTerm> terms;
  for (const bool of_scale : {false, true}) {
    for (const std::string& text : of_scale ? options.scale : options.loc) {
      terms.push_back(parse_term(text));
      terms.back().of_scale = of_scale;
    }
  }
  return terms;
}

std::string label_of(double number) {
  std::array<char, 400> digits{};
  char* const first = digits.data();
  return {first,
          std::to_chars(first, first + digits.size(), number + 0.0, std::chars_format::fixed).ptr};
}

std::string fault_of_covariate(const RegressionTerm& term, double number) {
  if (!(std::abs(number) < 1e150)) {
    return std::isnan(number) ? "is missing" : join("is ", number, ", which is too large");
  }
  if (term.transform == Transform::log && number <= 0) {
    return join("is ", number, ", which has no logarithm");
  }
  if (term.transform == Transform::arrhenius && number <= -freezing_kelvin) {
    return join("is ", number, ", which is no temperature in degrees Celsius");
  }
  return "";
}

Vector codes_of(std::span<const RegressionTerm> terms, const Given& given) {
  for (const auto& entry : given) {
    if (std::ranges::find(terms, entry.first, &RegressionTerm::covariate) == terms.end()) {
      fail("`given` names '", entry.first,
           "', which is in no term; name a covariate itself, such as ", terms.front().covariate);
    }
  }
  Vector codes;
  for (const RegressionTerm& term : terms) {
    if (!given.contains(term.covariate)) {
      fail("`given` needs a value of ", term.covariate);
    }
    codes.push_back(code_of(term, given[term.covariate]));
  }
  return codes;
}

LocScale placement_at(std::span<const RegressionTerm> terms, std::span<const double> coefficients,
                      std::span<const double> codes) {
  std::size_t next = 0;
  const auto sum_of = [&](bool of_scale) {
    double sum = coefficients[next++];
    for (std::size_t t = 0; t < terms.size(); ++t) {
      for (std::size_t k = 0; terms[t].of_scale == of_scale && k < width_of(terms[t]); ++k) {
        sum += coefficients[next++] * column_at(terms[t], codes[t], k);
      }
    }
    return sum;
  };
  const double loc = sum_of(false);
  return {loc, std::exp(sum_of(true))};
}

}  // namespace detail

std::string_view name_of(Transform transform) {
  constexpr std::array<std::string_view, 4> names{"none", "log", "arrhenius", "labels"};
  return names.at(static_cast<std::size_t>(transform));
}

RegressionTerm parse_term(std::string_view text) {
  RegressionTerm term{std::string(text)};
  for (const Transform transform : {Transform::log, Transform::arrhenius, Transform::labels}) {
    const std::string opening = detail::join(name_of(transform), "(");
    if (text.starts_with(opening) && text.ends_with(')')) {
      term = {std::string(text.substr(opening.size(), text.size() - opening.size() - 1)),
              transform};
    }
  }
  if (term.covariate.empty()) {
    detail::fail("the term '", text, "' names no column; write COL, log(COL), arrhenius(COL) or ",
                 "labels(COL)");
  }
  return term;
}

}  // namespace wasserfit
