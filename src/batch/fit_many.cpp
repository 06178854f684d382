#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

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
  check_options(options.levels());
  if (!options.counts.empty() && !options.weights.empty()) {
    fail("give `counts` or `weights`, not both");
  }
  if (const std::size_t given = options.counts.size() + options.weights.size();
      given != 0 && given != size) {
    fail("there are ", size, " values but ", given,
         options.counts.empty() ? " `weights`" : " `counts`");
  }
}

void fit_one(std::size_t series, const std::function<Sample(std::size_t)>& make, const Model& model,
             const FitOptions& options, Recorder& recorder, const Execution& execution) {
  try {
    const Sample sample = make(series);
    recorder.count(series, sample.n(), sample.missing());
    recorder.record(series, sample, fit(sample, model, options, execution), execution);
  } catch (const Error& error) {
    recorder.record_failure(series, SeriesStatus::failed, error.what());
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
        execution_(execution) {}

  Batch run() && {
    survey();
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
    return std::move(*recorder_).finish();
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

  double floor() const { return options_.fit.log ? 0 : -infinity; }
  std::span<const double> weights() const {
    return options_.counts.empty() ? options_.weights : options_.counts;
  }

  std::size_t usable(std::size_t series) const {
    if (const auto items = index_.in_place(series, values_);
        !items.empty() && lanes::all_above(items, floor())) {
      return items.size();
    }
    std::size_t count = 0;
    index_.for_each(series, [&, least = floor()](std::size_t i) {
      count += static_cast<unsigned>(values_[i] > least) & (values_[i] < infinity ? 1U : 0U);
    });
    return count;
  }

  /// Counts the values of a series that may have gaps. A plain one needs no check by `Sample`.
  Kind count_with_gaps(std::size_t series) {
    const std::size_t items = index_.length(series);
    const auto weights = this->weights();
    std::uint64_t missing = 0;
    double n = 0;
    index_.for_each(series, [&](std::size_t i) {
      if (std::isnan(values_[i])) {
        ++missing;
      } else if (weights.empty() || weights[i] > 0) {
        n += options_.counts.empty() ? 1 : weights[i];
      }
    });
    recorder_->count(series, static_cast<std::uint64_t>(std::min(n, 1e18)), missing);
    if (missing > 0 && options_.nan_policy == NanPolicy::raise) {
      return Kind::other;
    }
    if (missing == items) {
      return Kind::empty;
    }
    return weights.empty() && usable(series) + missing == items ? Kind::plain : Kind::other;
  }

  /// Makes the recorder, and finds each series' kind and counts.
  void survey() {
    constexpr std::size_t per_task = 1024;
    kinds_.resize(index_.size());
    const std::size_t tasks = (kinds_.size() + per_task - 1) / per_task;
    const auto series_of = [&](std::size_t task) {
      return std::views::iota(task * per_task, std::min((task + 1) * per_task, kinds_.size()));
    };
    const auto find_whole = [&](std::size_t task, const Execution&) {
      // The results' memory takes as long to get as the values take to read, so the two overlap.
      if (task == 0) {
        recorder_.emplace(model_, options_, index_.size(), options_.fit.method == Method::mle);
      }
      for (const std::size_t series : series_of(task)) {
        lanes::prefetch(index_.in_place(std::min(series + tile_width, kinds_.size() - 1), values_));
        const std::size_t items = index_.length(series);
        const bool whole = items > 0 && weights().empty() && usable(series) == items;
        kinds_[series] = whole ? Kind::plain : Kind::other;
      }
    };
    parallel_for(std::max<std::size_t>(tasks, 1), stage(0), find_whole);
    parallel_for(tasks, stage(0), [&](std::size_t task, const Execution&) {
      for (const std::size_t series : series_of(task)) {
        if (kinds_[series] == Kind::plain) {
          recorder_->count(series, index_.length(series), 0);
        } else {
          kinds_[series] = count_with_gaps(series);
        }
      }
    });
  }

  /// The plain series by their number of values, and all others under 0.
  std::map<std::size_t, std::vector<std::uint32_t>> by_length() const {
    std::map<std::size_t, std::vector<std::uint32_t>> lists;
    const auto key = [&](std::uint32_t series) {
      return kinds_[series] == Kind::plain ? recorder_->n(series) : 0;
    };
    for (std::uint32_t first = 0, end = 0; first < kinds_.size(); first = end) {
      while (end < kinds_.size() && key(end) == key(first)) {
        ++end;
      }
      std::vector<std::uint32_t>& list = lists[key(first)];
      list.resize(list.size() + (end - first));
      std::iota(list.end() - (end - first), list.end(), first);
    }
    return lists;
  }

  bool record_if_empty(std::size_t series) {
    static const std::string message = "there are no values, or all are missing";
    if (kinds_[series] != Kind::empty) {
      return false;
    }
    recorder_->record_failure(series, SeriesStatus::empty, message);
    ++done_;
    return true;
  }

  void fit_singly(std::size_t series, const Execution& execution) {
    const auto sample = [&](std::size_t) {
      const Vector counts = index_.gather(series, options_.counts);
      const Vector weights = index_.gather(series, options_.weights);
      return Sample(index_.gather(series, values_), {counts, weights, options_.nan_policy},
                    execution);
    };
    fit_one(series, sample, model_, options_.fit, *recorder_, execution);
  }

  void fit_by_plan(const LengthPlan& plan, std::size_t length, SeriesList series) {
    const bool by_network = length <= lanes::max_network_length;
    const auto network =
        by_network ? lanes::sorting_network(length) : std::vector<lanes::Exchange>();
    const IntervalTable* table = recorder_->table_for(model_, length, series.size());
    const std::size_t per_task =
        options_.inference || (options_.intervals && table == nullptr) ? 1 : 32 * tile_width;
    const auto task = [&](std::size_t i, const Execution& inner) {
      SeriesList left = series.subspan(i * per_task);
      left = left.first(std::min(per_task, left.size()));
      LengthPlan::Solver solver(plan,
                                !options_.quantiles.empty() || !options_.return_periods.empty());
      // One row more, where a gap at the end of a series is written.
      lanes::Lines tile((length + 1) * tile_width);
      Vector columns(length * tile_width);
      while (!left.empty()) {
        const SeriesList group = left.first(std::min(tile_width, left.size()));
        left = left.subspan(group.size());
        load(group, length, tile);
        if (by_network) {
          lanes::sort_columns(std::span(tile).first(columns.size()), network);
        }
        lanes::read_columns(tile, columns);
        for (std::size_t column = 0; column < group.size(); ++column) {
          if (column < left.size()) {
            lanes::prefetch(index_.in_place(left[column], values_));
          }
          const auto sorted = std::span(columns).subspan(column * length, length);
          if (!by_network) {
            sort_finite(sorted);
          }
          fit_sorted(group[column], sorted, solver, table, inner);
        }
      }
    };
    parallel_for((series.size() + per_task - 1) / per_task, stage(series.size()), task);
  }

  /// Puts each series, without its gaps, in a column of the tile.
  void load(SeriesList group, std::size_t length, std::span<double> tile) const {
    std::array<const double*, tile_width> whole{};
    for (std::size_t column = 0; column < group.size(); ++column) {
      const auto items = index_.in_place(group[column], values_);
      whole[column] = items.size() == length ? items.data() : nullptr;
    }
    if (std::ranges::count(whole, nullptr) == 0) {
      lanes::write_columns(whole, tile.first(length * tile_width));
      return;
    }
    for (std::size_t column = 0; column < group.size(); ++column) {
      double* place = &tile[column];
      index_.for_each(group[column], [&place, values = values_](std::size_t i) {
        const double x = values[i];
        *place = x + 0.0;  // -0 becomes 0.
        place += std::isnan(x) ? 0 : tile_width;
      });
    }
  }

  void fit_sorted(std::size_t series, std::span<double> sorted, LengthPlan::Solver& solver,
                  const IntervalTable* table, const Execution& execution) {
    if (options_.fit.log) {
      std::ranges::transform(sorted, sorted.begin(), [](double x) { return std::log(x); });
    }
    try {
      const QuickFit* quick = solver.solve(sorted);
      if (quick != nullptr && table != nullptr) {
        recorder_->record_intervals(series, *table, sorted, quick->solution.values, execution);
      }
      if (quick == nullptr) {
        fit_singly(series, execution);
      } else if (!recorder_->record_quickly(series, sorted, *quick)) {
        const Sample sample(options_.fit.log ? index_.gather(series, values_)
                                             : Vector(sorted.begin(), sorted.end()),
                            {.nan_policy = NanPolicy::omit}, execution);
        const Problem problem(sample.data(), model_, options_.fit, execution);
        recorder_->record(series, sample, complete_fit(problem, options_.fit, quick->solution),
                          execution);
      }
    } catch (const Error& error) {
      recorder_->record_failure(series, SeriesStatus::failed, error.what());
    }
  }

  std::span<const double> values_;
  SeriesIndex index_;
  const Model& model_;
  const BatchOptions& options_;
  const Execution& execution_;
  std::optional<Recorder> recorder_;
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
  BatchOptions resolved = options;
  resolved.fit = options_for(model, options.fit);
  return detail::BatchJob(values, layout, model, resolved, execution).run();
}

// A sample may bring its own rate, so each is checked against the return periods on its own.
Batch fit_many(std::size_t count, const std::function<Sample(std::size_t)>& sample,
               const Model& model, const BatchOptions& options, const Execution& execution) {
  check_options(model, options.fit);
  detail::Recorder recorder(model, options, count, true);
  detail::parallel_for(count, execution, [&](std::size_t series, const Execution& inner) {
    detail::fit_one(series, sample, model, options.fit, recorder, inner);
  });
  return std::move(recorder).finish();
}

}  // namespace wasserfit
