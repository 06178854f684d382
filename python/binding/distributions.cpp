#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>

#include "rows.hpp"
#include "wasserfit/model.hpp"
#include "wasserfit/summary.hpp"
#include "wasserfit/titles.hpp"

namespace wasserfit::python {
namespace {

using Function = std::optional<Distribution::Function>;

template <double (Distribution::*Evaluate)(double) const>
Array<double> at_each(const Distribution& distribution, const Values& points) {
  const auto execution = nb::cast<Execution>(nb::int_(1));
  return array_of(without_gil([&] {
    std::vector<double> results(points.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (i % 256 == 255) {
        execution.progress(0);
      }
      results[i] = (distribution.*Evaluate)(points(i));
    }
    return results;
  }));
}

/// The library passes over a density that fails far from its mass. Only overflow and its like may
/// be passed over: not a mistake in the function, and not Ctrl-C.
Distribution from_density(const Distribution::Function& density, double lower, double upper) {
  const auto strict = [density](double x) {
    try {
      return density(x);
    } catch (nb::python_error& error) {
      const nb::gil_scoped_acquire acquire;
      if (error.matches(PyExc_ArithmeticError)) {
        throw;
      }
      throw Escaping{std::make_shared<nb::python_error>(std::move(error))};
    }
  };
  return Distribution::from_density(strict, lower, upper);
}

void bind_distribution(nb::module_& module) {
  nb::class_<Distribution>(module, "Distribution")
      .def("quantile", at_each<&Distribution::quantile>)
      .def("upper_quantile", at_each<&Distribution::upper_quantile>)
      .def("cdf", at_each<&Distribution::cdf>)
      .def("upper_cdf", at_each<&Distribution::upper_cdf>)
      .def("density", at_each<&Distribution::density>)
      .def("log_density", at_each<&Distribution::log_density>)
      .def("quantile_integral", at_each<&Distribution::quantile_integral>)
      .def("upper_quantile_integral", at_each<&Distribution::upper_quantile_integral>)
      .def_prop_ro("mean", &Distribution::mean, WithoutGil())
      .def_prop_ro("sd", &Distribution::sd, WithoutGil())
      .def_prop_ro("skewness", &Distribution::skewness, WithoutGil())
      .def_prop_ro("kurtosis", &Distribution::kurtosis, WithoutGil())
      .def_prop_ro(
          "breakpoints",
          [](const Distribution& self) {
            return array_of(without_gil([&] { return self.breakpoints(); }));
          },
          nb::rv_policy::move)
      .def("draw",
           [](const Distribution& self, std::size_t n, std::uint64_t seed, std::uint64_t stream) {
             const auto execution = nb::cast<Execution>(nb::int_(1));
             return array_of(without_gil([&] { return self.draw(n, seed, stream, execution); }));
           })
      .def("member", [](const Distribution& self) {
        const auto member = member_of(self);
        return member ? std::optional(std::tuple(member->model.name(), member->params, member->log))
                      : std::nullopt;
      });
  module.def(
      "from_quantile",
      [](const Distribution::Function& lower, const Function& upper) {
        return Distribution::from_quantile(lower, upper.value_or(nullptr));
      },
      WithoutGil());
  module.def("from_density", from_density, WithoutGil());
}

/// A read-only array over memory that the sample owns, or None in place of an empty one.
template <std::span<const double> (Sample::*Part)() const>
auto view(const Sample& sample) {
  const auto part = (sample.*Part)();
  return part.empty() ? std::nullopt
                      : std::optional(Array<const double>(part.data(), {part.size()}));
}

void bind_rows(nb::module_& module) {
  using Bound = std::optional<double>;
  using Pair = std::array<double, 2>;
  nb::class_<Limits>(module, "Limits")
      .def("__init__", [](Limits* self, Bound below, Bound above, std::vector<Pair> also_below,
                          std::optional<Pair> truncated) {
        Limits limits{below, above, std::move(also_below), truncated};
        check_limits(limits);
        new (self) Limits(std::move(limits));
      });
  nb::class_<Rows>(module, "Rows")
      .def(nb::init<Values, OptionalValues, OptionalValues, OptionalValues, OptionalValues,
                    OptionalValues, Limits, bool>());
}

Sample with_sampling(const Sample& sample, bool lower, std::optional<double> per_year,
                     std::optional<double> threshold, const WarningPairs& warnings) {
  Sampling sampling{lower ? Tail::lower : Tail::upper, per_year, threshold};
  for (const auto& [code, message] : warnings) {
    sampling.warnings.push_back({code, message});
  }
  return sample.with_sampling(std::move(sampling));
}

void bind_sample(nb::module_& module) {
  nb::class_<Sample, Distribution>(module, "Sample")
      .def_prop_ro("n", &Sample::n)
      .def_prop_ro("effective_n", &Sample::effective_n)
      .def_prop_ro("missing", &Sample::missing)
      .def_prop_ro("censored", &Sample::censored)
      .def_prop_ro("complete", &Sample::complete)
      .def("with_sampling", with_sampling)
      .def_prop_ro("values", view<&Sample::values>, nb::rv_policy::reference_internal)
      .def_prop_ro("counts", view<&Sample::counts>, nb::rv_policy::reference_internal)
      .def_prop_ro("weights", view<&Sample::weights>, nb::rv_policy::reference_internal);
  module.def("sample", [](const Rows& rows, const Execution& execution) {
    return without_gil([&] { return rows.sample(0, rows.values.size(), execution); });
  });
}

using ParameterFields = std::tuple<std::string, double, double, std::optional<double>>;
using ModelFunction = std::function<double(double, std::vector<double>)>;

Model::QuantileFunction with_span(const ModelFunction& function) {
  return [function](double u, std::span<const double> theta) {
    return function(u, {theta.begin(), theta.end()});
  };
}

Model general_model(const std::string& name, const std::vector<ParameterFields>& fields,
                    const ModelFunction& lower, const std::optional<ModelFunction>& upper) {
  std::vector<Parameter> parameters;
  parameters.reserve(fields.size());
  for (const auto& [label, least, most, start] : fields) {
    parameters.push_back({label, least, most, start});
  }
  return {name, parameters, with_span(lower), upper ? with_span(*upper) : nullptr};
}

std::vector<ParameterFields> parameter_fields(const Model& model) {
  std::vector<ParameterFields> fields;
  for (const auto& [name, lower, upper, start] : model.parameters()) {
    fields.emplace_back(name, lower, upper, start);
  }
  return fields;
}

std::map<std::string, std::pair<std::string, double>> scipy_shapes(const Family& family) {
  std::map<std::string, std::pair<std::string, double>> shapes;
  for (const auto& [name, sign] : family.scipy_shapes()) {
    const std::string& ours = family.parameters()[shapes.size()].name;
    shapes[ours] = {name, sign};
  }
  return shapes;
}

void bind_models(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def_prop_ro("name", &Model::name)
      .def_prop_ro("parameters", parameter_fields)
      .def("title", title_of)
      .def("symbol", symbol_of)
      .def(
          "distribution",
          [](const Model& self, const Params& params, bool log) {
            return distribution_of({self, params, log});
          },
          WithoutGil());
  nb::class_<Family, Model>(module, "Family")
      .def(nb::init<std::string, const Distribution&>(), WithoutGil())
      .def_prop_ro("scipy_name", &Family::scipy_name)
      .def_prop_ro("scipy_shapes", scipy_shapes)
      .def_prop_ro("description", &Family::description);
  module.def("general_model", general_model);
  module.def("family", family);
  module.def("families", families);
  module.def("named_forms", named_forms);
  module.def("parse_model", [](std::string_view expression) {
    const Member member = parse_model(expression);
    return std::pair(member.model.name(), member.params);
  });
}

// The package holds a lock around each use of a summary, the only mutable object.
void bind_summary(nb::module_& module) {
  module.attr("max_summary_bytes") = Summary::max_bytes;
  nb::class_<Summary>(module, "Summary")
      .def("__init__", [](Summary* self, bool log) { new (self) Summary({.log = log}); })
      .def(
          "update",
          [](Summary& self, const Values& values, const OptionalValues& counts,
             const OptionalValues& weights, bool omit, const Execution& execution) {
            self.update(span_of(values), sample_options(counts, weights, omit), execution);
          },
          WithoutGil())
      .def("merge", &Summary::merge, WithoutGil())
      .def("sample", &Summary::sample, WithoutGil())
      .def("copy", [](const Summary& self) { return self; })
      .def_prop_ro("n", &Summary::n)
      .def_prop_ro("missing", &Summary::missing)
      .def_prop_ro("holds_logs", &Summary::holds_logs)
      .def_prop_ro("weighted", &Summary::weighted)
      .def("serialize", [](const Summary& self) {
        const auto bytes = without_gil([&] { return self.serialize(); });
        return nb::bytes(bytes.data(), bytes.size());
      });
  module.def("deserialize", [](const nb::bytes& bytes) {
    const std::span view(static_cast<const std::byte*>(bytes.data()), bytes.size());
    return without_gil([&] { return Summary::deserialize(view); });
  });
}

}  // namespace

void bind_distributions(nb::module_& module) {
  bind_distribution(module);
  bind_rows(module);
  bind_sample(module);
  bind_models(module);
  bind_summary(module);
}

}  // namespace wasserfit::python
