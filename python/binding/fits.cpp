#include <nanobind/stl/array.h>

#include <algorithm>

#include "binding.hpp"
#include "wasserfit/diagnostics.hpp"
#include "wasserfit/rank.hpp"
#include "wasserfit/study.hpp"

namespace wasserfit::python {
namespace {

using namespace nb::literals;
using TextPairs = std::vector<std::pair<std::string, std::string>>;
using Shares = std::pair<double, double>;

void bind_options(nb::module_& module) {
  nb::class_<FitOptions>(module, "FitOptions")
      .def(
          "__init__",
          [](FitOptions* self, const Pairs& fixed, Shares trim, bool log, std::string_view method) {
            new (self)
                FitOptions{params_of(fixed), {trim.first, trim.second}, log, parse_method(method)};
          })
      .def_prop_ro("fixed", [](const FitOptions& self) { return dict_of(self.fixed); })
      .def_prop_ro("trim",
                   [](const FitOptions& self) { return Shares(self.trim.low, self.trim.high); })
      .def_ro("log", &FitOptions::log)
      .def_prop_ro("method", [](const FitOptions& self) { return name_of(self.method); });
  nb::class_<InferenceOptions>(module, "InferenceOptions")
      .def(nb::init<std::vector<double>, std::vector<double>, double, std::uint64_t, bool,
                    std::uint64_t>())
      .def_ro("quantiles", &InferenceOptions::quantiles)
      .def_ro("return_periods", &InferenceOptions::return_periods)
      .def_ro("level", &InferenceOptions::level)
      .def("check", [](const InferenceOptions& self) { check_options(self); });
}

/// A fit, and the sample that `infer` and `diagnose` need with it.
struct SampleFit : Fit {
  Sample sample;
};

void bind_fit(nb::module_& module) {
  nb::class_<SampleFit>(module, "Fit")
      .def_prop_ro("sample", [](const SampleFit& self) { return self.sample; })
      .def_ro("options", &Fit::options)
      .def_prop_ro("distribution", [](const SampleFit& self) { return self.distribution; })
      .def_prop_ro("params", [](const SampleFit& self) { return dict_of(self.params); })
      .def_ro("n", &Fit::n)
      .def_ro("mean", &Fit::mean)
      .def_ro("sd", &Fit::sd)
      .def_ro("distance", &Fit::distance)
      .def_ro("unexplained", &Fit::unexplained)
      .def_ro("excluded", &Fit::excluded)
      .def_ro("summary_distance", &Fit::summary_distance)
      .def_prop_ro("sd_bounds",
                   [](const SampleFit& self) -> nb::object {
                     const auto& bounds = self.sd_bounds;
                     return bounds ? nb::object(nb::make_tuple(bounds->front(), bounds->back()))
                                   : nb::none();
                   })
      .def_prop_ro("warnings", [](const SampleFit& self) {
        TextPairs warnings;
        for (const auto& [code, message] : self.warnings) {
          warnings.emplace_back(code, message);
        }
        return warnings;
      });
}

/// From the attributes above, for pickles.
SampleFit restore_fit(const Sample& sample, const Model& model, const FitOptions& options,
                      const Distribution& distribution, const nb::dict& fields) {
  Fit fit{model, options, distribution};
  const auto read = [&]<class T>(const char* name, T& field) { field = nb::cast<T>(fields[name]); };
  fit.params = params_of(nb::cast<Pairs>(nb::cast<nb::dict>(fields["params"]).items()));
  read("n", fit.n);
  read("mean", fit.mean);
  read("sd", fit.sd);
  read("distance", fit.distance);
  read("unexplained", fit.unexplained);
  read("excluded", fit.excluded);
  read("sd_bounds", fit.sd_bounds);
  read("summary_distance", fit.summary_distance);
  for (const auto& [code, message] : nb::cast<TextPairs>(fields["warnings"])) {
    fit.warnings.push_back({code, message});
  }
  return {std::move(fit), sample};
}

nb::dict estimate_record(const Estimate& estimate) {
  return record({{"estimate", estimate.estimate},
                 {"standard_error", estimate.standard_error},
                 {"corrected", estimate.corrected},
                 {"lower", estimate.lower},
                 {"upper", estimate.upper}});
}

nb::dict inference_record(const Inference& inference) {
  nb::list quantiles;
  for (const QuantileEstimate& quantile : inference.quantiles) {
    quantiles.append(
        nb::make_tuple(quantile.probability, quantile.return_period, estimate_record(quantile)));
  }
  return record({{"params", dict_of(inference.params, estimate_record)},
                 {"mean", estimate_record(inference.mean)},
                 {"sd", estimate_record(inference.sd)},
                 {"quantiles", quantiles},
                 {"p_value", inference.p_value},
                 {"level", inference.level},
                 {"interval_method", name_of(inference.interval_method)},
                 {"covariance", inference.covariance},
                 {"notes", inference.notes}});
}

nb::dict rank_record(const Sample& sample, const std::vector<Family>& families,
                     const FitOptions& fitting, const InferenceOptions& inferring,
                     unsigned threads) {
  const Ranking ranking = run(threads, [&](const Execution& execution) {
    return rank(sample, {families, fitting, inferring}, execution);
  });
  nb::list fits;
  for (const auto& [family, fit, inference, error] : ranking.fits) {
    fits.append(nb::make_tuple(family.name(), fit ? nb::cast(SampleFit{*fit, sample}) : nb::none(),
                               inference ? nb::object(inference_record(*inference)) : nb::none(),
                               error));
  }
  return record({{"fits", fits}, {"recommended", ranking.recommended}, {"reason", ranking.reason}});
}

nb::dict diagnostics_record(const Diagnostics& diagnostics) {
  const auto& [histogram, curve, qq, levels, transport, level, log, trim] = diagnostics;
  return record(
      {{"histogram", record({{"edges", array_of(histogram.edges)},
                             {"density", array_of(histogram.density)},
                             {"below", histogram.below},
                             {"above", histogram.above}})},
       {"curve", record({{"x", array_of(curve.x)}, {"density", array_of(curve.density)}})},
       {"qq", record({{"probability", array_of(qq.probability)},
                      {"model", array_of(qq.model)},
                      {"observed", array_of(qq.observed)},
                      {"lower", array_of(qq.lower)},
                      {"upper", array_of(qq.upper)}})},
       {"return_levels", record({{"period", array_of(levels.period)},
                                 {"estimate", array_of(levels.estimate)},
                                 {"corrected", array_of(levels.corrected)},
                                 {"lower", array_of(levels.lower)},
                                 {"upper", array_of(levels.upper)},
                                 {"observed_period", array_of(levels.observed_period)},
                                 {"observed", array_of(levels.observed)}})},
       {"transport", record({{"edges", array_of(transport.edges)},
                             {"model", array_of(transport.model)},
                             {"observed", array_of(transport.observed)}})},
       {"level", level},
       {"log", log},
       {"trim", Shares(trim.low, trim.high)}});
}

nb::dict performance_record(const Performance& performance) {
  return record({{"truth", performance.truth},
                 {"bias", performance.bias},
                 {"rmse", performance.rmse},
                 {"n_variance", performance.n_variance},
                 {"theory", performance.theory},
                 {"cramer_rao", performance.cramer_rao},
                 {"below", performance.below},
                 {"corrected_below", performance.corrected_below},
                 {"coverage", performance.coverage}});
}

nb::list study_records(const Distribution& truth, const std::vector<std::uint64_t>& n,
                       const std::optional<Family>& family, const std::vector<std::string>& methods,
                       const FitOptions& fitting, std::uint64_t repetitions,
                       const InferenceOptions& inferring, unsigned threads) {
  StudyOptions options{.n = n,
                       .family = family,
                       .fixed = fitting.fixed,
                       .trim = fitting.trim,
                       .repetitions = repetitions,
                       .quantile = inferring.quantiles.at(0),
                       .level = inferring.level,
                       .draws = inferring.draws,
                       .seed = inferring.seed};
  std::ranges::transform(methods, std::back_inserter(options.methods), parse_method);
  nb::list rows;
  for (const StudyRow& row : run(threads, [&](const Execution& execution) {
         return study(member_of(truth).value(), options, execution);
       })) {
    rows.append(record({{"method", name_of(row.method)},
                        {"n", row.n},
                        {"failures", row.failures},
                        {"quantities", dict_of(row.quantities, performance_record)},
                        {"mean_cost", row.mean_cost},
                        {"rejected", row.rejected}}));
  }
  return rows;
}

}  // namespace

void bind_fits(nb::module_& module) {
  bind_options(module);
  bind_fit(module);
  module.def("restore_fit", restore_fit);
  module.def(
      "fit",
      [](const Sample& sample, const Model& model, const FitOptions& options, unsigned threads) {
        return SampleFit{fit(sample, model, options, interruptible(threads)), sample};
      },
      WithoutGil());
  // One call in place of two, which shows in a loop over short series.
  module.def(
      "sort_and_fit",
      [](const Values& values, bool omit, const Model& model, const FitOptions& options,
         unsigned threads) {
        const Execution execution = interruptible(threads);
        Sample sample(span_of(values), sample_options({}, {}, omit), execution);
        return SampleFit{fit(sample, model, options, execution), std::move(sample)};
      },
      WithoutGil());
  module.def("infer", [](const SampleFit& fit, const InferenceOptions& options, unsigned threads) {
    return inference_record(run(threads, [&](const Execution& execution) {
      return infer(fit.sample, fit, options, execution);
    }));
  });
  module.def("diagnose",
             [](const SampleFit& fit, const InferenceOptions& options, unsigned threads) {
               return diagnostics_record(run(threads, [&](const Execution& execution) {
                 return diagnose(fit.sample, fit, options, execution);
               }));
             });
  module.def("rank", rank_record);
  module.def("study", study_records, "truth"_a, "n"_a, "family"_a.none(), "methods"_a, "fitting"_a,
             "repetitions"_a, "inferring"_a, "threads"_a);
}

}  // namespace wasserfit::python
