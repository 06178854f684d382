#include "wasserfit/extremes.hpp"

#include <algorithm>
#include <cmath>

#include "pictures.hpp"

namespace wasserfit::python {
namespace {

ExtremesOptions extremes_options(const Record& named) {
  const auto number = [&](const char* name) {
    return named[name].is_null() ? std::nullopt : std::optional(named[name].number());
  };
  const Record& block = named["block"];
  return {.block = block.is_null() ? std::nullopt : std::optional(parse_period(block.text())),
          .year_start = parse_month(named["year_start"].text()),
          .min_coverage = named["min_coverage"].number(),
          .tail = options_of<InferenceOptions>(named).tail,
          .window = named["window"].whole(),
          .threshold = number("threshold"),
          .separation = number("separation"),
          .per_year = number("per_year")};
}

Extremes extremes_of(const OptionalValues& times, const Values& values, const Record& named) {
  return extremes(span_of(times), span_of(values), extremes_options(named));
}

/// As `read_times`, with the reader's notes on what it assumed.
std::pair<std::vector<double>, std::vector<std::string>> times_and_notes(
    const std::vector<std::string>& cells, const std::string& format) {
  const TimeReader reader(format);
  std::vector<double> times(cells.size());
  std::ranges::transform(cells, times.begin(), [&](auto& cell) { return reader.code_of(cell); });
  if (std::ranges::any_of(times, [](double code) { return std::isnan(code); })) {
    return {read_times(cells, format), {}};  // It, or else `extremes`, names the cell at fault.
  }
  std::vector<std::string> notes = reader.settle(times);
  return {std::move(times), std::move(notes)};
}

nb::dict curve_numbers(const ThresholdCurve& curve) {
  return dict_of({{"corrected", curve.corrected},
                  {"lower", curve.lower},
                  {"upper", curve.upper},
                  {"y_axis", numbers_of(curve.y_axis)}});
}

nb::dict threshold_numbers(const Extremes& peaks, const Record& options,
                           const Execution& execution) {
  const auto asked = options_of<InferenceOptions>(options);
  check_options(options_for(peaks.sampling, asked));
  const ThresholdPlot plot =
      without_gil([&] { return diagnose_thresholds(peaks, asked, execution); });
  return dict_of({{"threshold", plot.threshold},
                  {"peaks", plot.peaks},
                  {"shape", curve_numbers(plot.shape)},
                  {"return_level", curve_numbers(plot.return_level)},
                  {"period", plot.period},
                  {"chosen", plot.chosen},
                  {"level", plot.level},
                  {"x_axis", numbers_of(plot.x_axis)}});
}

}  // namespace

void bind_extremes(nb::module_& module) {
  nb::class_<Extremes>(module, "Extremes")
      .def("arrays",
           [](const Extremes& self) {
             return dict_of({{"values", array_of(self.values)},
                             {"times", array_of(self.times)},
                             {"years", array_of(self.years)},
                             {"coverage", array_of(self.coverage)}});
           })
      .def("account",
           [](const Extremes& self, std::uint64_t missing) {
             return Record(with_extremes({}, self, {.missing = missing})["extremes"]);
           })
      .def("thresholds", threshold_numbers);
  module.def("extremes", extremes_of, WithoutGil());
  module.def("read_times", [](const std::vector<std::string>& cells, const std::string& format) {
    auto [times, notes] = without_gil([&] { return times_and_notes(cells, format); });
    return std::pair(array_of(std::move(times)), std::move(notes));
  });
  module.def("times_of_years", [](const Values& years) {
    std::vector<double> times(years.size());
    std::ranges::transform(span_of(years), times.begin(), time_of_year);
    return array_of(std::move(times));
  });
  module.def("local_times", [](const Values& times, const Values& offsets) {
    return array_of(local_times(span_of(times), span_of(offsets)));
  });
  module.def("parse_duration", parse_duration);
}

}  // namespace wasserfit::python
