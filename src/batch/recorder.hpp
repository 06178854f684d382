#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "batch/length_plan.hpp"
#include "selection/complete_fit.hpp"
#include "wasserfit/batch.hpp"

namespace wasserfit::detail {

/// Fills a `Batch`. Different series may be recorded from different threads.
class Recorder {
 public:
  Recorder(const Model& model, const BatchOptions& options, std::size_t series);

  void count(std::size_t series, std::uint64_t n, std::uint64_t missing);
  std::uint64_t n(std::size_t series) const { return batch_.n[series]; }

  /// Runs the inference if it is asked for. If either throws, nothing is recorded.
  void record(std::size_t series, const Sample& sample, Fit fit, const Execution& execution);

  /// The same without making a `Fit`, from the values or logarithms that were fitted. Returns false
  /// if one is needed after all: for trimming, inference or the sentences of warnings.
  bool record_quickly(std::size_t series, std::span<const double> sorted, const QuickFit& fit);

  void record_failure(std::size_t series, SeriesStatus status, const std::string& message);

  Batch finish() &&;

 private:
  void store(std::size_t series, const Vector& values, const FitFigures& figures, const Law& law);

  const BatchOptions& options_;
  /// Whether the options let a result be recorded quickly.
  bool quick_;
  bool keeps_mean_;
  std::vector<Probability> probabilities_;
  Batch batch_;
  std::vector<Vector> params_;

  std::mutex mutex_;
  /// Numbered as they come, from 1.
  std::map<std::string, std::uint32_t> errors_;
};

}  // namespace wasserfit::detail
