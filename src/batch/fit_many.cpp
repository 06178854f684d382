#include <algorithm>
#include <cmath>
#include <map>

#include "batch/lanes.hpp"
#include "batch/length_plan.hpp"
#include "batch/recorder.hpp"
#include "batch/series.hpp"
#include "numerics/parallel.hpp"
#include "numerics/sort.hpp"
#include "numerics/text.hpp"
#include "wasserfit/batch.hpp"

namespace wasserfit {
namespace detail {
namespace {

using lanes::tile_width;
using SeriesList = std::span<const std::uint32_t>;

void check_batch(std::size_t size, const Model& model, const BatchOptions& options) {
  check_options(model, options.fit);
  for (const auto& inference : {options.inference, options.intervals}) {
    if (inference) {
      check_options(model, options.fit, *inference);
    }
  }
  check_options(InferenceOptions{options.quantiles, options.return_periods});
  if (!options.counts.empty() && !options.weights.empty()) {
    fail("give `counts` or `weights`, not both");
  }
  if (const std::size_t given = options.counts.size() + options.weights.size();
      given != 0 && given != size) {
    fail("there are ", size, " values but ", given,
         options.counts.empty() ? " `weights`" : " `counts`");
  }
}

/// One call of `fit_many`. Series of a common length share a plan; the others go through `fit`.
class BatchJob {
 public:
  BatchJob(std::span<const double> values, const Layout& layout, const Model& model,
           const BatchOptions& options, const Execution& execution)
      : values_(values),
        index_(layout, values.size()),
        model_(model),
        options_(options),
        execution_(execution),
        recorder_(model, options, index_.size()) {}

  Batch run() && {
    std::vector<std::uint32_t> singles;
    for (const auto& [length, series] : by_length()) {
      if (const auto plan =
              LengthPlan::make(model_, options_.fit, length, series.size(), stage(0))) {
        fit_by_plan(*plan, length, series);
      } else {
        singles.insert(singles.end(), series.begin(), series.end());
      }
    }
    // Empty series are so cheap that threads would only queue for them.
    std::erase_if(singles, [&](std::uint32_t series) { return record_if_empty(series); });
    const Execution outer = stage(singles.size());
    if (singles.size() == 1) {
      fit_singly(singles[0], outer);
    } else {
      parallel_for(singles.size(), outer,
                   [&](std::size_t i, const Execution& inner) { fit_singly(singles[i], inner); });
    }
    return std::move(recorder_).finish();
  }

 private:
  enum class Kind : std::uint8_t { plain, empty, other };

  /// For the next `series` series, with their progress as a share of the whole job.
  Execution stage(std::size_t series) {
    Execution part{execution_.threads, execution_.stop};
    if (execution_.progress) {
      part.progress = [this, series, before = done_](double share) {
        const double done = static_cast<double>(before) + share * static_cast<double>(series);
        execution_.progress(done / static_cast<double>(std::max<std::size_t>(index_.size(), 1)));
      };
    }
    done_ += series;
    return part;
  }

  /// Counts the values of a series. A plain one needs no check by `Sample`.
  Kind survey(std::size_t series) {
    const double floor = options_.fit.log ? 0 : -infinity;
    std::uint64_t items = 0;
    std::uint64_t usable = 0;
    index_.for_each(series, [&](std::size_t i) {
      ++items;
      usable += static_cast<unsigned>(values_[i] > floor) & (values_[i] < infinity ? 1U : 0U);
    });
    const auto weights = options_.counts.empty() ? options_.weights : options_.counts;
    if (usable == items && items > 0 && weights.empty()) {
      recorder_.count(series, items, 0);
      return Kind::plain;
    }
    std::uint64_t missing = 0;
    double n = 0;
    index_.for_each(series, [&](std::size_t i) {
      if (std::isnan(values_[i])) {
        ++missing;
      } else if (weights.empty() || weights[i] > 0) {
        n += options_.counts.empty() ? 1 : weights[i];
      }
    });
    recorder_.count(series, static_cast<std::uint64_t>(std::min(n, 1e18)), missing);
    if (missing > 0 && options_.nan_policy == NanPolicy::raise) {
      return Kind::other;
    }
    if (missing == items) {
      return Kind::empty;
    }
    return usable + missing == items && weights.empty() ? Kind::plain : Kind::other;
  }

  /// The plain series by their number of values, and all others under 0.
  std::map<std::size_t, std::vector<std::uint32_t>> by_length() {
    constexpr std::size_t per_task = 1024;
    kinds_.resize(index_.size());
    parallel_for((kinds_.size() + per_task - 1) / per_task, stage(0),
                 [&](std::size_t task, const Execution&) {
                   const std::size_t end = std::min((task + 1) * per_task, kinds_.size());
                   for (std::size_t series = task * per_task; series < end; ++series) {
                     kinds_[series] = survey(series);
                   }
                 });
    std::map<std::size_t, std::vector<std::uint32_t>> lists;
    for (std::uint32_t series = 0; series < kinds_.size(); ++series) {
      lists[kinds_[series] == Kind::plain ? recorder_.n(series) : 0].push_back(series);
    }
    return lists;
  }

