#include "batch/recorder.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/affine.hpp"
#include "selection/warnings.hpp"

namespace wasserfit::detail {
namespace {

constexpr unsigned flag_of(std::string_view code) {
  return 1U << (std::ranges::find(warning_codes, code) - warning_codes.begin());
}

template <unsigned flag>
constexpr unsigned flag_if(bool raised) {
  return raised ? flag : 0;
}

}  // namespace

Recorder::Recorder(const Model& model, const BatchOptions& options, std::size_t series)
    : options_(options),
      quick_(!options.inference && options.fit.trim.low == 0 && options.fit.trim.high == 0),
      fixed_loc_(options.fit.fixed.contains("loc")),
      params_(model.parameters().size()) {
  batch_.quantiles.resize(options.quantiles.size() + options.return_periods.size());
  for (std::vector<Vector>* group : {&params_, &batch_.quantiles}) {
    for (Vector& array : *group) {
      array.resize(series, not_a_number);
    }
  }
  for (Vector* array : {&batch_.mean, &batch_.sd, &batch_.distance, &batch_.unexplained}) {
    array->resize(series, not_a_number);
  }
  for (auto* array : {&batch_.n, &batch_.missing, &batch_.excluded}) {
    array->resize(series);
  }
  for (const Parameter& parameter : model.parameters()) {
    batch_.params.set(parameter.name, {});
  }
  batch_.status.resize(series, SeriesStatus::fitted);
  batch_.warning_flags.resize(series);
  batch_.error_index.resize(series);
  batch_.inference.resize(options.inference ? series : 0);
}

void Recorder::count(std::size_t series, std::uint64_t n, std::uint64_t missing) {
  batch_.n[series] = n;
  batch_.missing[series] = missing;
}

void Recorder::record(std::size_t series, const Sample& sample, Fit fit,
                      const Execution& execution) {
  Vector quantiles;
  quantiles.reserve(batch_.quantiles.size());
  for (const double p : options_.quantiles) {
    quantiles.push_back(fit.distribution.quantile(p));
  }
  for (const double period : options_.return_periods) {
    quantiles.push_back(fit.distribution.upper_quantile(1 / period));
  }
  if (options_.inference) {
    batch_.inference[series] = infer(sample, fit, *options_.inference, execution);
  }
  for (std::size_t k = 0; k < quantiles.size(); ++k) {
    batch_.quantiles[k][series] = quantiles[k];
  }
  auto array = params_.begin();
  for (const auto& [name, value] : fit.params) {
    (*array++)[series] = value;
  }
  batch_.mean[series] = fit.mean;
  batch_.sd[series] = fit.sd;
  batch_.distance[series] = fit.distance;
  batch_.unexplained[series] = fit.unexplained;
  batch_.excluded[series] = fit.excluded;
  for (const Warning& warning : fit.warnings) {
    batch_.warning_flags[series] |= static_cast<std::uint8_t>(flag_of(warning.code));
  }
  if (options_.warning_messages && !fit.warnings.empty()) {
    const std::scoped_lock lock(mutex_);
    batch_.warnings.emplace(series, std::move(fit.warnings));
  }
}

bool Recorder::record_quickly(std::size_t series, std::span<const double> sorted,
                              const QuickFit& fit) {
  if (!quick_) {
    return false;
  }
  const auto& [values, unexplained] = fit.solution;
  const double loc = values[values.size() - 2];
  const double scale = values.back();
  // A pointer that owns nothing, since threads would contend for the count of a shared Q0.
  const AffineLaw law(LawPointer(LawPointer(), fit.base.get()), loc, scale);
  const std::size_t excluded =
      fit.all_possible ? 0 : sorted.size() - possible_values(sorted, law).size();
  const DataDoubts doubts = doubts_about(sorted, fit.moments.sd);
  const unsigned flags = flag_if<flag_of("shape_at_limit")>(fit.at_limit) |
                         flag_if<flag_of("outside_support")>(outside_support(
                             static_cast<double>(excluded) / static_cast<double>(sorted.size()))) |
                         flag_if<flag_of("heavy_tail")>(doubts.heavy_tail) |
                         flag_if<flag_of("outlier")>(doubts.outlier) |
                         flag_if<flag_of("few_distinct_values")>(doubts.few_distinct_values);
  if (flags != 0 && options_.warning_messages) {
    return false;
  }
  auto array = batch_.quantiles.begin();
  const auto record_quantile = [&](Probability p) {
    const double x = law.quantile(p);
    (*array++)[series] = options_.fit.log ? std::exp(x) : x;
  };
  for (const double p : options_.quantiles) {
    record_quantile(Probability::from_lower(p));
  }
  for (const double period : options_.return_periods) {
    record_quantile(Probability::from_upper(1 / period));
  }
  for (std::size_t k = 0; k < values.size(); ++k) {
    params_[k][series] = values[k];
  }
  batch_.mean[series] = fixed_loc_ ? loc + scale * fit.overlap.mean : fit.moments.mean();
  batch_.sd[series] = scale * fit.overlap.sd;
  batch_.distance[series] = fit.moments.sd * std::sqrt(unexplained);
  batch_.unexplained[series] = unexplained;
  batch_.excluded[series] = excluded;
  batch_.warning_flags[series] = static_cast<std::uint8_t>(flags);
  return true;
}

void Recorder::record_failure(std::size_t series, SeriesStatus status, const std::string& message) {
  batch_.status[series] = status;
  for (Vector& array : batch_.quantiles) {
    array[series] = not_a_number;
  }
  const std::scoped_lock lock(mutex_);
  const auto next = static_cast<std::uint32_t>(errors_.size() + 1);
  batch_.error_index[series] = errors_.try_emplace(message, next).first->second;
}

Batch Recorder::finish() && {
  auto array = params_.begin();
  for (const auto& entry : batch_.params) {
    batch_.params.set(entry.first, std::move(*array++));
  }
  // Numbered again by their first series, so that threads change nothing.
  std::vector<const std::string*> messages(errors_.size() + 1);
  for (const auto& [message, number] : errors_) {
    messages[number] = &message;
  }
  std::vector<std::uint32_t> renumbered(messages.size());
  batch_.errors = {""};
  for (std::uint32_t& number : batch_.error_index) {
    if (number != 0 && renumbered[number] == 0) {
      renumbered[number] = static_cast<std::uint32_t>(batch_.errors.size());
      batch_.errors.push_back(*messages[number]);
    }
    number = renumbered[number];
  }
  return std::move(batch_);
}

}  // namespace wasserfit::detail
