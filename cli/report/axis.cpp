#include "report/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>

namespace wasserfit::cli {
namespace {

constexpr double largest_double = std::numeric_limits<double>::max();

int decade_of(double x) { return static_cast<int>(std::floor(std::log10(x) + 1e-9)); }

std::string power_of_ten(int exponent) {
  constexpr std::array<std::string_view, 10> raised{"⁰", "¹", "²", "³", "⁴",
                                                    "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char c : std::to_string(exponent)) {
    text += c == '-' ? "⁻" : raised.at(static_cast<std::size_t>(c - '0'));
  }
  return text;
}

std::string tick_label(double value, int decimals) {
  return fmt::format("{}{:.{}f}", value < 0 ? "−" : "", std::abs(value), std::max(decimals, 0));
}

/// The least of 1, 2 or 5 times a power of ten that is not below `least`.
double round_step(double least) {
  const double power = std::pow(10.0, decade_of(least));
  const double digit = least / power;
  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

}  // namespace

Axis Axis::blank(AxisRange range) {
  constexpr double shortest = 1e-305;
  if (range.low > range.high) {
    range = {0, 1};
  }
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  const double least = range.low == range.high ? (size == 0 ? 1 : size / 100) : size * 1e-14;
  if (const double half = std::max(least, shortest); range.high - range.low < half) {
    range = {std::max(range.low - half, -largest_double),
             std::min(range.high + half, largest_double)};
  }
  Axis axis;
  axis.range_ = range;
  return axis;
}

Axis Axis::ticked(AxisRange range, std::string title) {
  // Within a factor of 5, evenly spaced values serve a logarithmic axis better.
  if (range.log && range.high / 5 > range.low) {
    return logarithmic(range, std::move(title));
  }
  constexpr double most_steps = 6.5;
  Axis axis = blank(range);
  const auto [low, high, log] = axis.range_;
  const double step = round_step(high / most_steps - low / most_steps);
  const int step_decade = decade_of(step);

  double offset = 0;
  if (std::abs(low) > 1e5 * step) {
    const int decade = step_decade + 2;
    const double unit = std::pow(10.0, decade);
    offset = std::round(low / unit) * unit;
    title += fmt::format(" {} {:.{}g}", offset > 0 ? "−" : "+", std::abs(offset),
                         std::clamp(decade_of(std::abs(offset)) - decade + 1, 12, 15));
  }
  const int size = decade_of(std::max(std::abs(low - offset), std::abs(high - offset)));
  const int exponent =
      size > 6 || step_decade < -4 ? static_cast<int>(std::floor(size / 3.0)) * 3 : 0;
  axis.title_ =
      exponent == 0 ? std::move(title) : fmt::format("{} (×{})", title, power_of_ten(exponent));

  const auto first = static_cast<int>(std::ceil((low - offset) / step));
  for (int i = first; i * step <= high - offset; ++i) {
    axis.ticks_.push_back({offset + i * step, tick_label(i * (step / std::pow(10.0, exponent)),
                                                         exponent - step_decade)});
  }
  return axis;
}

Axis Axis::with_ticks(AxisRange range, std::string title, std::vector<Tick> ticks) {
  Axis axis = blank(range);
  axis.title_ = std::move(title);
  axis.ticks_ = std::move(ticks);
  std::erase_if(axis.ticks_, [&](const Tick& tick) {
    return !(std::abs(axis.share(tick.value) - 0.5) < 0.501);
  });
  return axis;
}

Axis Axis::logarithmic(AxisRange range, std::string title) {
  constexpr int most_ticks = 8;
  const auto first = static_cast<int>(std::ceil(std::log10(range.low) - 1e-9));
  const int last = decade_of(range.high);
  const bool plain = first >= -3 && last <= 6;
  const bool few_decades = range.high / 400 < range.low;
  std::vector<Tick> ticks;
  for (int decade = first - (few_decades ? 1 : 0); decade <= last;
       decade += (last - first) / most_ticks + 1) {
    for (const int digit : few_decades ? std::vector{1, 2, 5} : std::vector{1}) {
      const double value = digit * std::pow(10.0, decade);
      ticks.push_back(
          {value, plain ? tick_label(value, -decade)
                        : (digit > 1 ? fmt::format("{}×", digit) : "") + power_of_ten(decade)});
    }
  }
  return with_ticks(range, std::move(title), std::move(ticks));
}

double Axis::share(double value) const {
  const auto scaled = [&](double x) { return range_.log ? std::log(std::max(x, 0.0)) : x / 2; };
  return (scaled(value) - scaled(range_.low)) / (scaled(range_.high) - scaled(range_.low));
}

}  // namespace wasserfit::cli
