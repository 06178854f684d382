#pragma once

#include <string>

#include "arguments/cover.hpp"
#include "io/origin.hpp"

namespace wasserfit::cli {

// Each function returns one HTML page that needs no other file. Every string passed in is plain
// text in any encoding: the page escapes it.

std::string fit_report(const Origin& origin, const Sample& sample, const Fit& fit,
                       const Inference& inference, const Cover& cover = {},
                       const Execution& execution = {});

/// The ranking, and then the recommended fit, or else the closest.
std::string rank_report(const Origin& origin, const Sample& sample, const Ranking& ranking,
                        const RankOptions& options, const Cover& cover = {},
                        const Execution& execution = {});

/// `record` is that of the regression and its inference. The pictures are at the first prediction.
std::string regression_report(const Origin& origin, const Regression& regression,
                              const RegressionInference& inference, const Record& record,
                              const Cover& cover = {});

std::string compare_report(const Origin& origin_a, const Distribution& a, const Origin& origin_b,
                           const Distribution& b, const Record& comparison,
                           const Cover& cover = {});

}  // namespace wasserfit::cli
