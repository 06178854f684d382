#pragma once

#include "distribution/law.hpp"
#include "numerics/lazy.hpp"

namespace wasserfit::detail {

/// A law of which only Q is known. The rest is found numerically, when first asked for.
class NumericLaw : public Law {
 public:
  Probability cdf(double x) const override;
  double log_density(double x) const override;
  double density_at(Probability p) const override;
  double mean() const override;
  double sd() const override;
  double integral(Probability p) const override;

 protected:
  struct Table {
    double median;
    Tabulation deviations;
    double mean_offset;
  };

  const Table& table() const;
  /// Q - median. A law whose `breakpoints` come from the table must make it without them.
  virtual Tabulation make_table(double median) const { return tabulate({}, 2, median); }

 private:
  Lazy<Table> table_;
};

/// The law of exp(X).
class ExponentiatedLaw : public NumericLaw {
 public:
  explicit ExponentiatedLaw(LawPointer logarithm) : logarithm_(std::move(logarithm)) {}

  double quantile(Probability p) const override { return std::exp(logarithm_->quantile(p)); }
  Probability cdf(double x) const override {
    return x > 0 ? logarithm_->cdf(std::log(x)) : impossible;
  }
  double log_density(double x) const override {
    return x > 0 ? logarithm_->log_density(std::log(x)) - std::log(x) : -infinity;
  }
  double mean() const override { return overflows() ? infinity : NumericLaw::mean(); }
  double sd() const override { return overflows() ? infinity : NumericLaw::sd(); }
  std::vector<Probability> breakpoints() const override { return logarithm_->breakpoints(); }
  double upper_resolution() const override { return logarithm_->upper_resolution(); }
  bool slow() const override { return logarithm_->slow(); }

  const LawPointer& logarithm() const { return logarithm_; }

 private:
  /// Whether the tail outgrows 1 / (1 - u) by as far out as it can be followed.
  bool overflows() const;

  LawPointer logarithm_;
};

}  // namespace wasserfit::detail
