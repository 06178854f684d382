#pragma once

#include <string>
#include <vector>

#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {

struct Tick {
  double value = 0;
  std::string label;
};

/// A scale with round ticks. An offset or a power of ten that they share moves into the title.
class Axis {
 public:
  /// `title` is markup. An empty range or a single value is given some length.
  static Axis ticked(AxisRange range, std::string title);
  static Axis with_ticks(AxisRange range, std::string title, std::vector<Tick> ticks);
  /// No ticks and no title.
  static Axis blank(AxisRange range);

  /// 0 at the low end and 1 at the high end.
  double share(double value) const;
  const std::vector<Tick>& ticks() const { return ticks_; }
  const std::string& title() const { return title_; }

 private:
  static Axis logarithmic(AxisRange range, std::string title);

  AxisRange range_;
  std::vector<Tick> ticks_;
  std::string title_;
};

}  // namespace wasserfit::cli
