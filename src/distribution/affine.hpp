#pragma once

#include "distribution/law.hpp"

namespace wasserfit::detail {

/// The law of loc + scale * X. A negative scale mirrors it.
class AffineLaw : public Law {
 public:
  AffineLaw(LawPointer base, double loc, double scale)
      : base_(std::move(base)), loc_(loc), scale_(scale) {}

  double quantile(Probability p) const override { return loc_ + scale_ * base_->quantile(turn(p)); }
  Probability cdf(double x) const override { return turn(base_->cdf((x - loc_) / scale_)); }
  double log_density(double x) const override {
    const double z = (x - loc_) / scale_;
    return std::isinf(z) ? -infinity : base_->log_density(z) - std::log(std::abs(scale_));
  }
  double density_at(Probability p) const override {
    return base_->density_at(turn(p)) / std::abs(scale_);
  }
  double shifted_quantile(Probability p, bool upper_end) const override {
    return scale_ * base_->shifted_quantile(turn(p), upper_end != (scale_ < 0));
  }
  double mean() const override { return loc_ + scale_ * base_->mean(); }
  double sd() const override { return std::abs(scale_) * base_->sd(); }
  double skewness() const override { return scale_ < 0 ? -base_->skewness() : base_->skewness(); }
  double kurtosis() const override { return base_->kurtosis(); }
  double integral(Probability p) const override {
    return std::abs(scale_) * base_->integral(turn(p));
  }
  std::vector<Probability> breakpoints() const override;
  Restriction restricted(Window window) const override;
  double upper_resolution() const override { return base_->upper_resolution(); }
  bool slow() const override { return base_->slow(); }

 private:
  Probability turn(Probability p) const { return scale_ < 0 ? p.mirrored() : p; }

  LawPointer base_;
  double loc_;
  double scale_;
};

inline LawPointer affine(LawPointer base, double loc, double scale) {
  return std::make_shared<AffineLaw>(std::move(base), loc, scale);
}

}  // namespace wasserfit::detail
