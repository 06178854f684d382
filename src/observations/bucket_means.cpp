#include "observations/bucket_means.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/sum.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {

const Observations& BucketMeans::logs(const Execution& /*execution*/) const {
  if (!holds_logs()) {
    fail("this summary holds the values, not their logarithms; make it again with `log`");
  }
  return *this;
}

void BucketMeans::require_values(std::string_view job) const {
  fail(job, " needs the values themselves, not a summary");
}

std::optional<double> BucketMeans::distance_from_values() const {
  const double factor = normalising_factor(std::ranges::max(buckets_.sd));
  double sum = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    sum += share(i) * (square(buckets_.sd[i] * factor) + square(buckets_.residual[i] * factor));
  }
  return std::sqrt(sum) / factor;
}

std::shared_ptr<const Observations> BucketMeans::from(std::size_t first) const {
  if (weighting() == Weighting::weights) {
    require_values("`zeros` with `weights`");
  }
  Buckets kept = buckets_;
  for (std::vector<double>* column : {&kept.sd, &kept.residual, &kept.width}) {
    column->erase(column->begin(), column->begin() + static_cast<std::ptrdiff_t>(first));
  }
  kept.effective_n = static_cast<double>(observations(first, size()));
  return std::make_shared<const BucketMeans>(parts_from(first), std::move(kept));
}

Moments BucketMeans::compute_moments(Window window, const Execution& /*execution*/) const {
  const auto [lowest, highest] = ranks(window);
  const double centre = quantile(window.at(0.5));
  const double widest = *std::max_element(&buckets_.sd[lowest], &buckets_.sd[highest] + 1);
  const double factor = normalising_factor(values()[highest] - values()[lowest] + widest);
  CompensatedSum first;
  CompensatedSum second;
  for (std::size_t i = lowest; i <= highest; ++i) {
    const double deviation = ((values()[i] - centre) + buckets_.residual[i]) * factor;
    first += share(i, window) * deviation;
    second += share(i, window) * (square(deviation) + square(buckets_.sd[i] * factor));
  }
  return moments_from(first.value(), second.value(), window, centre, factor);
}

}  // namespace wasserfit::detail
