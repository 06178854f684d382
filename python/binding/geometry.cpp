#include "wasserfit/geometry.hpp"

#include "binding.hpp"

namespace wasserfit::python {
namespace {

Record compared(const Distribution& a, const Distribution& b, const Record& options,
                const Execution& execution) {
  return record_of(compare(a, b, options_of<CompareOptions>(options), execution));
}

nb::dict plan_of(const Sample& from, const Sample& to) {
  std::vector<double> source;
  std::vector<double> target;
  std::vector<double> mass;
  for (const Move& move : without_gil([&] { return transport_plan(from, to); })) {
    source.push_back(move.from);
    target.push_back(move.to);
    mass.push_back(move.mass);
  }
  return dict_of({{"source", array_of(std::move(source))},
                  {"target", array_of(std::move(target))},
                  {"mass", array_of(std::move(mass))}});
}

nb::dict split_of(const Sample& sample, const Distribution& estimate, const Execution& execution) {
  const CostSplit split = without_gil([&] { return split_cost(sample, estimate, execution); });
  return dict_of({{"cost", split.cost},
                  {"least_cost", split.least_cost},
                  {"location_squared", split.location_squared},
                  {"scale_squared", split.scale_squared}});
}

Array<double> mapped(const TransportMap& map, const Values& values, const Execution& execution) {
  return array_of(without_gil([&] {
    std::vector<double> results(values.size());
    map.apply(span_of(values), results, execution);
    return results;
  }));
}

Array<std::uint8_t> covered(const TransportMap& map, const Values& values) {
  return array_of(without_gil([&] {
    std::vector<std::uint8_t> results(values.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      results[i] = map.covers(values(i)) ? 1 : 0;
    }
    return results;
  }));
}

}  // namespace

void bind_geometry(nb::module_& module) {
  module.def("distance", distance, WithoutGil());
  module.def("compare", compared, WithoutGil());
  nb::class_<TransportMap>(module, "TransportMap")
      .def(nb::init<const Distribution&, const Distribution&, const Execution&>(), WithoutGil())
      .def("apply", mapped)
      .def("covers", covered);
  module.def("transport_plan", plan_of);
  module.def(
      "barycenter",
      [](const std::vector<Distribution>& parts, const OptionalValues& weights) {
        return barycenter(parts, span_of(weights));
      },
      WithoutGil());
  module.def("geodesic", geodesic, WithoutGil());
  module.def("as_sample", as_sample, WithoutGil());
  module.def(
      "metric_tensor",
      [](const Model& model, const Params& params, bool mean_sd) {
        const auto [names, matrix] =
            metric_tensor(model, params, mean_sd ? Coordinates::mean_sd : Coordinates::parameters);
        return std::pair(names, matrix);
      },
      WithoutGil());
  module.def("split_cost", split_of);
  module.def(
      "cost",
      [](const Sample& sample, const Distribution& distribution, const Record& options) {
        return cost(sample, distribution, options_of<FitOptions>(options).trim);
      },
      WithoutGil());
  module.def("coefficients", [](const Distribution& distribution, std::size_t n) {
    return array_of(without_gil([&] { return coefficients(distribution, n); }));
  });
  module.def("partition", [](const Distribution& distribution, std::size_t n) {
    return array_of(without_gil([&] { return partition(distribution, n); }));
  });
}

}  // namespace wasserfit::python
