#pragma once

#include <vector>

#include "observations/observations.hpp"

namespace wasserfit::detail {

/// What a summary knows of the values behind the mean of each bucket.
struct Buckets {
  /// The sd (divisor n) of the values inside each bucket.
  std::vector<double> sd;
  /// Each bucket's exact mean less the double that stands for it.
  std::vector<double> residual;
  bool holds_logs = false;
  /// No two values in a bucket are further apart.
  std::vector<double> width = {};
  /// How many values were added, whatever their counts or weights.
  std::uint64_t rows = 0;
  double effective_n = 0;
};

/// A summary as observations: one weighted value for each bucket, with the exact mean and sd.
class BucketMeans final : public Observations {
 public:
  BucketMeans(Parts parts, Buckets buckets)
      : Observations(std::move(parts)), buckets_(std::move(buckets)) {}

  std::uint64_t n() const override {
    return weighting() == Weighting::weights ? buckets_.rows : Observations::n();
  }
  double effective_n() const override { return buckets_.effective_n; }
  bool holds_logs() const override { return buckets_.holds_logs; }
  const Observations& logs(const Execution& execution) const override;
  void require_values(std::string_view job) const override;
  std::string why_not_listed() const override { return "a summary does not keep the values"; }
  double variance_weight(double share) const override { return share / effective_n(); }
  const Buckets* blur() const override { return &buckets_; }
  std::optional<double> distance_from_values() const override;

 private:
  std::shared_ptr<const Observations> from(std::size_t first) const override;
  Moments compute_moments(Window window, const Execution& execution) const override;

  Buckets buckets_;
};

}  // namespace wasserfit::detail
