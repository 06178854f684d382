#include "wasserfit/batch.hpp"

#include <nanobind/stl/array.h>

#include <limits>

#include "rows.hpp"

namespace wasserfit::python {
namespace {

using Indices = Vector<std::size_t>;

/// A layout, and the array that it points into.
struct OwnedLayout {
  Layout layout;
  Indices indices = {};
};

template <class Enum>
Array<std::uint8_t> codes_of(const std::vector<Enum>& items) {
  std::vector<std::uint8_t> codes(items.size());
  std::ranges::transform(items, codes.begin(),
                         [](Enum each) { return static_cast<std::uint8_t>(each); });
  return array_of(std::move(codes));
}

nb::dict arrays_of(Named<std::vector<double>>& columns) {
  nb::dict arrays;
  for (const auto& [name, column] : columns) {
    // A `Named` lends its values only as constants, but this one is about to go.
    arrays[nb::cast(name)] = array_of(std::move(const_cast<std::vector<double>&>(column)));
  }
  return arrays;
}

/// Adds `figures(i)` for each i of the quantiles and then the return periods, keyed by those.
nb::dict with_quantiles(nb::dict fields, const InferenceOptions& options, const auto& figures) {
  std::size_t next = 0;
  for (const auto& [name, keys] : {std::pair("quantiles", options.quantiles),
                                   std::pair("return_levels", options.return_periods)}) {
    nb::dict keyed;
    for (const double key : keys) {
      keyed[nb::float_(key)] = figures(next++);
    }
    fields[name] = keyed;
  }
  return fields;
}

/// Each estimate is its number among the quantities, from which Python asks for its arrays.
nb::dict inference_arrays(Batch& batch, const InferenceOptions& options) {
  std::size_t next = 0;
  nb::dict params;
  for (const auto& entry : batch.params) {
    params[nb::cast(entry.first)] = next++;
  }
  nb::dict fields = dict_of({{"params", params},
                             {"mean", next++},
                             {"sd", next++},
                             {"source", *batch.intervals},
                             {"p_value", array_of(std::move(batch.p_value))},
                             {"interval_method", codes_of(batch.interval_method)},
                             {"level", options.level}});
  fields = with_quantiles(fields, options, [&](std::size_t) { return next++; });
  nb::dict probabilities;
  for (const double value : options.at) {
    probabilities[nb::float_(value)] = next++;
  }
  fields["probabilities"] = probabilities;
  return fields;
}

/// It infers too if `draws` is among the options.
BatchOptions batch_options(const Model& model, const Record& named) {
  const auto asked = options_of<InferenceOptions>(named);
  return {.fit = options_for(model, options_of<FitOptions>(named)),
          .quantiles = asked.quantiles,
          .return_periods = asked.return_periods,
          .intervals = named["draws"].is_null() ? std::nullopt : std::optional(asked),
          .tail = asked.tail,
          .per_year = asked.per_year};
}

/// What only the whole fits state.
nb::dict fit_arrays(const std::vector<std::optional<Fit>>& fits) {
  constexpr double absent = std::numeric_limits<double>::quiet_NaN();
  std::vector<std::int64_t> censored;
  std::vector<double> loglik;
  std::vector<double> aic;
  std::vector<std::string_view> methods;
  std::vector<WarningPairs> sampling_warnings;
  for (const std::optional<Fit>& fit : fits) {
    censored.push_back(fit ? static_cast<std::int64_t>(fit->censored) : 0);
    loglik.push_back(fit ? fit->loglik.value_or(absent) : absent);
    aic.push_back(fit ? fit->aic.value_or(absent) : absent);
    methods.push_back(fit ? name_of(fit->options.method) : "");
    sampling_warnings.push_back(fit ? pairs_of(fit->sampling.warnings) : WarningPairs());
  }
  return dict_of({{"censored", array_of(std::move(censored))},
                  {"loglik", array_of(std::move(loglik))},
                  {"aic", array_of(std::move(aic))},
                  {"method", methods},
                  {"sampling_warnings", sampling_warnings}});
}

nb::dict batch_arrays(Batch batch, const BatchOptions& options) {
  const bool inferring = options.intervals.has_value();
  const InferenceOptions asked = options.intervals.value_or(options.levels());
  const nb::object inference = inferring ? nb::object(inference_arrays(batch, asked)) : nb::none();
  const nb::dict fields =
      dict_of({{"inference", inference},
               {"log", options.fit.log},
               {"whole_fits", fit_arrays(batch.fits)},
               {"status", codes_of(batch.status)},
               {"params", arrays_of(batch.params)},
               {"zero_share",
                options.fit.zeros ? nb::cast(array_of(std::move(batch.zero_share))) : nb::none()},
               {"mean", array_of(std::move(batch.mean))},
               {"sd", array_of(std::move(batch.sd))},
               {"distance", array_of(std::move(batch.distance))},
               {"unexplained", array_of(std::move(batch.unexplained))},
               {"n", array_of(std::move(batch.n))},
               {"missing", array_of(std::move(batch.missing))},
               {"excluded", array_of(std::move(batch.excluded))},
               {"warning_flags", array_of(std::move(batch.warning_flags))},
               {"errors", batch.errors},
               {"error_index", array_of(std::move(batch.error_index))}});
  return with_quantiles(fields, asked,
                        [&](std::size_t i) { return array_of(std::move(batch.quantiles[i])); });
}

nb::dict fit_layout(const Rows& rows, const OwnedLayout& owned, const Model& model,
                    const Record& named, const Execution& execution) {
  check_options(options_of<InferenceOptions>(named));
  const SampleOptions columns = rows.options(0, rows.values.size());
  BatchOptions options = batch_options(model, named);
  options.counts = columns.counts;
  options.weights = columns.weights;
  options.nan_policy = columns.nan_policy;
  return batch_arrays(
      without_gil(
          [&] { return fit_many(span_of(rows.values), owned.layout, model, options, execution); }),
      options);
}

/// Series i is the run of rows from offsets[i] up to offsets[i + 1].
nb::dict fit_runs(const Rows& rows, const Indices& offsets, const Model& model, const Record& named,
                  const Execution& execution) {
  const BatchOptions options = batch_options(model, named);
  check_options(model, options.fit, options_of<InferenceOptions>(named));
  const auto sample = [&](std::size_t i) {
    return rows.sample(offsets(i), offsets(i + 1) - offsets(i), {.threads = 1});
  };
  return batch_arrays(
      without_gil([&] { return fit_many(offsets.size() - 1, sample, model, options, execution); }),
      options);
}

nb::dict fit_samples(const std::vector<Sample>& samples, const Model& model, const Record& named,
                     const Execution& execution) {
  const BatchOptions options = batch_options(model, named);
  const auto sample = [&](std::size_t i) { return samples[i]; };
  return batch_arrays(
      without_gil([&] { return fit_many(samples.size(), sample, model, options, execution); }),
      options);
}

}  // namespace

void bind_batch(nb::module_& module) {
  module.attr("warning_codes") = warning_codes;
  module.attr("statuses") = std::array{name_of(SeriesStatus::fitted), name_of(SeriesStatus::empty),
                                       name_of(SeriesStatus::failed)};
  module.attr("interval_methods") =
      std::array{name_of(IntervalMethod::none), name_of(IntervalMethod::implicit_bootstrap),
                 name_of(IntervalMethod::asymptotic), name_of(IntervalMethod::profile_likelihood)};
  nb::class_<BatchIntervals>(module, "BatchIntervals")
      .def("figures", [](const BatchIntervals& self, std::size_t quantity, std::uint8_t part) {
        return array_of(without_gil(
            [&] { return self.figures(quantity, static_cast<BatchIntervals::Part>(part)); }));
      });
  nb::class_<OwnedLayout>(module, "Layout")
      .def_static("grid",
                  [](std::size_t series, std::size_t length, std::size_t series_stride,
                     std::size_t value_stride) {
                    return OwnedLayout{GridLayout{series, length, series_stride, value_stride}};
                  })
      .def_static("ragged",
                  [](const Indices& offsets) {
                    return OwnedLayout{RaggedLayout{span_of(offsets)}, offsets};
                  })
      .def_static("groups", [](std::size_t series, const Indices& labels) {
        return OwnedLayout{GroupLayout{series, span_of(labels)}, labels};
      });
  module.def("fit_layout", fit_layout);
  module.def("fit_runs", fit_runs);
  module.def("fit_samples", fit_samples);
}

}  // namespace wasserfit::python
