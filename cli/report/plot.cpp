#include "report/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

constexpr double legend_height = 28;
constexpr double right_margin = 12;
constexpr double bottom_margin = 42;

/// A generous guess at the font's size, since SVG cannot measure text.
double width_of(std::string_view text) {
  double width = 0;
  for (const char byte : text) {
    const bool narrow = std::string_view(" .fijlrt").find(byte) != std::string_view::npos;
    width += narrow ? 4.2 : byte == '%' ? 11.5 : starts_character(byte) ? 7.6 : 0;
  }
  return width;
}

double left_margin(const Axis& y) {
  double widest = 0;
  for (const Tick& tick : y.ticks()) {
    widest = std::max(widest, width_of(tick.label));
  }
  return y.ticks().empty() ? right_margin : widest + 28;
}

bool is_dotted(const Pen& pen) {
  return pen.mark == Pen::Mark::dots || pen.mark == Pen::Mark::rings;
}

/// A dot is a stroke of no length with round ends.
std::string stroke_or_fill(const Pen& pen, std::string_view path) {
  std::string_view style;
  switch (pen.mark) {
    case Pen::Mark::area:
      return fmt::format("<path fill=\"{}\" fill-opacity=\".22\" d=\"{}\"/>\n", pen.colour, path);
    case Pen::Mark::line:
      style = R"(stroke-width="2" stroke-linejoin="round")";
      break;
    case Pen::Mark::hairline:
      style = R"(stroke-width=".6")";
      break;
    case Pen::Mark::dashes:
      style = R"(stroke-width="1.3" stroke-dasharray="5 3")";
      break;
    case Pen::Mark::rings:
      return fmt::format(
          "<path fill=\"none\" stroke=\"{0}\" stroke-width=\"6\" stroke-linecap=\"round\" "
          "d=\"{1}\"/>\n"
          "<path fill=\"none\" stroke=\"#fff\" stroke-width=\"3.6\" stroke-linecap=\"round\" "
          "d=\"{1}\"/>\n",
          pen.colour, path);
    case Pen::Mark::dots:
      style = R"(stroke-width="4" stroke-linecap="round" stroke-opacity=".85")";
      break;
  }
  return fmt::format("<path fill=\"none\" stroke=\"{}\" {} d=\"{}\"/>\n", pen.colour, style, path);
}

std::string title_style() { return fmt::format(R"(text-anchor="middle" fill="{}")", colour::ink); }

std::string text_at(double x, double y, std::string_view attributes, std::string_view text) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, text);
}

std::vector<double> there_and_back(Plot::Values there, Plot::Values back) {
  std::vector<double> round(there.begin(), there.end());
  round.insert(round.end(), back.rbegin(), back.rend());
  return round;
}

/// Infinite and far positions come in to where they are still well outside the picture.
double within_reach(double share) { return std::clamp(share, -50.0, 50.0); }

}  // namespace

Plot::Plot(Axis x, Axis y, double plot_height, double full_width)
    : x_(std::move(x)),
      y_(std::move(y)),
      full_width_(full_width),
      left_(left_margin(y_)),
      width_(full_width_ - left_ - right_margin),
      height_(plot_height) {}

double Plot::x_at(double x) const { return width_ * within_reach(x_.share(x)); }
double Plot::y_at(double y) const { return height_ * (1 - within_reach(y_.share(y))); }

std::string Plot::point(double x, double y) const {
  return std::isnan(x) || std::isnan(y) ? "" : fmt::format("{:.1f},{:.1f} ", x_at(x), y_at(y));
}

void Plot::add(const Pen& pen, std::string_view path) {
  if (path.empty()) {
    return;
  }
  marks_ += stroke_or_fill(pen, path);
  if (!pen.label.empty()) {
    legend_.push_back(pen);
  }
}

void Plot::draw(const Pen& pen, Values x, Values y) {
  std::string path;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (const std::string at = point(x[i], y[i]); !at.empty()) {
      path += is_dotted(pen) ? "M" + at + "h.01" : path.empty() ? "M" + at : at;
    }
  }
  add(pen, path);
}

void Plot::band(const Pen& pen, Values x, Values lower, Values upper) {
  draw(pen, there_and_back(x, x), there_and_back(lower, upper));
}

