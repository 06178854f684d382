#include "batch/recorder.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/affine.hpp"
#include "inference/quantity.hpp"

namespace wasserfit::detail {

Recorder::Recorder(const Model& model, const BatchOptions& options, std::size_t series,
                   bool keep_fits)
    : options_(options),
      family_(family_of(model)),
      quick_(!options.inference && window_of(options.fit.trim).whole()),
      keeps_mean_(keeps_mean(model, options.fit)),
      probabilities_(probabilities_of(options.levels())),
      params_(model.parameters().size()) {
  batch_.quantiles.resize(probabilities_.size());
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
  batch_.zero_share.resize(options.fit.zeros ? series : 0, not_a_number);
  batch_.inference.resize(options.inference ? series : 0);
  batch_.fits.resize(keep_fits ? series : 0);
  if (options.intervals) {
    store_ = std::make_shared<IntervalStore>(
        series, figures_of(model, options.fit, *options.intervals).size());
    batch_.intervals.emplace(store_);
    batch_.p_value.resize(series, not_a_number);
    batch_.interval_method.resize(series, IntervalMethod::none);
  }
}

const IntervalTable* Recorder::table_for(const Model& model, std::size_t length,
                                         std::size_t series) {
  return store_
             ? store_->add_table(length, IntervalTable::make(model, options_.fit,
                                                             *options_.intervals, length, series))
             : nullptr;
}

void Recorder::record_intervals(std::size_t series, const IntervalTable& table,
                                std::span<const double> sorted, const Vector& values,
                                const Execution& execution) {
  const auto entered = table.enter(sorted, values, execution);
  if (entered) {
    store_->add(series, entered->first);
    batch_.p_value[series] = entered->second;
    batch_.interval_method[series] = IntervalMethod::implicit_bootstrap;
  }
}

void Recorder::count(std::size_t series, std::uint64_t n, std::uint64_t missing) {
  batch_.n[series] = n;
  batch_.missing[series] = missing;
}

void Recorder::store(std::size_t series, const Vector& values, const FitFigures& figures,
                     const Law& law, bool log, std::span<const Probability> probabilities) {
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    const double x = law.quantile(probabilities[k]);
    batch_.quantiles[k][series] = log ? std::exp(x) : x;
  }
  for (std::size_t k = 0; k < values.size(); ++k) {
    params_[k][series] = values[k];
  }
  batch_.mean[series] = figures.mean;
  batch_.sd[series] = figures.sd;
  batch_.distance[series] = figures.distance;
  batch_.unexplained[series] = figures.unexplained;
  batch_.excluded[series] = figures.excluded;
  batch_.warning_flags[series] = static_cast<std::uint8_t>(figures.warnings);
}

void Recorder::record(std::size_t series, const Sample& sample, Fit fit,
                      const Execution& execution) {
  const InferenceOptions levels = options_for(sample.sampling(), options_.levels());
  check_options(levels);
  if (options_.inference) {
    batch_.inference[series] = infer(sample, fit, *options_.inference, execution);
    if (!options_.distributions) {
      batch_.inference[series]->distribution.reset();
    }
  }
  if (lacks_intervals(series)) {
    const Inference inference = infer(sample, fit, *options_.intervals, execution);
    store_->add(series, inference);
    batch_.p_value[series] = inference.p_value.value_or(not_a_number);
    batch_.interval_method[series] = inference.interval_method;
  }
  FitFigures figures{fit.mean, fit.sd, fit.distance, fit.unexplained, fit.excluded};
  for (const Warning& warning : fit.warnings) {
    figures.warnings |= flag_of(warning.code);
  }
  store(series, values_in_order(fit.params), figures, *fit.distribution.law(), false,
        probabilities_of(levels));
  if (!batch_.fits.empty()) {
    batch_.fits[series] = fit;
  }
  if (fit.zero_share) {
    batch_.zero_share[series] = *fit.zero_share;
  }
  if (options_.warning_messages && !fit.warnings.empty()) {
    const std::scoped_lock lock(mutex_);
    batch_.warnings.emplace(series, std::move(fit.warnings));
  }
}

bool Recorder::record_quickly(std::size_t series, std::span<const double> sorted,
                              const QuickFit& fit) {
  if (!quick_ || lacks_intervals(series)) {
    return false;
  }
  const Vector& values = fit.solution.values;
  const double loc = values[values.size() - 2];
  const double scale = values.back();
  const bool negative = sorted.front() < 0 && !options_.fit.log;
  if (negative && options_.fit.support == Support::positive) {
    return false;  // A single fit says what is wrong.
  }
  const bool positive = !negative && !options_.fit.log && options_.fit.support != Support::real;
  const LawPointer made = positive && !fit.base ? family_->standard(values) : nullptr;
  // A pointer that owns nothing, since threads would contend for the count of a shared Q0.
  const AffineLaw law(LawPointer(LawPointer(), made ? made.get() : fit.base.get()), loc, scale);
  const auto zeros = sorted.front() == 0 && !options_.fit.log
                         ? std::ranges::upper_bound(sorted, 0.0) - sorted.begin()
                         : 0;
  const FitFigures figures = figures_of(
      {fit.moments, fit.solution.unexplained, loc + scale * fit.overlap.mean,
       scale * fit.overlap.sd, fit.at_limit,
       fit.all_possible ? Exclusion{} : exclusion_of(sorted, law),
       data_warnings(sorted, fit.moments.sd) |
           zero_warnings(static_cast<double>(zeros) / static_cast<double>(sorted.size())) |
           (positive ? positive_warnings(law) : 0)},
      keeps_mean_);
  if (figures.warnings != 0 && options_.warning_messages) {
    return false;
  }
  store(series, values, figures, law, options_.fit.log, probabilities_);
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
