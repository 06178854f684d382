#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wasserfit/inference.hpp"

namespace wasserfit {

/// Value j of series i is at index i * series_stride + j * value_stride.
struct GridLayout {
  std::size_t series = 0;
  std::size_t length = 0;
  std::size_t series_stride = length;
  std::size_t value_stride = 1;
};

/// Series i runs from index offsets[i] up to offsets[i + 1].
struct RaggedLayout {
  std::span<const std::size_t> offsets;
};

/// The value at index j belongs to series labels[j], which is below `series`.
struct GroupLayout {
  std::size_t series = 0;
  std::span<const std::size_t> labels;
};

using Layout = std::variant<GridLayout, RaggedLayout, GroupLayout>;

struct BatchOptions {
  FitOptions fit = {};
  /// As in `SampleOptions`, and laid out like the values.
  std::span<const double> counts = {};
  std::span<const double> weights = {};
  /// With `raise`, a NaN fails its own series.
  NanPolicy nan_policy = NanPolicy::omit;
  /// Probabilities at which to give each fitted distribution's quantile.
  std::vector<double> quantiles = {};
  /// As in `InferenceOptions`, with `tail` and `per_year`.
  std::vector<double> return_periods = {};
  /// Also run `infer` on each series, with the same seed for all. Far slower than the fits.
  std::optional<InferenceOptions> inference = {};
  /// Keep the sentences of the warnings, as well as their flags.
  bool warning_messages = false;
  /// The figures of `infer` as arrays. For many series of one length they come from a table, which
  /// is thousands of times faster, and agrees with `infer` to within the simulation's own noise.
  std::optional<InferenceOptions> intervals = {};
  /// Keep the corrected distribution of each `inference`, which takes some 20 kB.
  bool distributions = false;
  Tail tail = Tail::upper;
  std::optional<double> per_year = {};

  /// Those that say which plain quantiles to give.
  InferenceOptions levels() const {
    return {.quantiles = quantiles,
            .return_periods = return_periods,
            .tail = tail,
            .per_year = per_year};
  }
};

enum class SeriesStatus : std::uint8_t {
  fitted,
  empty,   ///< It has no values, or all are missing.
  failed,  ///< A single fit of it would throw.
};

std::string_view name_of(SeriesStatus status);

namespace detail {
class IntervalStore;
}

/// The inferences of a batch, held in a few numbers a series. Immutable and cheap to copy.
class BatchIntervals {
 public:
  enum class Part : std::uint8_t { estimate, standard_error, corrected, lower, upper };

  /// An element for each series, with NaN for what is absent. The quantities are the parameters,
  /// the mean, the sd, the quantiles, the return levels, and the probabilities `at` values.
  std::vector<double> figures(std::size_t quantity, Part part) const;

  /// For the library's own use.
  explicit BatchIntervals(std::shared_ptr<const detail::IntervalStore> store)
      : store_(std::move(store)) {}

 private:
  std::shared_ptr<const detail::IntervalStore> store_;
};

/// The members of `Fit` as arrays, with an element for each series. A series that was not fitted
/// has NaN for each real number; its `n` and `missing` still count its values.
struct Batch {
  std::vector<SeriesStatus> status = {};
  Named<std::vector<double>> params = {};
  std::vector<double> mean = {};
  std::vector<double> sd = {};
  std::vector<double> distance = {};
  std::vector<double> unexplained = {};
  std::vector<std::uint64_t> n = {};
  std::vector<std::uint64_t> missing = {};
  std::vector<std::uint64_t> excluded = {};
  /// Bit k stands for `warning_codes[k]`.
  std::vector<std::uint8_t> warning_flags = {};
  /// An array for each of `options.quantiles`, then `options.return_periods`, in the data's own
  /// unit.
  std::vector<std::vector<double>> quantiles = {};

  /// The distinct error messages, of which the first is empty, and which one each series has.
  std::vector<std::string> errors = {};
  std::vector<std::uint32_t> error_index = {};
  /// With `options.warning_messages`: the warnings of each series that has any.
  std::map<std::size_t, std::vector<Warning>> warnings = {};
  /// With `options.inference`: an element for each series, empty if it was not fitted.
  std::vector<std::optional<Inference>> inference = {};
  /// With `options.intervals`. A series without a test has NaN for its p-value.
  std::optional<BatchIntervals> intervals = {};
  std::vector<double> p_value = {};
  std::vector<IntervalMethod> interval_method = {};
  /// With `options.fit.zeros`.
  std::vector<double> zero_share = {};
  /// For samples, and under `Method::mle`: each whole fit, or empty if there is none.
  std::vector<std::optional<Fit>> fits = {};

  std::size_t size() const { return status.size(); }
  /// Why a series was not fitted; empty if it was.
  const std::string& error(std::size_t series) const { return errors.at(error_index.at(series)); }
};

/// Fits each series as `fit` would. Throws if the layout or the options are wrong, but never for
/// what one series holds.
Batch fit_many(std::span<const double> values, const Layout& layout, const Model& model,
               const BatchOptions& options = {}, const Execution& execution = {});

/// The same for samples of any kind, such as censored or dated ones, which `sample` makes on any
/// thread. An `Error` from it fails that series alone. The options' counts and weights do not
/// apply.
Batch fit_many(std::size_t count, const std::function<Sample(std::size_t)>& sample,
               const Model& model, const BatchOptions& options = {},
               const Execution& execution = {});

}  // namespace wasserfit
