#include "pictures.hpp"

namespace wasserfit::python {
namespace {

/// A fit, and its sample unless it was read from a file.
struct SampleFit : Fit {
  std::optional<Sample> sample;
};

SampleFit fit_of(const Sample& sample, const Model& model, const std::optional<Record>& options,
                 const Execution& execution) {
  const auto fitting = options ? options_of<FitOptions>(*options) : FitOptions();
  return {fit(sample, model, fitting, execution), sample};
}

/// One call in place of two, which shows in a loop over short series.
SampleFit sort_and_fit(const Values& values, bool omit, const Model& model,
                       const std::optional<Record>& options, const Execution& execution) {
  const Sample sample(span_of(values), sample_options({}, {}, omit), execution);
  return fit_of(sample, model, options, execution);
}

/// An inference whose corrected distribution is not yet worked out, which takes time.
struct PendingRecord {
  Fit fit;
  Inference inference;
  std::uint64_t missing = 0;

  Record record(bool whole) const {
    Inference shown = inference;
    if (!whole) {
      shown.distribution.reset();
    }
    return record_of(fit, shown, {.missing = missing});
  }
};

PendingRecord inferred(const SampleFit& fit, const Sample& sample, std::uint64_t missing,
                       const Record& options, const Execution& execution) {
  return {fit, infer(sample, fit, options_of<InferenceOptions>(options), execution), missing};
}

nb::dict diagnosed(const SampleFit& fit, const Sample& sample, const Record& options, bool lives,
                   const Execution& execution) {
  const auto asked = options_of<InferenceOptions>(options);
  return numbers_of(without_gil([&] {
    return lives ? diagnose_lives(sample, fit, asked, execution)
                 : diagnose(sample, fit, asked, execution);
  }));
}

using Candidates = std::vector<std::optional<std::pair<SampleFit, PendingRecord>>>;

/// The record, and the fit and inference of each of its "fits".
std::pair<Record, Candidates> ranked(const Sample& sample, std::uint64_t missing,
                                     const std::vector<Family>& families, const Record& named,
                                     const Execution& execution) {
  const RankOptions options{.families = families,
                            .fit = options_of<FitOptions>(named),
                            .inference = options_of<InferenceOptions>(named)};
  const Ranking ranking = rank(sample, options, execution);
  Candidates fits;
  fits.reserve(ranking.fits.size());
  for (const Candidate& each : ranking.fits) {
    fits.push_back(
        each.fit ? std::optional(std::pair(SampleFit{*each.fit, sample},
                                           PendingRecord{*each.fit, *each.inference, missing}))
                 : std::nullopt);
  }
  return {record_of(without_distributions(ranking), sample, options, {.missing = missing}),
          std::move(fits)};
}

Record studied(const Distribution& source, const std::optional<Family>& family, const Record& named,
               const Execution& execution) {
  const Member truth = member_of(source).value();
  auto options = options_of<StudyOptions>(named);
  options.family = family;
  return record_of(study(truth, options, execution), truth, options);
}

/// The fit, and its record in today's form.
std::pair<SampleFit, Record> read_back(const Record& record, const std::optional<Model>& model,
                                       const std::optional<Sample>& sample) {
  const SavedFit saved = read_fit(record, model);
  return {{saved.fit, sample}, record_of(saved)};
}

/// The corrected distribution, or else the fitted one.
Distribution best_distribution(const Record& record, const std::optional<Model>& model) {
  const SavedFit saved = read_fit(record, model);
  return saved.inference ? saved.inference->distribution.value_or(saved.fit.distribution)
                         : saved.fit.distribution;
}

}  // namespace

void bind_fits(nb::module_& module) {
  module.attr("options") =
      dict_of({{"fit", OptionTable<FitOptions>::get({})},
               {"inference", OptionTable<InferenceOptions>::get({})},
               {"rank", OptionTable<InferenceOptions>::get(RankOptions().inference)},
               {"compare", OptionTable<CompareOptions>::get({})},
               {"map", OptionTable<MapOptions>::get({})},
               {"study", OptionTable<StudyOptions>::get({})}});
  // All else is read from the record. These spare a loop over short series from making one.
  nb::class_<SampleFit>(module, "Fit")
      .def_prop_ro("sample", [](const SampleFit& self) { return self.sample; })
      .def_prop_ro("distribution", [](const SampleFit& self) { return self.distribution; })
      .def_prop_ro("log", [](const SampleFit& self) { return self.options.log; })
      .def_prop_ro("warnings", [](const SampleFit& self) { return pairs_of(self.warnings); })
      .def_ro("params", &Fit::params)
      .def_ro("zero_share", &Fit::zero_share)
      .def_ro("mean", &Fit::mean)
      .def_ro("sd", &Fit::sd)
      .def_ro("distance", &Fit::distance)
      .def("record", [](const SampleFit& self,
                        std::uint64_t missing) { return record_of(self, {.missing = missing}); })
      .def("infer", inferred, WithoutGil())
      .def("diagnose", diagnosed);
  nb::class_<PendingRecord>(module, "PendingRecord")
      .def("record", &PendingRecord::record, WithoutGil())
      .def_prop_ro("warnings",
                   [](const PendingRecord& self) { return pairs_of(self.inference.warnings); });
  module.def("period_label", [](double period, bool lower, bool in_years) {
    return period_label(period, lower ? Tail::lower : Tail::upper, in_years);
  });
  module.def("best_distribution", best_distribution, WithoutGil());
  module.def("last_steady_digit",
             [](std::optional<double> corrected, std::optional<double> lower,
                std::optional<double> upper, double figure, std::uint64_t draws) {
               return last_steady_digit({.corrected = corrected, .lower = lower, .upper = upper},
                                        figure, draws);
             });
  module.def("fit", fit_of, WithoutGil());
  module.def("sort_and_fit", sort_and_fit, WithoutGil());
  module.def("rank", ranked, WithoutGil());
  module.def("study", studied, WithoutGil());
  module.def("read_fit", read_back, WithoutGil());
  module.def("to_json", [](const Record& record) { return to_json(record); });
  module.def("parse_json",
             [](const nb::bytes& json) { return parse_json({json.c_str(), json.size()}); });
}

}  // namespace wasserfit::python
