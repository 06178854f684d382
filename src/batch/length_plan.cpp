#include "batch/length_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimation/line_search.hpp"
#include "numerics/kernels.hpp"

namespace wasserfit::detail {
namespace {

/// A table takes up to 20 kB for each value of a series.
constexpr std::size_t longest_planned = 2048;

/// A table costs about as much as 25 short fits. A long fit costs no more than a middling
/// one, since it goes through a rule, but the table grows with the length.
bool repays_a_plan(std::size_t length, std::size_t series, std::size_t free_shapes) {
  return length >= 2 && length <= longest_planned && free_shapes <= 1 &&
         series >= (free_shapes == 0 ? 4 : 24) + length / 16;
}

}  // namespace

std::unique_ptr<const LengthPlan> LengthPlan::make(const Model& model, const FitOptions& options,
                                                   std::size_t length, std::size_t series,
                                                   const Execution& execution) {
  const FamilyDefinition* family = family_of(model);
  if (family == nullptr || options.method != Method::wasserstein) {
    return nullptr;
  }
  const auto free_shapes = static_cast<std::size_t>(std::ranges::count_if(
      family->shapes, [&](const Shape& shape) { return !options.fixed.contains(shape.name); }));
  if (!repays_a_plan(length, series, free_shapes)) {
    return nullptr;
  }
  std::unique_ptr<LengthPlan> plan(new LengthPlan(model, options, length));
  try {
    return plan->tabulate(execution) ? std::move(plan) : nullptr;
  } catch (const Error&) {
    return nullptr;  // Single fits may never meet that shape; those that do will say so.
  }
}

LengthPlan::LengthPlan(const Model& model, const FitOptions& options, std::size_t length)
    : family_(*family_of(model)), window_(Window::trimmed(options.trim.low, options.trim.high)) {
  const auto fixed = fixed_values(model, options.fixed);
  loc_ = fixed[family_.shapes.size()];
  scale_ = fixed[family_.shapes.size() + 1];
  for (std::size_t i = 0; i < family_.shapes.size(); ++i) {
    shapes_.push_back(fixed[i].value_or(0));
    if (!fixed[i]) {
      free_shape_ = i;
      axis_.emplace(family_, i, order_needed(family_, window_), loc_ || scale_);
    }
  }

  // The ranks themselves stand for any sample of this length.
  Buffer ranks(length);
  std::iota(ranks.span().begin(), ranks.span().end(), 0.0);
  const SampleLaw pattern({.values = std::move(ranks)});
  kept_ = pattern.ranks(window_);
  median_ = static_cast<std::size_t>(pattern.quantile(window_.at(0.5))) - kept_.first;
  for (std::size_t i = kept_.first; i <= kept_.last; ++i) {
    const Window part{window_.clamp(pattern.edge(i)), window_.clamp(pattern.edge(i + 1))};
    shares_.push_back(part.length() / window_.length());
    if (i > kept_.first) {
      edges_.push_back(pattern.edge(i));
    }
  }
}

ShapeTable::Entry LengthPlan::entry_for(const Law& law, double shape) const {
  const Restriction inside = law.restricted(window_);
  Vector coefficients(edges_.size(), not_a_number);
  if (inside.sd > 0 && std::isfinite(inside.sd)) {
    std::ranges::transform(edges_, coefficients.begin(),
                           [&](Probability p) { return -inside.integral(p) / inside.sd; });
  }
  const Interval support{law.quantile(impossible), law.quantile(certain)};
  return {std::move(coefficients), shape, inside.mean, inside.sd, support};
}

bool LengthPlan::tabulate(const Execution& execution) {
  if (edges_.empty()) {
    return false;
  }
  if (axis_) {
    const auto sampler = [this](double t) {
      Vector shapes = shapes_;
      shapes[free_shape_] = axis_->shape_at(t);
      return entry_for(*family_.standard(shapes), shapes[free_shape_]);
    };
    table_ = ShapeTable::make(sampler, axis_->box(), execution);
    return table_.has_value();
  }
  base_ = family_.standard(shapes_);
  base_entry_ = entry_for(*base_, 0);
  return std::isfinite(base_entry_.coefficients[0]);
}

LengthPlan::Solver::Solver(const LengthPlan& plan, bool wants_base)
    : plan_(plan), wants_base_(wants_base) {
  if (plan.table_) {
    view_.emplace(*plan.table_);
  }
  fit_.solution.values = plan.shapes_;
  fit_.solution.values.resize(plan.shapes_.size() + 2);
  fit_.base = plan.base_;
  fit_.overlap = {plan.base_entry_.mean, plan.base_entry_.sd};
}

const QuickFit* LengthPlan::Solver::solve(std::span<const double> sorted) {
  const auto kept = sorted.subspan(plan_.kept_.first, plan_.shares_.size());
  const std::optional<Moments> moments = moments_of(kept);
  if (!moments || std::isinf(sorted.back() - sorted.front())) {
    return nullptr;
  }
  fit_.moments = *moments;
  if (!view_) {
    double sigma = 0;
    for (std::size_t i = 0; i + 1 < kept.size(); ++i) {
      sigma += (kept[i + 1] - kept[i]) * plan_.base_entry_.coefficients[i];
    }
    fit_.overlap.correlation = sigma / moments->sd;
  } else if (!find_shape(kept)) {
    return nullptr;
  }
  const auto [loc, scale, unexplained] = project(*moments, fit_.overlap, plan_.loc_, plan_.scale_);
  fit_.solution.values[plan_.shapes_.size()] = loc;
  fit_.solution.values.back() = scale;
  fit_.solution.unexplained = unexplained;
  return scale > 0 && std::isfinite(loc + scale + unexplained) ? &fit_ : nullptr;
}

/// Empty for values that are all equal, or whose squares would need rescaling.
std::optional<Moments> LengthPlan::Solver::moments_of(std::span<const double> kept) const {
  const double range = kept.back() - kept.front();
  if (!(range > 1e-130 && range < 1e130)) {
    return std::nullopt;
  }
  const double centre = kept[plan_.median_];
  const auto [offset, mean_square] = kernels::deviation_sums(kept, plan_.shares_, centre, 1);
  return Moments{centre, offset, std::sqrt(mean_square - square(offset))};
}

/// The search of a single fit, over the table.
double LengthPlan::Solver::search() {
  const auto cost_by = [this](Overlap (ShapeTable::View::*measure)(double)) {
    return [this, measure](std::span<const double> t) {
      return project(fit_.moments, ((*view_).*measure)(t[0]), plan_.loc_, plan_.scale_).unexplained;
    };
  };
  return best_coordinates(cost_by(&ShapeTable::View::scanned), cost_by(&ShapeTable::View::exact),
                          std::array{plan_.axis_->box()})[0];
}

bool LengthPlan::Solver::find_shape(std::span<const double> kept) {
  view_->look_at(kept, fit_.moments.sd);
  // With loc or scale fixed, the least cost is not where sigma is greatest.
  const std::optional<double> peak =
      plan_.loc_ || plan_.scale_ ? std::nullopt : view_->clear_peak();
  const double t = peak ? *peak : search();
  if (!view_->reliable(t)) {
    return false;
  }
  const Axis& axis = *plan_.axis_;
  const bool near_end = std::min(t - axis.box().lower, axis.box().upper - t) < 1e-4;
  const double shape = peak && !near_end ? view_->shape(t) : axis.shape_at(t);
  fit_.solution.values[plan_.free_shape_] = shape;
  fit_.at_limit = near_end && axis.at_limit(shape);
  fit_.overlap = view_->exact(t);

  // Making Q0 and asking for its ends would take a third of the time.
  const double sd = fit_.overlap.correlation * fit_.moments.sd;
  const auto [lowest, highest] = view_->surely_possible(t);
  fit_.all_possible = peak && -fit_.moments.mean_less(kept.front()) > lowest * sd &&
                      -fit_.moments.mean_less(kept.back()) < highest * sd;
  fit_.base =
      fit_.all_possible && !wants_base_
          ? nullptr
          : plan_.family_.standard(std::span(fit_.solution.values).first(plan_.shapes_.size()));
  if (!peak && plan_.window_.whole()) {
    // With a fixed loc, Q0's mean may be so many times its sd that it needs every digit.
    fit_.overlap = {fit_.base->mean(), fit_.base->sd(), fit_.overlap.correlation};
  }
  return true;
}

}  // namespace wasserfit::detail
