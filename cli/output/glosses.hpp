#pragma once

#include "output/quantities.hpp"

namespace wasserfit::cli {

/// What a client calls a quantity, by its title: "β" for a Weibull's "c", the exceedance
/// probability of a return level, or in a life study "B10 life".
using Glosses = Named<std::string>;
Glosses glosses_of(const Model& model, bool log, const InferenceOptions& options,
                   const Sampling& sampling, bool life_study);

/// In a life study, all but the return periods.
Quantities worth_showing(Quantities quantities, bool life_study);

/// Suits quantities to the terminal. In a life study their titles get glosses, and return periods
/// are left out; elsewhere nothing changes.
struct Wording {
  bool life_study = false;
  Glosses glosses = {};

  static Wording of_lives(const Model& model, bool log, const InferenceOptions& options) {
    return {true, glosses_of(model, log, options, {}, true)};
  }
  Quantities operator()(Quantities quantities) const;
};

}  // namespace wasserfit::cli
