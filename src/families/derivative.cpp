#include "families/derivative.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::detail {
namespace {

/// Offsets in steps, and the weight of each.
using Stencil = std::vector<std::pair<double, double>>;

Stencil stencil(Derivative::Accuracy accuracy, bool central) {
  if (accuracy == Derivative::Accuracy::second_order) {
    return central ? Stencil{{-1, -0.5}, {1, 0.5}} : Stencil{{2, -0.5}, {1, 2}, {0, -1.5}};
  }
  return central ? Stencil{{-2, 1.0 / 12}, {2, -1.0 / 12}, {-1, -8.0 / 12}, {1, 8.0 / 12}}
                 : Stencil{{4, -0.25}, {3, 4.0 / 3}, {2, -3}, {1, 4}, {0, -25.0 / 12}};
}

}  // namespace

LawAt along(std::function<LawPointer(Shapes)> law_of, Vector values, std::size_t index,
            Interval range) {
  return [law_of = std::move(law_of), values = std::move(values), index, range](double value) {
    Vector moved = values;
    moved[index] = value;
    return value >= range.lower && value <= range.upper ? law_of(moved) : nullptr;
  };
}

double natural_step(const LawAt& law_at, double value, double widest, Window window, double share,
                    double unit) {
  const LawPointer law = law_at(value);
  double step = std::min(share * (value == 0 ? 1 : std::abs(value)), widest);
  for (int attempt = 0; attempt < 60; ++attempt) {
    const LawPointer above = law_at(value + step);
    const LawPointer near = above ? above : law_at(value - step);
    double moved = 0;
    for (const double position : {0.01, 0.1, 0.4, 0.6, 0.9, 0.99}) {
      const Probability p = window.at(position);
      moved += std::abs(near->quantile(p) - law->quantile(p)) / (6 * share * unit);
    }
    // A parameter that hardly matters may be far from linear, so its step grows only as far as
    // rounding asks.
    if (moved > 5) {
      step *= std::max(1 / moved, 1e-4);
    } else if (moved < 0.01 && step < widest) {
      step = std::min(step * std::min(0.1 / moved, 1e3), widest);
    } else {
      break;
    }
  }
  return step;
}

Derivative::Derivative(const LawAt& law_at, double value, double step, Accuracy accuracy) {
  const auto fits = [&](bool central, double signed_step) {
    const double h = (value + signed_step) - value;
    for (const auto& [offset, weight] : stencil(accuracy, central)) {
      if (!terms_.emplace_back(Term{law_at(value + offset * h), weight / h}).law) {
        terms_.clear();
        break;
      }
    }
    return exists();
  };
  if (!fits(true, step) && !fits(false, step)) {
    fits(false, -step);
  }
}

}  // namespace wasserfit::detail
