#pragma once

#include <cmath>

namespace wasserfit::detail {

/// A running sum whose rounding error does not grow with the number of terms (Knuth's two-sum).
class CompensatedSum {
 public:
  CompensatedSum& operator+=(double term) {
    const double sum = sum_ + term;
    const double added = sum - sum_;
    lost_ += (sum_ - (sum - added)) + (term - added);
    sum_ = sum;
    return *this;
  }

  double value() const { return sum_ + lost_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

/// A power of two that brings `size` near 1, so that squares neither overflow nor underflow.
inline double normalising_factor(double size) {
  return size > 1e-300 ? std::ldexp(1.0, -std::ilogb(size)) : 0x1p+1000;
}

}  // namespace wasserfit::detail
