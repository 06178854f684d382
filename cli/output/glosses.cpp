#include "output/glosses.hpp"

#include <fmt/format.h>

#include "wasserfit/diagnostics.hpp"
#include "wasserfit/titles.hpp"

namespace wasserfit::cli {

Glosses glosses_of(const Model& model, bool log, const InferenceOptions& options,
                   const Sampling& sampling, bool life_study) {
  Glosses glosses;
  for (const Parameter& parameter : model.parameters()) {
    if (const std::string symbol = symbol_of(model, parameter.name); !symbol.empty() && !log) {
      glosses.set(parameter.name, symbol);
    }
  }
  const Quantities requested = requested_quantities(options);
  auto quantity = requested.begin();
  for (const double probability : options.quantiles) {
    if (life_study && probability <= 0.5) {
      glosses.set(quantity->title, fmt::format("B{:.10g} life", 100 * probability));
    }
    ++quantity;
  }
  for (const double period : options.return_periods) {
    glosses.set(quantity++->title, fmt::format("{} {:.3g}%", chance_meaning(options),
                                               100 * chance_of(period, sampling, options)));
  }
  return glosses;
}

Quantities worth_showing(Quantities quantities, bool life_study) {
  std::erase_if(quantities, [&](const Quantity& each) { return life_study && each.is_period; });
  return quantities;
}

Quantities Wording::operator()(Quantities quantities) const {
  quantities = worth_showing(std::move(quantities), life_study);
  for (Quantity& quantity : quantities) {
    if (const std::string* gloss = glosses.find(quantity.title)) {
      quantity.title += " (" + *gloss + ")";
    }
  }
  return quantities;
}

}  // namespace wasserfit::cli
