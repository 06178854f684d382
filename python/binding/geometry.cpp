#include "wasserfit/geometry.hpp"

#include "binding.hpp"
#include "wasserfit/fit.hpp"

namespace wasserfit::python {
namespace {

using namespace nb::literals;

nb::dict compare_record(const Distribution& a, const Distribution& b, std::uint64_t draws,
                        std::uint64_t seed, unsigned threads) {
  const Comparison result = run(
      threads, [&](const Execution& execution) { return compare(a, b, {draws, seed}, execution); });
  return record({{"distance", result.distance},
                 {"location_squared", result.location_squared},
                 {"scale_squared", result.scale_squared},
                 {"shape_squared", result.shape_squared},
                 {"w1", result.w1},
                 {"p_value", result.p_value},
                 {"summary_distance", result.summary_distance},
                 {"notes", result.notes}});
}

nb::dict plan_record(const Sample& from, const Sample& to) {
  std::vector<double> source;
  std::vector<double> target;
  std::vector<double> mass;
  for (const Move& move : run(1, [&](const Execution&) { return transport_plan(from, to); })) {
    source.push_back(move.from);
    target.push_back(move.to);
    mass.push_back(move.mass);
  }
  return record({{"source", array_of(std::move(source))},
                 {"target", array_of(std::move(target))},
                 {"mass", array_of(std::move(mass))}});
}

nb::dict split_record(const Sample& sample, const Distribution& estimate, unsigned threads) {
  const CostSplit split = run(
      threads, [&](const Execution& execution) { return split_cost(sample, estimate, execution); });
  return record({{"cost", split.cost},
                 {"least_cost", split.least_cost},
                 {"location_squared", split.location_squared},
                 {"scale_squared", split.scale_squared}});
}

nb::object mapped(const TransportMap& map, const Values& values, unsigned threads) {
  return array_of(run(threads, [&](const Execution& execution) {
    std::vector<double> results(values.size());
    map.apply(span_of(values), results, execution);
    return results;
  }));
}

nb::object covered(const TransportMap& map, const Values& values) {
  return array_of(run(1, [&](const Execution&) {
    std::vector<std::uint8_t> results(values.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      results[i] = map.covers(values(i)) ? 1 : 0;
    }
    return results;
  }));
}

}  // namespace

void bind_geometry(nb::module_& module) {
  module.def(
      "distance",
      [](const Distribution& a, const Distribution& b, unsigned threads) {
        return distance(a, b, interruptible(threads));
      },
      WithoutGil());
  module.def("compare", compare_record);
  nb::class_<TransportMap>(module, "TransportMap").def("apply", mapped).def("covers", covered);
  module.def(
      "transport_map",
      [](const Distribution& from, const Distribution& to, unsigned threads) {
        return TransportMap(from, to, interruptible(threads));
      },
      WithoutGil());
  module.def("transport_plan", plan_record);
  module.def(
      "barycenter",
      [](const std::vector<Distribution>& parts, const OptionalValues& weights) {
        return barycenter(parts, span_of(weights));
      },
      "distributions"_a, "weights"_a.none(), WithoutGil());
  module.def("geodesic", geodesic, WithoutGil());
  module.def("as_sample", as_sample, WithoutGil());
  module.def(
      "metric_tensor",
      [](const Model& model, const Pairs& params, bool mean_sd) {
        const auto [names, matrix] = metric_tensor(
            model, params_of(params), mean_sd ? Coordinates::mean_sd : Coordinates::parameters);
        return std::pair(names, matrix);
      },
      WithoutGil());
  module.def("split_cost", split_record);
  module.def(
      "cost",
      [](const Sample& sample, const Distribution& distribution, double low, double high) {
        return cost(sample, distribution, {low, high});
      },
      WithoutGil());
  module.def("coefficients", [](const Distribution& distribution, std::size_t n) {
    return array_of(run(1, [&](const Execution&) { return coefficients(distribution, n); }));
  });
  module.def("partition", [](const Distribution& distribution, std::size_t n) {
    return array_of(run(1, [&](const Execution&) { return partition(distribution, n); }));
  });
}

}  // namespace wasserfit::python
