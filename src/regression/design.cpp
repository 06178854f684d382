#include "regression/design.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

void check_rows(std::size_t size, const SampleOptions& options) {
  if (size > max_regression_rows) {
    fail("a regression takes at most ", max_regression_rows, " rows, and there are ", size,
         "; join equal rows with `counts`");
  }
  if (!options.weights.empty()) {
    fail(
        "`weights` do not say how many values were observed, which a likelihood needs; use "
        "`counts`");
  }
  if (!options.limits.also_below.empty()) {
    fail("the values of `also_below` have no covariates; give them as rows, with `upper` bounds");
  }
}

Row logarithms_of(Row row) {
  if (row.cell.upper <= 0) {
    fail("`log` needs positive values, and one is ", row.cell.upper,
         row.cell.exact() ? "" : " or less", "; censor it with `censor_below`, or fit without");
  }
  row.cell = {log_of_bound(row.cell.lower), std::log(row.cell.upper), row.cell.count};
  row.seen = {log_of_bound(row.seen.lower), std::log(row.seen.upper)};
  return row;
}

[[noreturn]] void fail_at(const RegressionTerm& term, const Row& row, std::string_view fault) {
  fail("at index ", row.index, ", the covariate ", term.covariate, " ", fault,
       "; mend that row, or leave it out");
}

std::string text_of(const std::string& label) { return label; }
std::string text_of(double number) { return std::isnan(number) ? "" : label_of(number); }

/// Sets the term's labels, too.
template <class Item>
Vector label_codes(RegressionTerm& term, const std::vector<Item>& column, std::span<const Row> rows,
                   const std::vector<std::string>* order) {
  std::set<Item> distinct;
  for (const Row& row : rows) {
    if (text_of(column[row.index]).empty()) {
      fail_at(term, row, "is missing");
    }
    distinct.insert(column[row.index]);
    if (distinct.size() > max_coefficients) {
      fail("the covariate ", term.covariate, " has more than ", max_coefficients,
           " labels, and each needs a coefficient; join some, or give it as numbers");
    }
  }
  term.transform = Transform::labels;
  for (const Item& item : distinct) {
    term.labels.push_back(text_of(item));
  }
  if (order != nullptr) {
    std::ranges::stable_sort(term.labels, {},
                             [&](const auto& label) { return std::ranges::find(*order, label); });
  }
  std::map<Item, double> places;
  for (const Item& item : distinct) {
    places[item] =
        static_cast<double>(std::ranges::find(term.labels, text_of(item)) - term.labels.begin());
  }
  Vector codes;
  for (const Row& row : rows) {
    codes.push_back(places[column[row.index]]);
  }
  return codes;
}

/// Sets the term's range, too.
Vector number_codes(RegressionTerm& term, const Vector& column, std::span<const Row> rows) {
  Vector codes;
  for (const Row& row : rows) {
    if (const std::string fault = fault_of_covariate(term, column[row.index]); !fault.empty()) {
      fail_at(term, row, fault);
    }
    codes.push_back(column[row.index]);
  }
  const auto [low, high] = std::ranges::minmax(codes);
  term.range = {low, high};
  return codes;
}

Vector codes_in(RegressionTerm& term, const Covariates& covariates, std::span<const Row> rows,
                std::size_t size, const std::vector<std::string>* order) {
  const Covariate* covariate = covariates.find(term.covariate);
  if (covariate == nullptr) {
    fail("there is no covariate '", term.covariate, "'; there are ",
         covariates.empty() ? "none" : list_of(covariates, [](auto& each) { return each.first; }));
  }
  if (const std::size_t length = std::visit(std::ranges::size, *covariate); length != size) {
    fail("there are ", size, " values but ", length, " of the covariate ", term.covariate);
  }
  if (const auto* numbers = std::get_if<Vector>(covariate)) {
    return term.transform == Transform::labels ? label_codes(term, *numbers, rows, order)
                                               : number_codes(term, *numbers, rows);
  }
  if (term.transform == Transform::log || term.transform == Transform::arrhenius) {
    fail(name_of(term.transform), "() takes numbers, and the covariate ", term.covariate,
         " holds labels");
  }
  return label_codes(term, std::get<std::vector<std::string>>(*covariate), rows, order);
}

/// Were all of a label's values open on one side, its coefficient would run off to that side.
void check_each_label_is_bounded(const RegressionTerm& term, std::span<const double> codes,
                                 std::span<const Row> rows) {
  std::vector<Interval> bounds(term.labels.size(), {-infinity, infinity});
  for (std::size_t i = 0; i < rows.size() && !bounds.empty(); ++i) {
    Interval& tightest = bounds[static_cast<std::size_t>(codes[i])];
    tightest = {std::max(tightest.lower, rows[i].cell.lower),
                std::min(tightest.upper, rows[i].cell.upper)};
  }
  for (std::size_t k = 0; k < bounds.size(); ++k) {
    if (bounds[k].upper == infinity || bounds[k].lower == -infinity) {
      fail("where ", term.covariate, " is '", term.labels[k], "', ",
           bounds[k].upper == infinity ? "no unit has failed" : "every value is under its limit",
           ", so that label has no estimate; leave its rows out, join it to another, or use a "
           "covariate of numbers");
    }
  }
}

void check_one_kind(std::span<const RegressionTerm> terms) {
  for (const RegressionTerm& term : terms) {
    const auto first = std::ranges::find(terms, term.covariate, &RegressionTerm::covariate);
    if (first->labels.empty() != term.labels.empty()) {
      fail("the covariate ", term.covariate,
           " is used as numbers and as labels; give one of the two a column of its own");
    }
  }
}

}  // namespace

Design::Design(std::span<const double> values, const SampleOptions& options,
               const Covariates& covariates, const RegressOptions& request)
    : terms(terms_of(request)) {
  check_rows(values.size(), options);
  missing = for_each_row(values, options, [&](const Row& row) {
    rows.push_back(request.log ? logarithms_of(row) : row);
    n += row.cell.count;
  });
  all_codes.resize(rows.size() * terms.size());
  for (std::size_t t = 0; t < terms.size(); ++t) {
    const Vector column = codes_in(terms[t], covariates, rows, values.size(),
                                   request.label_order.find(terms[t].covariate));
    if (std::ranges::min(column) == std::ranges::max(column)) {
      fail("the covariate ", terms[t].covariate,
           " is the same in every row, so its effect cannot be seen; drop that term");
    }
    check_each_label_is_bounded(terms[t], column, rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      all_codes[i * terms.size() + t] = column[i];
    }
  }
  check_one_kind(terms);
}

}  // namespace wasserfit::detail
