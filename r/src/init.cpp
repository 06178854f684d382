#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#include <array>
#include <cmath>

#include "jobs.hpp"
#include "wasserfit/times.hpp"
#define CPP11_PARTIAL
#include <cpp11/declarations.hpp>

namespace wasserfit::r {
namespace {

Reply run_options(const Request&) {
  return fields({{"fit", OptionTable<FitOptions>::get({})},
                 {"inference", OptionTable<InferenceOptions>::get({})},
                 {"compare", OptionTable<CompareOptions>::get({})},
                 {"map", OptionTable<MapOptions>::get({})}});
}

Reply run_families(const Request&) {
  std::vector<Family> all = families();
  all.insert(all.end(), named_forms().begin(), named_forms().end());
  return record_of(all);
}

Reply run_period_label(const Request& request) {
  return Record{period_label(request["period"].record().number(),
                             request.options<InferenceOptions>().tail,
                             request["in_years"].record().flag())};
}

Reply run_times(const Request& request) {
  if (request["time"].is_text()) {
    return read_times(request["time"].texts(), request["format"].text());
  }
  if (!request["offsets"].is_null()) {
    return local_times(request["time"].numbers(), request["offsets"].numbers());
  }
  std::vector<double> times;
  for (const double year : request["time"].numbers()) {
    times.push_back(std::isnan(year) ? year : time_of_year(year));
  }
  return times;
}

/// The library's refusal comes back as a value, of which R makes a condition.
Reply reply_to(const Request& job, const Request& request) {
  static const Named<Reply (*)(const Request&)> jobs{
      {"options", run_options},
      {"families", run_families},
      {"period_label", run_period_label},
      {"times", run_times},
      {"fit", run_fit},
      {"rank", run_rank},
      {"extremes", run_extremes},
      {"regress", run_regress},
      {"load", run_load},
      {"fit_many", run_fit_many},
      {"fit_pictures", run_fit_pictures},
      {"threshold_pictures", run_threshold_pictures},
      {"regression_pictures", run_regression_pictures},
      {"comparison_pictures", run_comparison_pictures},
      {"evaluate", run_evaluate},
      {"distance", run_distance},
      {"compare", run_compare},
      {"map", run_map},
      {"quantize", run_quantize},
      {"cost_gradient", run_cost_gradient}};
  try {
    return fields({{"value", jobs[job.text()](request)}});
  } catch (const Error& error) {
    return fields({{"error", Record{std::string(error.what())}}});
  } catch (const Interrupt& interrupt) {
    throw cpp11::unwind_exception(interrupt.token);
  }
}

SEXP run(SEXP job, SEXP request) {
  BEGIN_CPP11
  return reply_to(Request(job), Request(request)).value;
  END_CPP11
}

}  // namespace
}  // namespace wasserfit::r

// NOLINTNEXTLINE(readability-identifier-naming): R looks for this name.
extern "C" attribute_visible void R_init_wasserfit(DllInfo* library) {
  static const std::array<R_CallMethodDef, 2> calls{
      {{"run", reinterpret_cast<DL_FUNC>(wasserfit::r::run), 2}, {}}};
  R_registerRoutines(library, nullptr, calls.data(), nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
}
