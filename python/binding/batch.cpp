#include "wasserfit/batch.hpp"

#include <nanobind/stl/array.h>

#include <limits>

#include "binding.hpp"

namespace wasserfit::python {
namespace {

using namespace nb::literals;
using Indices = Vector<std::size_t>;

/// A layout, and the array that it points into.
struct OwnedLayout {
  Layout layout;
  Indices indices = {};
};

/// One figure of each series' inference, with NaN for what is absent.
nb::object gather(const Batch& batch, const auto& figure) {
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
  return record({{"estimate", field(&Estimate::estimate)},
                 {"standard_error", field(&Estimate::standard_error)},
                 {"corrected", field(&Estimate::corrected)},
                 {"lower", field(&Estimate::lower)},
                 {"upper", field(&Estimate::upper)}});
}

nb::dict inference_arrays(const Batch& batch, const InferenceOptions& options) {
  nb::dict params;
  for (const auto& entry : batch.params) {
    params[nb::cast(entry.first)] = estimates(
        batch, [&](const Inference& each) -> const Estimate& { return each.params[entry.first]; });
  }
  nb::list quantiles;
  for (std::size_t i = 0; i < options.quantiles.size() + options.return_periods.size(); ++i) {
    quantiles.append(estimates(
        batch, [&](const Inference& each) -> const Estimate& { return each.quantiles.at(i); }));
  }
  std::vector<std::string_view> methods;
  methods.reserve(batch.size());
  for (const auto& inference : batch.inference) {
    methods.push_back(name_of(inference ? inference->interval_method : IntervalMethod::none));
  }
  return record({{"params", params},
                 {"mean", estimates(batch, &Inference::mean)},
                 {"sd", estimates(batch, &Inference::sd)},
                 {"quantiles", quantiles},
                 {"p_value", gather(batch, [](const Inference& each) { return each.p_value; })},
                 {"interval_method", methods}});
}

nb::dict batch_record(const Values& values, const OptionalValues& counts,
                      const OptionalValues& weights, bool omit, const OwnedLayout& owned,
                      const Model& model, const FitOptions& fitting,
                      const std::vector<double>& probabilities, const std::vector<double>& periods,
                      const std::optional<InferenceOptions>& inferring, unsigned threads) {
  const SampleOptions sampling = sample_options(counts, weights, omit);
  const BatchOptions options{fitting,       sampling.counts, sampling.weights, sampling.nan_policy,
                             probabilities, periods,         inferring};
  Batch batch = run(threads, [&](const Execution& execution) {
    return fit_many(span_of(values), owned.layout, model, options, execution);
  });
  std::vector<std::uint8_t> status;
  status.reserve(batch.size());
  for (const SeriesStatus each : batch.status) {
    status.push_back(static_cast<std::uint8_t>(each));
  }
  nb::list quantiles;
  for (std::vector<double>& quantile : batch.quantiles) {
    quantiles.append(array_of(std::move(quantile)));
  }
  return record(
      {{"inference", inferring ? nb::object(inference_arrays(batch, *inferring)) : nb::none()},
       {"status", array_of(std::move(status))},
       {"params", dict_of(batch.params, array_of<double>)},
       {"mean", array_of(std::move(batch.mean))},
       {"sd", array_of(std::move(batch.sd))},
       {"distance", array_of(std::move(batch.distance))},
       {"unexplained", array_of(std::move(batch.unexplained))},
       {"n", array_of(std::move(batch.n))},
       {"missing", array_of(std::move(batch.missing))},
       {"excluded", array_of(std::move(batch.excluded))},
       {"warning_flags", array_of(std::move(batch.warning_flags))},
       {"quantiles", quantiles},
       {"errors", batch.errors},
       {"error_index", array_of(std::move(batch.error_index))}});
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
  module.def("fit_many", batch_record, "values"_a.noconvert(), "counts"_a.none(),
             "weights"_a.none(), "omit"_a, "layout"_a, "model"_a, "fitting"_a, "probabilities"_a,
             "periods"_a, "inferring"_a.none(), "threads"_a);
}

}  // namespace wasserfit::python