void Plot::upright_band(const Pen& pen, Values lower, Values upper, Values y) {
  draw(pen, there_and_back(lower, upper), there_and_back(y, y));
}

void Plot::links(const Pen& pen, Values x0, double y0, Values x1, double y1) {
  segments(pen, x0, std::vector(x0.size(), y0), x1, std::vector(x1.size(), y1));
}

void Plot::segments(const Pen& pen, Values x0, Values y0, Values x1, Values y1) {
  std::string path;
  for (std::size_t i = 0; i < x0.size(); ++i) {
    const std::string from = point(x0[i], y0[i]);
    const std::string to = point(x1[i], y1[i]);
    path += from.empty() || to.empty() ? "" : fmt::format("M{}{}", from, to);
  }
  add(pen, path);
}

double Plot::top_margin() const { return legend_height + (top_ ? 32 : 0); }

void Plot::add_scale(const Axis& axis, double base, bool up, std::string& rule,
                     std::string& labels) const {
  rule += fmt::format("M{:.1f},{:.1f}h{:.1f}", left_, base, width_);
  double taken = -full_width_;
  for (const Tick& tick : axis.ticks()) {
    const double x = left_ + x_at(tick.value);
    const double half = width_of(tick.label) / 2;
    const double centre = std::clamp(x, half, std::max(half, full_width_ - half));
    rule += fmt::format("M{:.1f},{:.1f}v{}", x, base, up ? -4 : 4);
    if (centre - half >= taken) {
      labels += text_at(centre, base + (up ? -8 : 18), R"(text-anchor="middle")", tick.label);
      taken = centre + half + 4;
    }
  }
  labels += text_at(left_ + width_ / 2, base + (up ? -24 : 37), title_style(), axis.title());
}

std::string Plot::frame() const {
  std::string grid;
  std::string rule;
  std::string labels;
  for (const Tick& tick : y_.ticks()) {
    const double y = top_margin() + y_at(tick.value);
    grid += fmt::format("M{:.1f},{:.1f}h{:.1f}", left_, y, width_);
    labels += text_at(left_ - 6, y + 4, R"(text-anchor="end")", tick.label);
  }
  add_scale(x_, top_margin() + height_, false, rule, labels);
  if (top_) {
    add_scale(*top_, top_margin(), true, rule, labels);
  }
  if (!y_.title().empty()) {
    labels += text_at(-top_margin() - height_ / 2, 12,
                      title_style() + R"x( transform="rotate(-90)")x", y_.title());
  }
  return fmt::format("<path stroke=\"#e6ebf0\" d=\"{}\"/>\n<path stroke=\"{}\" d=\"{}\"/>\n{}",
                     grid, colour::grey, rule, labels);
}

std::string Plot::legend() const {
  constexpr double key = 18;
  const auto room = [&](const Pen& pen) { return key + 10 + 0.96 * width_of(pen.label); };
  double length = 0;
  for (const Pen& pen : legend_) {
    length += room(pen);
  }
  double x = std::clamp(full_width_ - length, 0.0, left_);
  std::string markup;
  for (const Pen& pen : legend_) {
    markup +=
        stroke_or_fill(pen, pen.mark == Pen::Mark::area ? fmt::format("M{:.1f},6h14v10h-14", x)
                            : is_dotted(pen)            ? fmt::format("M{:.1f},11h.01", x + 10)
                                                        : fmt::format("M{:.1f},11h14", x));
    markup += text_at(x + key, 15, R"(font-size="11.5")", pen.label);
    x += room(pen);
  }
  return markup;
}

std::string Plot::figure(std::string_view heading, std::string_view caption) const {
  return fmt::format("<figure>\n<h3>{}</h3>\n{}<figcaption>{}</figcaption>\n</figure>\n", heading,
                     svg(heading), caption);
}

// The inner <svg> clips the marks, and needs no id as a clipPath would.
std::string Plot::svg(std::string_view description) const {
  return fmt::format(
      R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}" font-size="12" fill="{}">)"
      "\n{}{}"
      R"(<svg x="{:.1f}" y="{}" width="{:.1f}" height="{}">)"
      "\n{}</svg>\n</svg>\n",
      full_width_, top_margin() + height_ + bottom_margin, description, colour::soft, frame(),
      legend(), left_, top_margin(), width_, height_, marks_);
}

}  // namespace wasserfit::cli
