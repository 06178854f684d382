#pragma once

#include <functional>

namespace wasserfit::detail {

/// Guards one tail of an outside quantile function. Such functions often fail far out: SciPy's
/// invgauss.ppf(1e-30, 0.15) is 5e35.
///
/// The tail is walked in strides until it adds nothing to the variance. If the function is not
/// finite, turns back, or runs away in leaps, the trend of the sound part replaces the rest.
class FarTail {
 public:
  /// Takes a tail probability.
  using Function = std::function<double(double)>;

  /// `outward` is 1 for the upper tail and -1 for the lower. The function cannot resolve a tail
  /// probability under `resolution`.
  FarTail(Function function, double median, double outward, double resolution);

  double quantile(double tail) const;

 private:
  /// A point of the walk, and its distance from the median.
  struct Mark {
    double tail = 0;
    double value = 0;
    double distance = 0;
  };

  bool turns_back(const Mark& from, double value) const;
  void read_trend(const Mark& first, const Mark& second, const Mark& last);
  /// The generalised Pareto tail through the last three sound marks.
  double trend(double strides) const;

  Function function_;
  double outward_;
  /// The function is not called for a smaller tail probability.
  double reach_;
  /// The last sound mark; at tail 0 if there is none.
  Mark last_;
  /// What the last stride added to the distance, and the logarithm of that over the one before.
  double rise_ = 0;
  double bend_ = 0;
};

}  // namespace wasserfit::detail
