#pragma once

#include "report/estimates.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {

/// What the pages of `fit` and `rank` say of one fit, as markup. It refers to its arguments.
class FitSections {
 public:
  /// `record` is that of the fit and its inference.
  FitSections(const Record& record, const Origin& origin, const Sample& sample, const Fit& fit,
              const InferenceOptions& options, const Cover& cover, const Execution& execution);

  const Glosses& glosses() const { return glosses_; }
  Quantities requested() const;
  /// The quantity that was asked for last, as `result` has it; or nothing.
  std::string answer(const Record& result) const;
  /// Any parameters that have a symbol, the distance and the test.
  std::string summary() const;
  /// The estimates, notes and figures.
  std::string details() const;

 private:
  std::string estimates() const;

  const Record& record_;
  const Origin& origin_;
  const Fit& fit_;
  const Cover& cover_;
  const Execution& execution_;
  InferenceOptions options_;
  Diagnostics diagnostics_;
  Glosses glosses_;
};

/// For under the heading: the data, and how they were fitted.
std::vector<std::string> facts_of(const Origin& origin, const Sample& sample,
                                  const FitOptions& options);

}  // namespace wasserfit::cli
