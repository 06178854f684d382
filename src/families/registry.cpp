#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "families/definition.hpp"
#include "numerics/text.hpp"

// A new family is a source file in builtin/ that defines NAME_family(), and its name in this list.
// clang-format off
#define WASSERFIT_FAMILIES(entry) \
  entry(normal) \
  entry(uniform) \
  entry(logistic) \
  entry(laplace) \
  entry(exponential) \
  entry(gumbel) \
  entry(gumbel_min) \
  entry(rayleigh) \
  entry(halfnormal) \
  entry(student_t) \
  entry(gamma) \
  entry(pearson3) \
  entry(lognormal) \
  entry(weibull) \
  entry(gev) \
  entry(gpd) \
  entry(loglogistic) \
  entry(gennormal) \
  entry(gno) \
  entry(glo) \
  entry(pareto) \
  entry(invgamma) \
  entry(invgauss) \
  entry(beta) \
  entry(burr) \
  entry(johnsonsu) \
  entry(kappa) \
  entry(cauchy)
// clang-format on

namespace wasserfit {
namespace detail {

#define WASSERFIT_DECLARE(name) FamilyDefinition name##_family();
WASSERFIT_FAMILIES(WASSERFIT_DECLARE)

namespace {

/// The number of letters to insert, remove or change to turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

[[noreturn]] void fail_unknown(std::string_view name, std::string_view lower_case) {
  constexpr std::size_t longest_shown = 40;
  const auto distance = [&](const Family& candidate) {
    const std::string_view head = lower_case.substr(0, longest_shown);
    return candidate.name().starts_with(head)
               ? 0
               : std::min(edit_distance(head, candidate.name()),
                          edit_distance(head, candidate.scipy_name()));
  };
  std::vector<Family> nearest = families();
  nearest.insert(nearest.end(), named_forms().begin(), named_forms().end());
  std::ranges::stable_sort(nearest, {}, distance);
  fail("there is no family '", name.substr(0, longest_shown), "'; the nearest are ",
       list_of(std::span(nearest).first(3), [](const Family& each) { return each.name(); }));
}

}  // namespace
}  // namespace detail

const std::vector<Family>& families() {
#define WASSERFIT_MAKE(name) detail::make_family(detail::name##_family()),
  static const std::vector<Family> all{WASSERFIT_FAMILIES(WASSERFIT_MAKE)};
  return all;
}

const std::vector<Family>& named_forms() {
  static const std::vector<Family> all = [] {
    const auto form = [](std::string name, std::string_view of, bool logs = false) {
      detail::FamilyDefinition definition =
          *detail::family_of(*std::ranges::find(families(), of, &Family::name));
      definition.description = logs ? detail::join(of, " of the logarithms, also called lp3")
                                    : detail::join(of, " with loc = 0");
      definition.name = std::move(name);
      definition.loc_is_zero = !logs;
      definition.of_logs = logs;
      definition.of_lives = of == "weibull";
      definition.model = {};
      return detail::make_family(std::move(definition));
    };
    return std::vector{form("exponential1", "exponential"), form("gamma2", "gamma"),
                       form("weibull2", "weibull"),         form("lognormal2", "lognormal"),
                       form("loglogistic2", "loglogistic"), form("log_pearson3", "pearson3", true)};
  }();
  return all;
}

bool detail::is_built_in(const Model& model) {
  return std::ranges::count(families(), model.definition(), &Model::definition) +
             std::ranges::count(named_forms(), model.definition(), &Model::definition) >
         0;
}

const Family& family(std::string_view name) {
  std::string lower_case(name);
  for (char& letter : lower_case) {
    letter =
        letter == '-' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  for (const Family& candidate : families()) {
    if (candidate.name() == lower_case || (!name.empty() && candidate.scipy_name() == lower_case)) {
      return candidate;
    }
  }
  const auto form = std::ranges::find(
      named_forms(), lower_case == "lp3" ? "log_pearson3" : lower_case, &Family::name);
  if (form == named_forms().end()) {
    detail::fail_unknown(name, lower_case);
  }
  return *form;
}

}  // namespace wasserfit
