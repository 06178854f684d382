#include "wasserfit/titles.hpp"

#include "families/definition.hpp"

namespace wasserfit {
namespace {

struct Customs {
  std::string title;
  Named<std::string> symbols = {};
};

/// Null for a model that goes by its name.
const Customs* customs_of(const Model& model) {
  static const Named<std::string> weibull{{"c", "β"}, {"scale", "η"}};
  static const Named<Customs> all{{"laplace", {"Laplace"}},
                                  {"gumbel", {"Gumbel"}},
                                  {"gumbel_min", {"Gumbel for minima"}},
                                  {"rayleigh", {"Rayleigh"}},
                                  {"halfnormal", {"half-normal"}},
                                  {"student_t", {"Student t"}},
                                  {"pearson3", {"Pearson III"}},
                                  {"weibull", {"Weibull", weibull}},
                                  {"gev", {"generalised extreme value"}},
                                  {"gpd", {"generalised Pareto"}},
                                  {"loglogistic", {"log-logistic"}},
                                  {"gennormal", {"symmetric generalised normal"}},
                                  {"gno", {"generalised normal"}},
                                  {"glo", {"generalised logistic"}},
                                  {"pareto", {"Pareto"}},
                                  {"invgamma", {"inverse gamma"}},
                                  {"invgauss", {"inverse Gaussian"}},
                                  {"burr", {"Burr XII"}},
                                  {"johnsonsu", {"Johnson SU"}},
                                  {"cauchy", {"Cauchy"}},
                                  {"exponential1", {"one-parameter exponential"}},
                                  {"gamma2", {"two-parameter gamma"}},
                                  {"weibull2", {"two-parameter Weibull", weibull}},
                                  {"lognormal2", {"two-parameter lognormal"}},
                                  {"loglogistic2", {"two-parameter log-logistic"}},
                                  {"log_pearson3", {"log-Pearson III"}}};
  return detail::is_built_in(model) ? all.find(model.name()) : nullptr;
}

}  // namespace

std::string title_of(const Model& model, bool log) {
  const Customs* customs = customs_of(model);
  const std::string& title = customs != nullptr ? customs->title : model.name();
  const detail::FamilyDefinition* definition = detail::family_of(model);
  return log && (definition == nullptr || !definition->of_logs) ? "log-" + title : title;
}

std::string symbol_of(const Model& model, std::string_view parameter) {
  const Customs* customs = customs_of(model);
  const std::string* symbol = customs != nullptr ? customs->symbols.find(parameter) : nullptr;
  return symbol != nullptr ? *symbol : "";
}

}  // namespace wasserfit
