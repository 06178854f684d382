#pragma once

#include "distribution/law.hpp"

namespace wasserfit::detail {

/// The law of X, given that it lies between two of its quantiles.
class TruncatedLaw final : public Law {
 public:
  TruncatedLaw(LawPointer base, Window seen) : base_(std::move(base)), seen_(seen) {}

  double quantile(Probability p) const override { return base_->quantile(seen_.at(p)); }
  Probability cdf(double x) const override { return seen_.share_of(base_->cdf(x)); }
  double log_density(double x) const override {
    return seen_.holds(base_->cdf(x)) ? base_->log_density(x) - std::log(seen_.length())
                                      : -infinity;
  }
  double mean() const override { return restricted({}).mean; }
  double sd() const override { return restricted({}).sd; }
  double integral(Probability p) const override { return restricted({}).integral(p); }
  Restriction restricted(Window window) const override {
    Restriction inside = base_->restricted({seen_.at(window.from), seen_.at(window.to)});
    inside.integral = [this, outer = std::move(inside.integral)](Probability p) {
      return outer(seen_.at(p));
    };
    return inside;
  }

 private:
  LawPointer base_;
  Window seen_;
};

}  // namespace wasserfit::detail
