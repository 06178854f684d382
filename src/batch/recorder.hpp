#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "batch/interval_store.hpp"
#include "batch/length_plan.hpp"
#include "selection/complete_fit.hpp"
#include "wasserfit/batch.hpp"

namespace wasserfit::detail {

/// Fills a `Batch`. Different series may be recorded from different threads.
class Recorder {
 public:
  Recorder(const Model& model, const BatchOptions& options, std::size_t series, bool keep_fits);

  void count(std::size_t series, std::uint64_t n, std::uint64_t missing);
  std::uint64_t n(std::size_t series) const { return batch_.n[series]; }

  /// Null unless intervals are asked for, and series of this length get them from a table.
  const IntervalTable* table_for(const Model& model, std::size_t length, std::size_t series);
  /// Does nothing if the table does not serve these values.
  void record_intervals(std::size_t series, const IntervalTable& table,
                        std::span<const double> sorted, const Vector& values,
                        const Execution& execution);

  /// Runs any inference that the series still lacks. If either throws, nothing is recorded.
  void record(std::size_t series, const Sample& sample, Fit fit, const Execution& execution);

  /// The same without making a `Fit`, from the values or logarithms that were fitted. Returns false
  /// if one is needed after all: for trimming, inference or the sentences of warnings.
  bool record_quickly(std::size_t series, std::span<const double> sorted, const QuickFit& fit);

  void record_failure(std::size_t series, SeriesStatus status, const std::string& message);

  Batch finish() &&;

 private:
  bool lacks_intervals(std::size_t series) const {
    return store_ && batch_.interval_method[series] == IntervalMethod::none;
  }
  void store(std::size_t series, const Vector& values, const FitFigures& figures, const Law& law,
             bool log, std::span<const Probability> probabilities);

  const BatchOptions& options_;
  const FamilyDefinition* family_;
  /// Whether the options let a result be recorded quickly.
  bool quick_;
  bool keeps_mean_;
  std::vector<Probability> probabilities_;
  Batch batch_;
  std::shared_ptr<IntervalStore> store_;
  std::vector<Vector> params_;

  std::mutex mutex_;
  /// Numbered as they come, from 1.
  std::map<std::string, std::uint32_t> errors_;
};

}  // namespace wasserfit::detail