  bool record_if_empty(std::size_t series) {
    static const std::string message = "there are no values, or all are missing";
    if (kinds_[series] != Kind::empty) {
      return false;
    }
    recorder_.record_failure(series, SeriesStatus::empty, message);
    ++done_;
    return true;
  }

  void fit_singly(std::size_t series, const Execution& execution) {
    try {
      const Vector counts = index_.gather(series, options_.counts);
      const Vector weights = index_.gather(series, options_.weights);
      const Sample sample(index_.gather(series, values_), {counts, weights, options_.nan_policy},
                          execution);
      recorder_.count(series, sample.n(), sample.missing());
      recorder_.record(series, sample, fit(sample, model_, options_.fit, execution), execution);
    } catch (const Error& error) {
      recorder_.record_failure(series, SeriesStatus::failed, error.what());
    }
  }

  void fit_by_plan(const LengthPlan& plan, std::size_t length, SeriesList series) {
    const auto network = length <= lanes::max_network_length ? lanes::sorting_network(length)
                                                             : std::vector<lanes::Exchange>();
    const IntervalTable* table = recorder_.table_for(model_, length, series.size());
    const std::size_t per_task =
        options_.inference || (options_.intervals && table == nullptr) ? 1 : 32 * tile_width;
    const auto task = [&](std::size_t i, const Execution& inner) {
      SeriesList left = series.subspan(i * per_task);
      left = left.first(std::min(per_task, left.size()));
      LengthPlan::Solver solver(plan,
                                !options_.quantiles.empty() || !options_.return_periods.empty());
      // One row more, where a gap at the end of a series is written.
      lanes::Lines tile((length + 1) * tile_width);
      Vector sorted(length);
      while (!left.empty()) {
        const SeriesList group = left.first(std::min(tile_width, left.size()));
        left = left.subspan(group.size());
        load(group, tile);
        lanes::sort_columns(tile, network);
        for (std::size_t column = 0; column < group.size(); ++column) {
          for (std::size_t row = 0; row < length; ++row) {
            sorted[row] = tile[row * tile_width + column];
          }
          if (network.empty()) {
            sort_finite(sorted);
          }
          fit_sorted(group[column], sorted, solver, table, inner);
        }
      }
    };
    parallel_for((series.size() + per_task - 1) / per_task, stage(series.size()), task);
  }

  /// Puts each series, without its gaps, in a column of the tile.
  void load(SeriesList group, std::span<double> tile) const {
    for (std::size_t column = 0; column < group.size(); ++column) {
      double* place = &tile[column];
      index_.for_each(group[column], [&place, values = values_](std::size_t i) {
        const double x = values[i];
        *place = x + 0.0;  // -0 becomes 0.
        place += std::isnan(x) ? 0 : tile_width;
      });
    }
  }

  void fit_sorted(std::size_t series, Vector& sorted, LengthPlan::Solver& solver,
                  const IntervalTable* table, const Execution& execution) {
    if (options_.fit.log) {
      std::ranges::transform(sorted, sorted.begin(), [](double x) { return std::log(x); });
    }
    try {
      const QuickFit* quick = solver.solve(sorted);
      if (quick != nullptr && table != nullptr) {
        recorder_.record_intervals(series, *table, sorted, quick->solution.values, execution);
      }
      if (quick == nullptr) {
        fit_singly(series, execution);
      } else if (!recorder_.record_quickly(series, sorted, *quick)) {
        const Sample sample(options_.fit.log ? index_.gather(series, values_) : sorted,
                            {.nan_policy = NanPolicy::omit}, execution);
        const Problem problem(sample, model_, options_.fit, execution);
        recorder_.record(series, sample, complete_fit(problem, options_.fit, quick->solution),
                         execution);
      }
    } catch (const Error& error) {
      recorder_.record_failure(series, SeriesStatus::failed, error.what());
    }
  }

  std::span<const double> values_;
  SeriesIndex index_;
  const Model& model_;
  const BatchOptions& options_;
  const Execution& execution_;
  Recorder recorder_;
  std::vector<Kind> kinds_;
  std::size_t done_ = 0;
};

}  // namespace
}  // namespace detail

std::string_view name_of(SeriesStatus status) {
  constexpr std::array<std::string_view, 3> names{"fitted", "empty", "failed"};
  return names.at(static_cast<std::size_t>(status));
}

Batch fit_many(std::span<const double> values, const Layout& layout, const Model& model,
               const BatchOptions& options, const Execution& execution) {
  detail::check_batch(values.size(), model, options);
  return detail::BatchJob(values, layout, model, options, execution).run();
}

}  // namespace wasserfit
