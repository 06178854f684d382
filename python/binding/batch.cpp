#include "wasserfit/batch.hpp"

#include <nanobind/stl/array.h>

#include "binding.hpp"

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
nb::dict batch_arrays(const Values& values, const OptionalValues& counts,
                      const OptionalValues& weights, bool omit, const OwnedLayout& owned,
                      const Model& model, const Record& named, const Execution& execution) {
  const SampleOptions sampling = sample_options(counts, weights, omit);
  const auto asked = options_of<InferenceOptions>(named);
  check_options(asked);
  const bool inferring = !named["draws"].is_null();
  const BatchOptions options{.fit = options_for(model, options_of<FitOptions>(named)),
                             .counts = sampling.counts,
                             .weights = sampling.weights,
                             .nan_policy = sampling.nan_policy,
                             .quantiles = asked.quantiles,
                             .return_periods = asked.return_periods,
                             .intervals = inferring ? std::optional(asked) : std::nullopt,
                             .tail = asked.tail,
                             .per_year = asked.per_year};
  Batch batch = without_gil(
      [&] { return fit_many(span_of(values), owned.layout, model, options, execution); });
  const nb::object inference = inferring ? nb::object(inference_arrays(batch, asked)) : nb::none();
  const nb::dict fields =
      dict_of({{"inference", inference},
               {"log", options.fit.log},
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

}  // namespace

void bind_batch(nb::module_& module) {
  module.attr("warning_codes") = warning_codes;
  module.attr("statuses") = std::array{name_of(SeriesStatus::fitted), name_of(SeriesStatus::empty),
                                       name_of(SeriesStatus::failed)};
  module.attr("interval_methods") =
      std::array{name_of(IntervalMethod::none), name_of(IntervalMethod::implicit_bootstrap),
                 name_of(IntervalMethod::asymptotic)};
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
  module.def("fit_many", batch_arrays);
}

}  // namespace wasserfit::python
