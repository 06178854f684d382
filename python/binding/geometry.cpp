#include "wasserfit/geometry.hpp"

#include "binding.hpp"
#include "wasserfit/gradient.hpp"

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

/// The images, and the code and message of each warning.
using Mapped = std::pair<Array<double>, std::vector<std::pair<std::string, std::string>>>;

Mapped mapped_by(const Values& values, const auto& job) {
  std::vector<double> images(values.size());
  const MapTally tally = without_gil([&] { return job(images); });
  Mapped result{array_of(std::move(images)), {}};
  for (const auto& [code, message] : tally.warnings()) {
    result.second.emplace_back(code, message);
  }
  return result;
}

Mapped mapped(const TransportMap& map, const Values& values, const Execution& execution) {
  return mapped_by(values,
                   [&](auto& images) { return map.apply(span_of(values), images, execution); });
}

using Ends = std::tuple<std::string, std::optional<Distribution>, std::optional<Distribution>>;

Mapped mapped_groups(const Values& values, const Vector<std::size_t>& places,
                     const std::vector<Ends>& ends, const Record& options,
                     const Execution& execution) {
  return mapped_by(values, [&](auto& images) {
    std::vector<MapGroup> groups;
    groups.reserve(ends.size());
    for (const auto& [label, from, to] : ends) {
      groups.push_back({label, from, to});
    }
    return map_groups(span_of(values), span_of(places), groups, images,
                      options_of<MapOptions>(options), execution);
  });
}

Quantizer quantizer_of(const Values& levels, const Values& edges) {
  return {.levels = {levels.data(), levels.data() + levels.size()},
          .edges = {edges.data(), edges.data() + edges.size()}};
}

void bind_quantize(nb::module_& module) {
  module.def(
      "quantize",
      [](const Distribution& distribution, std::size_t levels, const Execution& execution) {
        return record_of(quantize(distribution, levels, execution));
      },
      WithoutGil());
  module.def("encode", [](const Values& levels, const Values& edges, const Values& values) {
    std::vector<std::uint16_t> codes(values.size());
    without_gil([&] { quantizer_of(levels, edges).encode(span_of(values), codes); });
    return array_of(std::move(codes));
  });
  module.def("nearest_levels", [](const Values& levels, const Values& edges, const Values& values) {
    std::vector<double> rounded(values.size());
    without_gil([&] { quantizer_of(levels, edges).apply(span_of(values), rounded); });
    return array_of(std::move(rounded));
  });
}

void bind_gradient(nb::module_& module) {
  module.def(
      "cost_gradient", [](const Values& values, const Distribution& target, std::size_t series,
                          const OptionalValues& weights, const Execution& execution) {
        return array_of(without_gil([&] {
          return cost_gradient(span_of(values), target, {series, span_of(weights)}, execution);
        }));
      });
  module.def("fitted_cost_gradient", [](const Values& values, const Model& model,
                                        const Params& fixed, std::size_t series,
                                        const OptionalValues& weights, const Execution& execution) {
    return array_of(without_gil([&] {
      return cost_gradient(span_of(values), model, fixed, {series, span_of(weights)}, execution);
    }));
  });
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
      .def(
          "__init__",
          [](TransportMap* self, const Distribution& from, const Distribution& to,
             const Record& options, const Execution& execution) {
            new (self) TransportMap(from, to, options_of<MapOptions>(options), execution);
          },
          WithoutGil())
      .def("apply", mapped)
      .def("covers", covered);
  module.def("map_groups", mapped_groups);
  bind_quantize(module);
  bind_gradient(module);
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
