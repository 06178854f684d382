#pragma once

#include "distribution/numeric_law.hpp"
#include "geometry/form.hpp"

namespace wasserfit::detail {

/// The law of a form that has smooth terms, all with positive scales: a barycenter.
class FormLaw final : public NumericLaw {
 public:
  explicit FormLaw(Form form);

  const Form& form() const { return form_; }

  double quantile(Probability p) const override;
  double log_density(double x) const override;
  double mean() const override { return sum(&Law::mean, form_.loc); }
  double sd() const override;
  double integral(Probability p) const override;
  std::vector<Probability> breakpoints() const override;
  double upper_resolution() const override;
  bool slow() const override { return true; }

 private:
  double sum(auto part, double loc) const {
    double total = 0;
    for (const auto& [law, scale] : terms_) {
      total += scale * std::invoke(part, *law);
    }
    return loc + total;
  }

  Form form_;
  /// The smooth terms and the steps.
  std::vector<Term> terms_;
  Lazy<double> sd_;
};

}  // namespace wasserfit::detail
