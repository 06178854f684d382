#include "wasserfit/batch.hpp"

#include <nanobind/stl/array.h>

#include <limits>

#include "binding.hpp"

namespace wasserfit::python {
namespace {

using Indices = Vector<std::size_t>;

/// A layout, and the array that it points into.
struct OwnedLayout {
  Layout layout;
  Indices indices = {};
};

/// One figure of each series' inference, with NaN for what is absent.
Array<double> gather(const Batch& batch, const auto& figure) {
  constexpr double absent = std::numeric_limits<double>::quiet_NaN();
  std::vector<double> values;
  values.reserve(batch.size());
  for (const auto& inference : batch.inference) {
    values.push_back(inference ? std::optional<double>(figure(*inference)).value_or(absent)
                               : absent);
  }
  return array_of(std::move(values));
}

nb::dict estimates(const Batch& batch,
                   const std::function<const Estimate&(const Inference&)>& quantity) {
  const auto field = [&](auto member) {
    return gather(batch, [&](const Inference& inference) { return quantity(inference).*member; });
  };
  return dict_of({{"estimate", field(&Estimate::estimate)},
                  {"standard_error", field(&Estimate::standard_error)},
                  {"corrected", field(&Estimate::corrected)},
                  {"lower", field(&Estimate::lower)},
                  {"upper", field(&Estimate::upper)}});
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

nb::dict inference_arrays(const Batch& batch, const InferenceOptions& options) {
  nb::dict params;
  for (const auto& entry : batch.params) {
    params[nb::cast(entry.first)] = estimates(
        batch, [&](const Inference& each) -> const Estimate& { return each.params[entry.first]; });
  }
  std::vector<std::string_view> methods;
  methods.reserve(batch.size());
  for (const auto& inference : batch.inference) {
    methods.push_back(name_of(inference ? inference->interval_method : IntervalMethod::none));
  }
  const nb::dict fields =
      dict_of({{"params", params},
               {"mean", estimates(batch, &Inference::mean)},
               {"sd", estimates(batch, &Inference::sd)},
               {"p_value", gather(batch, [](const Inference& each) { return each.p_value; })},
               {"interval_method", methods},
               {"level", options.level}});
  return with_quantiles(fields, options, [&](std::size_t i) {
    return estimates(
        batch, [&](const Inference& each) -> const Estimate& { return each.quantiles.at(i); });
  });
}

/// It infers too if `draws` is among the options.
nb::dict batch_arrays(const Values& values, const OptionalValues& counts,
                      const OptionalValues& weights, bool omit, const OwnedLayout& owned,
                      const Model& model, const Record& named, const Execution& execution) {
  const SampleOptions sampling = sample_options(counts, weights, omit);
  const auto asked = options_of<InferenceOptions>(named);
  check_options(asked);
  const bool inferring = !named["draws"].is_null();
  const BatchOptions options{.fit = options_of<FitOptions>(named),
                             .counts = sampling.counts,
                             .weights = sampling.weights,
                             .nan_policy = sampling.nan_policy,
                             .quantiles = asked.quantiles,
                             .return_periods = asked.return_periods,
                             .inference = inferring ? std::optional(asked) : std::nullopt};
  Batch batch = without_gil(
      [&] { return fit_many(span_of(values), owned.layout, model, options, execution); });
  nb::dict params;
  for (const auto& [name, column] : batch.params) {
    params[nb::cast(name)] = array_of(column);
  }
  std::vector<std::uint8_t> status(batch.size());
  std::ranges::transform(batch.status, status.begin(),
                         [](SeriesStatus each) { return static_cast<std::uint8_t>(each); });
  const nb::dict fields =
      dict_of({{"inference", inferring ? nb::object(inference_arrays(batch, asked)) : nb::none()},
               {"log", options.fit.log},
               {"status", array_of(std::move(status))},
               {"params", params},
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
