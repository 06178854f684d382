#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "wasserfit/geometry.hpp"
#include "wasserfit/rank.hpp"

namespace wasserfit::cli {

// Each function returns one HTML page that needs no other file. Every string passed in, or
// returned by a hook, is plain text in any encoding: the page escapes it.

/// How the command line words things, so that the page and the terminal agree.
struct Wording {
  /// A message of the library, with its options spelled as flags.
  std::function<std::string(std::string_view)> message;
  /// A value, perhaps infinite, with the digits to show a difference of `resolution`: its standard
  /// error or the data's sd. That is 0 for a value that stands alone, such as a distance.
  std::function<std::string(double value, double resolution)> number;
};

/// Where values came from.
struct Origin {
  /// A file's name, or a model's expression.
  std::string name;
  /// Empty if there is none.
  std::string column = {};
  std::uint64_t missing = 0;
};

/// `options` are those that gave `inference`.
std::string fit_report(const Origin& origin, const Sample& sample, const Fit& fit,
                       const Inference& inference, const InferenceOptions& options,
                       const Wording& wording, const Execution& execution = {});

/// The ranking, and then the recommended fit, or else the closest.
std::string rank_report(const Origin& origin, const Sample& sample, const Ranking& ranking,
                        const InferenceOptions& options, const Wording& wording,
                        const Execution& execution = {});

std::string compare_report(const Origin& origin_a, const Distribution& a, const Origin& origin_b,
                           const Distribution& b, const Comparison& comparison,
                           const Wording& wording);

}  // namespace wasserfit::cli
