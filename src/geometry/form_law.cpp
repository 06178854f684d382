#include "geometry/form_law.hpp"

#include <cmath>

#include "geometry/spread.hpp"

namespace wasserfit::detail {

FormLaw::FormLaw(Form form) : form_(std::move(form)), terms_(form_.smooth) {
  if (form_.steps) {
    terms_.push_back({form_.steps});
  }
}

double FormLaw::quantile(Probability p) const {
  return sum([p](const Law& law) { return law.quantile(p); }, form_.loc);
}

double FormLaw::integral(Probability p) const {
  return sum([p](const Law& law) { return law.integral(p); }, 0);
}

// 1 / density is Q', the sum of the terms' slopes. A step of the sample is a gap in the support.
double FormLaw::log_density(double x) const {
  const Probability p = cdf(x);
  if (p.tail() == 0 && x != quantile(p)) {
    return -infinity;
  }
  if (form_.steps && p.tail() > 0) {
    const auto before = Probability::from_logit(p.logit() - 1e-12);
    const auto after = Probability::from_logit(p.logit() + 1e-12);
    if (form_.steps->quantile(before) < form_.steps->quantile(after) && quantile(before) < x &&
        x < quantile(after)) {
      return -infinity;
    }
  }
  double slope = 0;
  for (const auto& [law, scale] : form_.smooth) {
    const double at = law->quantile(p);
    slope += std::isinf(at) ? infinity : scale * std::exp(-law->log_density(at));
  }
  return -std::log(slope);
}

double FormLaw::sd() const {
  return sd_.get([this] { return moments_between(form_, {}, {.threads = 1}).sd; });
}

std::vector<Probability> FormLaw::breakpoints() const { return breakpoints_of(terms_); }
double FormLaw::upper_resolution() const { return resolution_of(terms_); }

}  // namespace wasserfit::detail
