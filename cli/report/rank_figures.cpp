#include "report/rank_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html.hpp"
#include "report/plot.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

constexpr std::size_t most_rows = 12;
constexpr double row_height = 21;

double middle_of_row(std::size_t row) { return -0.5 - static_cast<double>(row); }

/// With a label for each row, the first at the top.
Plot rows_plot(Axis x, const std::vector<std::string>& labels) {
  std::vector<Tick> ticks;
  ticks.reserve(labels.size());
  for (const std::string& label : labels) {
    ticks.push_back({middle_of_row(ticks.size()), html::escape(label, 22)});
  }
  const auto rows = static_cast<double>(labels.size());
  return {std::move(x), Axis::with_ticks({-rows, 0}, "", std::move(ticks)), row_height * rows};
}

struct Reach {
  double lower = 0;
  double middle = 0;
  double upper = 0;
};

Reach reach_of(const Record& estimate) {
  return {estimate["lower"].number(),
          estimate[estimate["corrected"].is_null() ? "estimate" : "corrected"].number(),
          estimate["upper"].number()};
}

/// Logarithmic if one interval would otherwise squash the rest.
AxisRange range_of(const std::vector<Reach>& reaches) {
  std::vector<double> ends;
  for (const auto& [lower, middle, upper] : reaches) {
    ends.insert(ends.end(), {lower, middle, upper});
  }
  std::erase_if(ends, [](double end) { return !std::isfinite(end); });
  if (ends.empty()) {
    return {0, 1};
  }
  const auto [low, high] = std::ranges::minmax(ends);
  const double margin = 0.04 * high - 0.04 * low;
  return low > 0 && high / 10 > low ? AxisRange{low / 1.1, high * 1.1, true}
                                    : AxisRange{low - margin, high + margin};
}

}  // namespace

std::string distance_figure(const Record& ranking) {
  std::vector<std::string> names;
  std::vector<double> distances;
  double longest = 0;
  const Record::List& fits = ranking["fits"].list();
  const bool by_aic = !fits.empty() && !fits.front()["aic"].is_null();
  for (const Record& fit : fits) {
    if (fit["error"].is_null() &&
        (names.size() < most_rows || fit["family"] == ranking["recommended"])) {
      names.push_back(fit["family"].text());
      distances.push_back(by_aic ? fit["aic"].number() - fits.front()["aic"].number()
                                 : fit["distance"].number());
      longest = std::isfinite(distances.back()) ? std::max(longest, distances.back()) : longest;
    }
  }
  if (names.empty()) {
    return "";
  }
  const double end = longest > 0 ? longest : 1;
  Plot plot =
      rows_plot(Axis::ticked({0, 1.04 * end}, by_aic ? "AIC above the least" : "distance"), names);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool chosen = names[i] == ranking["recommended"].text();
    const double y = middle_of_row(i);
    const double length = std::min(distances[i], 2 * end);
    const std::array x{0.0, length, length, 0.0, 0.0};
    const std::array outline{y - 0.32, y - 0.32, y + 0.32, y + 0.32, y - 0.32};
    const auto fill = chosen ? colour::blue : colour::soft;
    plot.draw({Pen::Mark::area, fill, chosen ? "recommended" : ""}, x, outline);
    plot.draw({chosen ? Pen::Mark::line : Pen::Mark::hairline, fill}, x, outline);
  }
  if (by_aic) {
    return plot.figure("The likeliest families",
                       "Shorter is better. AIC allows for the number of parameters, and a "
                       "difference under 2 says little.");
  }
  return plot.figure("The closest families",
                     "Shorter is closer. A family with more parameters is nearly always closer, "
                     "so the closest need not be the one to use.");
}

std::string pool_figure(const Record& ranking, const Quantity& quantity, const std::string& unit) {
  const Record& across = ranking["across_families"];
  if (across.is_null()) {
    return "";
  }
  std::vector<std::string> labels{"across families"};
  std::vector reaches{reach_of(quantity.in(across))};
  const Record::Fields& weights = across["weights"].fields();
  for (const auto& [name, weight] : std::span(weights).first(std::min(weights.size(), most_rows))) {
    for (const Record& fit : ranking["fits"].list()) {
      if (fit["family"].text() == name) {
        labels.push_back(name + " " + percent_text(weight.number()));
        reaches.push_back(reach_of(quantity.in(fit)));
      }
    }
  }
  Plot plot = rows_plot(Axis::ticked(range_of(reaches), quantity.is_rate ? "" : unit), labels);
  const Reach& pooled = reaches.front();
  plot.upright_band({Pen::Mark::area, colour::blue, "interval across families"},
                    std::array{pooled.lower, pooled.lower}, std::array{pooled.upper, pooled.upper},
                    std::array{0.0, -static_cast<double>(labels.size())});
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    const double y = middle_of_row(i);
    const auto shade = i == 0 ? colour::blue : colour::soft;
    plot.draw({Pen::Mark::line, shade}, std::array{reaches[i].lower, reaches[i].upper},
              std::array{y, y});
    plot.draw({Pen::Mark::rings, shade}, std::array{reaches[i].middle}, std::array{y});
  }
  return plot.figure(
      "By family: " + html::escape(quantity.title),
      fmt::format("The figure and its interval in {} of the pool, with its weight.",
                  weights.size() > most_rows ? "each of the weightiest families" : "each family"));
}

}  // namespace wasserfit::cli
