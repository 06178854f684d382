#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

namespace wasserfit::cli {

/// The range of the finite values that it was shown.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  Extent& cover(double value);
  Extent& cover(std::span<const double> values);
  /// Covers the values, but grows by at most `share` of its length at each end.
  Extent& stretch(std::span<const double> values, double share);
  /// Longer by `share` at each end.
  Extent padded(double share) const;
};

struct Tick {
  double value = 0;
  std::string label;
};

/// A scale with round ticks. An offset or a power of ten that they share moves into the title.
class Axis {
 public:
  /// `title` is markup. An empty extent or a single value is given some length.
  static Axis linear(Extent extent, std::string title);
  /// Needs a positive extent.
  static Axis logarithmic(Extent extent, std::string title);
  /// No ticks and no title.
  static Axis blank(Extent extent);

  /// 0 at the low end and 1 at the high end.
  double share(double value) const;
  const Extent& extent() const { return extent_; }
  const std::vector<Tick>& ticks() const { return ticks_; }
  const std::string& title() const { return title_; }

 private:
  Extent extent_;
  bool log_ = false;
  std::vector<Tick> ticks_;
  std::string title_;
};

}  // namespace wasserfit::cli
