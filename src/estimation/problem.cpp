#include "estimation/problem.hpp"

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

const SampleLaw& values_to_fit(const Sample& given, bool log, const Execution& execution) {
  const SampleLaw& sample = given.data();
  if (!sample.buckets()) {
    return log ? *sample.logs(execution) : sample;
  }
  if (log && !sample.buckets()->holds_logs) {
    fail("this summary holds the values, not their logarithms; make it again with `log`");
  }
  return sample;
}

}  // namespace

Problem::Problem(const Sample& values, const Model& fitted, const FitOptions& options,
                 const Execution& how)
    : sample(values_to_fit(values, options.log, how)),
      model(fitted),
      execution(how),
      window(Window::trimmed(options.trim.low, options.trim.high)),
      moments(sample.moments(window, how)),
      fixed(fixed_values(fitted, options.fixed)) {
  const Ranks kept = sample.ranks(window);
  const auto x = sample.values();
  if (sample.n() == 1) {
    fail("there is only one value; a fit needs at least two that differ");
  }
  if (x.front() == x.back()) {
    fail("all ", sample.n(), " values are equal; a fit needs at least two that differ");
  }
  if (x[kept.first] == x[kept.last]) {
    fail("the values that `trim` leaves are all equal; trim less");
  }
  if (!(moments.sd > 1e-305)) {
    fail("the values differ by too little for a double to hold; use a smaller unit");
  }
}

std::vector<std::size_t> Problem::free_shapes() const {
  std::vector<std::size_t> free;
  for (std::size_t i = 0; i < shapes(); ++i) {
    if (!fixed[i]) {
      free.push_back(i);
    }
  }
  return free;
}

Axis Problem::axis(std::size_t shape, double order) const {
  return {family(), shape, order, fixed_loc() || fixed_scale()};
}

Axis Problem::axis(std::size_t shape) const { return axis(shape, order_needed(family(), window)); }

void check_trim(Trim trim) {
  for (const double share : {trim.low, trim.high}) {
    if (!(share >= 0 && share < 0.5)) {
      fail("`trim` takes the share to cut from each end, from 0 to under 0.5, not ", share);
    }
  }
}

std::vector<std::optional<double>> fixed_values(const Model& model, const Params& fixed) {
  std::vector<std::optional<double>> values(model.parameters().size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const double* value = fixed.find(model.parameters()[i].name)) {
      values[i] = *value;
    }
  }
  return values;
}

}  // namespace wasserfit::detail
