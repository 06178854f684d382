#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/axis.hpp"

namespace wasserfit::cli {

namespace colour {
inline constexpr std::string_view ink = "#1c2733";
inline constexpr std::string_view soft = "#566373";
inline constexpr std::string_view grey = "#9aa7b5";
inline constexpr std::string_view blue = "#17609f";
inline constexpr std::string_view orange = "#c2570c";
}  // namespace colour

struct Pen {
  enum class Mark : std::uint8_t { line, hairline, dashes, dots, rings, area };

  Mark mark = Mark::line;
  std::string_view colour = colour::ink;
  /// Its entry in the legend, if any.
  std::string label = {};
};

/// An SVG picture that needs no style sheet. Positions are in the units of the axes. What lies
/// outside them is cut off, and a point with a NaN is skipped. All text is markup.
class Plot {
 public:
  using Values = std::span<const double>;

  Plot(Axis x, Axis y, double plot_height = 224, double full_width = 420);

  /// Dots, a line through the points, or the area inside them.
  void draw(const Pen& pen, Values x, Values y);
  void band(const Pen& pen, Values x, Values lower, Values upper);
  /// The same between two curves of x against y.
  void upright_band(const Pen& pen, Values lower, Values upper, Values y);
  /// A line from (x0[i], y0) to (x1[i], y1) for each i.
  void links(const Pen& pen, Values x0, double y0, Values x1, double y1);
  /// A line from (x0[i], y0[i]) to (x1[i], y1[i]) for each i.
  void segments(const Pen& pen, Values x0, Values y0, Values x1, Values y1);
  /// A second set of ticks for x, above the picture. Its range must be that of x.
  void set_top_axis(Axis top) { top_ = std::move(top); }

  std::string svg(std::string_view description) const;
  /// The same in a <figure> element.
  std::string figure(std::string_view heading, std::string_view caption) const;

 private:
  double x_at(double x) const;
  double y_at(double y) const;
  std::string point(double x, double y) const;
  void add(const Pen& pen, std::string_view path);
  double top_margin() const;
  /// Adds the ticks of a level axis, which point up or down from `base`.
  void add_scale(const Axis& axis, double base, bool up, std::string& rule,
                 std::string& labels) const;
  std::string frame() const;
  std::string legend() const;

  Axis x_;
  Axis y_;
  std::optional<Axis> top_;
  double full_width_;
  double left_;
  double width_;
  double height_;
  std::string marks_;
  std::vector<Pen> legend_;
};

/// With the `x_axis` and `y_axis` of some diagnostics.
Plot plot_of(const auto& numbers, const std::string& x_title, const std::string& y_title) {
  return {Axis::ticked(numbers.x_axis, x_title), Axis::ticked(numbers.y_axis, y_title)};
}

}  // namespace wasserfit::cli
