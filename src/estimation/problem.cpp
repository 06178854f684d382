#include "estimation/problem.hpp"

#include "numerics/text.hpp"

namespace wasserfit::detail {

Problem::Problem(const Sample& values, const Model& fitted, const FitOptions& options,
                 const Execution& how)
    : sample(options.log ? values.data().logs(how) : values.data()),
      model(fitted),
      execution(how),
      window(window_of(options.trim)),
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

Window window_of(Trim trim) {
  if (!(trim.low >= 0 && trim.high >= 0 && trim.low + trim.high < 1)) {
    fail(
        "`trim` takes the share to cut from each end: two numbers from 0 that add up to under 1, "
        "not ",
        trim.low, " and ", trim.high);
  }
  return Window::trimmed(trim.low, trim.high);
}

FixedValues fixed_values(const Model& model, const Params& fixed) {
  FixedValues values(model.parameters().size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const double* value = fixed.find(model.parameters()[i].name)) {
      values[i] = *value;
    }
  }
  return values;
}

}  // namespace wasserfit::detail
