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
  // Every option is named here, so a new one does not compile until the plan takes or declines it.
  [[maybe_unused]] const auto& [fixed, trim, log, method, zeros, support, method_named] = options;
  const ShapeSpace space = space_of(model, options, estimator_of(method).moment_order);
  if (space.family() == nullptr || zeros || method != Method::wasserstein ||
      !repays_a_plan(length, series, space.axes().size())) {
    return nullptr;
  }
  std::unique_ptr<LengthPlan> plan(new LengthPlan(space, window_of(trim), length));
  try {
    return plan->tabulate(execution) ? std::move(plan) : nullptr;
  } catch (const Error&) {
    return nullptr;  // Single fits may never meet that shape; those that do will say so.
  }
}

LengthPlan::LengthPlan(ShapeSpace space, Window window, std::size_t length)
    : space_(std::move(space)), window_(window) {
  // The ranks themselves stand for any sample of this length.
  Buffer ranks(length);
  std::iota(ranks.span().begin(), ranks.span().end(), 0.0);
  const Observations pattern({.values = std::move(ranks)});
  kept_ = pattern.ranks(window_);
  median_ = static_cast<std::size_t>(pattern.quantile(window_.at(0.5))) - kept_.first;
  for (std::size_t i = kept_.first; i <= kept_.last; ++i) {
    shares_.push_back(pattern.share(i, window_) / window_.length());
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
  if (!space_.axes().empty()) {
    const auto sampler = [this](double t) {
      return entry_for(*space_.base_at({&t, 1}), space_.axes()[0].shape_at(t));
    };
    table_ = ShapeTable::make(sampler, space_.box()[0], execution);
    return table_.has_value();
  }
  base_ = space_.base_at({});
  base_entry_ = entry_for(*base_, 0);
  return std::isfinite(base_entry_.coefficients[0]);
}

LengthPlan::Solver::Solver(const LengthPlan& plan, bool wants_base)
    : plan_(plan), wants_base_(wants_base) {
  if (plan.table_) {
    view_.emplace(*plan.table_);
  }
  fit_.solution.values = plan.space_.values_at(Vector(1), {});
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
  const auto [placement, unexplained] = project(*moments, fit_.overlap, plan_.space_.fixed());
  const auto [loc, scale] = placement;
  fit_.solution.values.end()[-2] = loc;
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
      return project(fit_.moments, ((*view_).*measure)(t[0]), plan_.space_.fixed()).unexplained;
    };
  };
  return best_coordinates(cost_by(&ShapeTable::View::scanned), cost_by(&ShapeTable::View::exact),
                          plan_.space_.box())[0];
}

bool LengthPlan::Solver::find_shape(std::span<const double> kept) {
  view_->look_at(kept, fit_.moments.sd);
  // With loc or scale fixed, the least cost is not where sigma is greatest.
  const double found = plan_.space_.free_count() < 3 ? not_a_number : view_->clear_peak();
  const bool peak = !std::isnan(found);
  const double t = peak ? found : search();
  if (!view_->reliable(t)) {
    return false;
  }
  const Axis& axis = plan_.space_.axes()[0];
  const bool near_end = std::min(t - axis.box().lower, axis.box().upper - t) < 1e-4;
  const double shape = peak && !near_end ? view_->shape(t) : axis.shape_at(t);
  fit_.solution.values[axis.parameter()] = shape;
  fit_.at_limit = near_end && axis.at_limit(shape);
  fit_.overlap = view_->exact(t);

  // Making Q0 and asking for its ends would take a third of the time.
  const double sd = fit_.overlap.correlation * fit_.moments.sd;
  const auto [lowest, highest] = view_->surely_possible(t);
  fit_.all_possible = peak && -fit_.moments.mean_less(kept.front()) > lowest * sd &&
                      -fit_.moments.mean_less(kept.back()) < highest * sd;
  fit_.base = fit_.all_possible && !wants_base_ ? nullptr : plan_.space_.base(fit_.solution.values);
  if (!peak && plan_.window_.whole()) {
    // With a fixed loc, Q0's mean may be so many times its sd that it needs every digit.
    fit_.overlap = {fit_.base->mean(), fit_.base->sd(), fit_.overlap.correlation};
  }
  return true;
}

}  // namespace wasserfit::detail
