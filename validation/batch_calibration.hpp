#pragma once

#include "calibration.hpp"

/// Many samples at once, through the table of `fit_many`, at the default seed and draws.
namespace wasserfit::validation {

inline Batch batch_of(auto values_of, GridLayout grid, const Model& model,
                      const FitOptions& fitting, const InferenceOptions& options) {
  std::vector<double> all;
  for (std::size_t i = 0; i < grid.series; ++i) {
    const std::vector<double> values = values_of(i);
    all.insert(all.end(), values.begin(), values.end());
  }
  return fit_many(all, grid, model, {.fit = fitting, .intervals = options});
}

inline std::optional<double> unless_nan(double x) {
  return std::isnan(x) ? std::nullopt : std::optional(x);
}

inline std::vector<Estimate> estimates_of(const Batch& batch, std::size_t quantity) {
  using enum BatchIntervals::Part;
  std::vector<Estimate> all;
  for (const double value : batch.intervals->figures(quantity, estimate)) {
    all.push_back({value});
  }
  for (const auto& [part, member] : {std::pair(corrected, &Estimate::corrected),
                                     {lower, &Estimate::lower},
                                     {upper, &Estimate::upper}}) {
    const std::vector<double> figures = batch.intervals->figures(quantity, part);
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].*member = unless_nan(figures[i]);
    }
  }
  return all;
}

inline Calibration calibrate_in_batch(const Setting& setting, std::uint64_t repetitions) {
  Tally tally(setting, repetitions);
  const Batch batch =
      batch_of([&](std::size_t i) { return tally.values(i); }, {repetitions, setting.n},
               tally.model(), setting.options, tally.options());
  std::vector<Inference> inferences(batch.size());
  std::size_t quantity = 0;
  const auto spread_next = [&](auto store) {
    const std::vector<Estimate> estimates = estimates_of(batch, quantity++);
    for (std::size_t i = 0; i < estimates.size(); ++i) {
      store(inferences[i], estimates[i]);
    }
  };
  for (const auto& entry : batch.params) {
    spread_next([&](Inference& to, const Estimate& each) { to.params.set(entry.first, each); });
  }
  quantity += 2;  // The mean and the sd.
  for (const double p : setting.quantiles) {
    spread_next([&](Inference& to, const Estimate& each) { to.quantiles.push_back({each, p}); });
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    inferences[i].p_value = unless_nan(batch.p_value[i]);
    tally.add(inferences[i]);
  }
  return tally.result();
}

}  // namespace wasserfit::validation
