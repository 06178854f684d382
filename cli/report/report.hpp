#pragma once

#include <string>

#include "io/origin.hpp"
#include "wasserfit/geometry.hpp"
#include "wasserfit/rank.hpp"

namespace wasserfit::cli {

// Each function returns one HTML page that needs no other file. Every string passed in is plain
// text in any encoding: the page escapes it.

/// `options` are those that gave `inference`.
std::string fit_report(const Origin& origin, const Sample& sample, const Fit& fit,
                       const Inference& inference, const InferenceOptions& options,
                       const Execution& execution = {});

/// The ranking, and then the recommended fit, or else the closest.
std::string rank_report(const Origin& origin, const Sample& sample, const Ranking& ranking,
                        const InferenceOptions& options, const Execution& execution = {});

std::string compare_report(const Origin& origin_a, const Distribution& a, const Origin& origin_b,
                           const Distribution& b, const Comparison& comparison);

}  // namespace wasserfit::cli
