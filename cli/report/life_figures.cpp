#include "report/life_figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/phrases.hpp"
#include "report/plot.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

/// `y` has an ordinate for each of the life plot's probabilities.
void draw_lives(Plot& plot, const Diagnostics& d, Plot::Values y) {
  plot.upright_band({Pen::Mark::area, colour::blue, exact_percent_text(d.level) + " interval"},
                    d.life.lower, d.life.upper, y);
  plot.draw({Pen::Mark::line, colour::blue, "fitted model"}, d.life.estimate, y);
}

}  // namespace

std::string paper_figure(const Diagnostics& diagnostics, const Paper& paper,
                         const std::string& unit) {
  std::vector<Tick> ticks;
  ticks.reserve(paper.tick_y.size());
  for (std::size_t i = 0; i < paper.tick_y.size(); ++i) {
    ticks.push_back({paper.tick_y[i], exact_percent_text(paper.tick_probability[i])});
  }
  const bool failures = diagnostics.life_study && !diagnostics.complete;
  Plot plot(Axis::ticked(paper.x_axis, unit),
            Axis::with_ticks(paper.y_axis, failures ? "share failed" : "cumulative probability",
                             std::move(ticks)));
  draw_lives(plot, diagnostics, paper.y);
  plot.draw({Pen::Mark::dots, colour::ink, "observed"}, diagnostics.life.observed,
            paper.observed_y);
  return plot.figure(
      phrase::capitalised(paper.name) + " paper",
      fmt::format("A two-parameter {} is a straight line here.{}", paper.name,
                  diagnostics.complete
                      ? ""
                      : " The points allow for the values that were not seen exactly, as Kaplan "
                        "and Meier's estimate does."));
}

std::string survival_figure(const Diagnostics& diagnostics, const std::string& unit) {
  const LifePlot& life = diagnostics.life;
  Plot plot(Axis::ticked(life.value_axis, unit),
            Axis::ticked(life.survival_axis, "share surviving"));
  std::vector<double> survival = life.probability;
  std::ranges::transform(survival, survival.begin(), [](double p) { return 1 - p; });
  draw_lives(plot, diagnostics, survival);
  std::vector<double> x;
  std::vector<double> y;
  for (std::size_t i = 0; i < life.step_x.size(); ++i) {
    x.insert(x.end(), 2, life.step_x[i]);
    y.insert(y.end(), {life.step_survival[i == 0 ? 0 : i - 1], life.step_survival[i]});
  }
  plot.draw({Pen::Mark::line, colour::ink, "observed"}, x, y);
  return plot.figure("Survival",
                     diagnostics.complete
                         ? "The share of the values that exceed each level."
                         : "The steps are Kaplan and Meier's estimate, or for intervals "
                           "Turnbull's, which falls at their upper ends. Where the steps stop, the "
                           "curve rests on the family alone.");
}

}  // namespace wasserfit::cli
