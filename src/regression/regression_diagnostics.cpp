#include <algorithm>
#include <cmath>
#include <numeric>

#include "inference/diagnostics_parts.hpp"
#include "inference/extent.hpp"
#include "inference/plotting_points.hpp"
#include "inference/quantity.hpp"
#include "observations/incomplete.hpp"
#include "regression/surface.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr std::size_t most_rows_shown = 500;
constexpr std::size_t curve_steps = 60;
constexpr std::size_t most_curves = 5;

Given completed(Given given, std::span<const RegressionTerm> terms) {
  for (const RegressionTerm& term : terms) {
    if (given.contains(term.covariate)) {
      continue;
    }
    if (term.range) {
      given.set(term.covariate, std::midpoint(term.range->front(), term.range->back()));
    } else {
      given.set(term.covariate, term.labels.front());
    }
  }
  return given;
}

/// Those asked for come first, should there be too many.
Vector curve_probabilities(const InferenceOptions& options) {
  Vector all;
  for (const Probability p : probabilities_of(options)) {
    all.push_back(p.lower);
  }
  all.resize(std::min(all.size(), most_curves - 3));
  all.insert(all.end(), {0.1, 0.5, 0.9});
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

class RegressionPictures {
 public:
  RegressionPictures(const Regression& regression, const Given& given)
      : design_(regressor_of(regression).design),
        log_(regression.options.log),
        coefficients_(values_in_order(regression.coefficients)),
        held_(completed(given, design_.terms)),
        held_codes_(codes_of(design_.terms, held_)),
        base_(family_of(regression.model)->standard(values_in_order(regression.params(held_)))) {}

  /// A truncated row keeps its probability among the values that could have been seen.
  QuantilePlot residuals(double level) const {
    Bounds bounds;
    for (std::size_t i = 0; i < design_.rows.size(); ++i) {
      const Row& row = design_.rows[i];
      const LocScale own = placed(design_.codes(i));
      const auto standard = [&](double x) { return (x - own.loc) / own.scale; };
      const auto chance = [&](double x) {
        return std::isfinite(x) ? base_->cdf(standard(x)) : x < 0 ? impossible : certain;
      };
      const Window seen{chance(row.seen.lower), chance(row.seen.upper)};
      const auto residual = [&](double x) {
        const Probability p = seen.whole() ? one_half : seen.share_of(chance(x));
        return seen.whole() || !(p.tail() > 0) ? standard(x) : base_->quantile(p);
      };
      bounds.add({i,
                  {residual(row.cell.lower), residual(row.cell.upper), row.cell.count},
                  {-infinity, infinity}});
    }
    bounds.sort();
    QuantilePlot plot = quantile_plot(*observations_of(std::move(bounds)), *base_, level);
    set_axes(plot, {});
    return plot;
  }

  /// Against the covariate of term t.
  QuantileCurves curves(std::size_t t, const Vector& probabilities) const {
    const RegressionTerm& term = design_.terms[t];
    QuantileCurves plot{term.covariate, term.labels, {}, grid_of(t), probabilities};
    for (const auto& [name, value] : held_) {
      if (name != term.covariate) {
        plot.held.set(name, value);
      }
    }
    for (const double p : probabilities) {
      Vector& curve = plot.quantiles.emplace_back();
      for (const double x : plot.x) {
        curve.push_back(value_at(term, x, base_->quantile(Probability::from_lower(p))));
      }
    }
    const std::size_t shown = std::min(design_.rows.size(), most_rows_shown);
    for (std::size_t k = 0; k < shown; ++k) {
      const std::size_t i = k * design_.rows.size() / shown;
      const double x = design_.codes(i)[t];
      const auto [loc, scale] = placed(design_.codes(i));
      const auto [lower, upper, count] = design_.rows[i].cell;
      plot.row_x.push_back(x);
      plot.row_lower.push_back(std::isinf(lower) ? lower
                                                 : value_at(term, x, (lower - loc) / scale));
      plot.row_upper.push_back(value_at(term, x, (upper - loc) / scale));
    }
    frame(plot, term);
    return plot;
  }

 private:
  LocScale placed(std::span<const double> codes) const {
    return placement_at(design_.terms, coefficients_, codes);
  }

  /// In the data's own unit, where the term's covariate has this code and the others are held.
  double value_at(const RegressionTerm& term, double code, double residual) const {
    Vector codes = held_codes_;
    for (std::size_t t = 0; t < codes.size(); ++t) {
      codes[t] = design_.terms[t].covariate == term.covariate ? code : codes[t];
    }
    const auto [loc, scale] = placed(codes);
    return log_ ? std::exp(loc + scale * residual) : loc + scale * residual;
  }

  Vector grid_of(std::size_t t) const {
    const RegressionTerm& term = design_.terms[t];
    Vector grid(term.range ? curve_steps + 1 : term.labels.size());
    std::iota(grid.begin(), grid.end(), 0.0);
    if (term.range) {
      const auto [low, high] =
          std::minmax({term.range->front(), term.range->back(), held_codes_[t]});
      for (double& x : grid) {
        const double share = x / curve_steps;
        x = term.transform == Transform::log ? low * std::pow(high / low, share)
                                             : std::lerp(low, high, share);
      }
    }
    return grid;
  }

  static void frame(QuantileCurves& plot, const RegressionTerm& term) {
    const Extent x = Extent().cover(plot.x);
    plot.x_axis = term.range ? x.axis(term.transform == Transform::log && x.high > 10 * x.low)
                             : AxisRange{x.low - 0.5, x.high + 0.5};
    Extent y = Extent().cover(plot.row_lower).cover(plot.row_upper);
    for (const Vector& curve : plot.quantiles) {
      y.cover(curve);
    }
    plot.y_axis = y.axis(y.low > 0 && y.high > 30 * y.low);
  }

  const Design& design_;
  bool log_;
  Vector coefficients_;
  Given held_;
  Vector held_codes_;
  LawPointer base_;
};

}  // namespace
}  // namespace detail

RegressionDiagnostics diagnose(const Regression& regression, const Given& given,
                               const InferenceOptions& options) {
  check_options(options);
  const detail::RegressionPictures pictures(regression, given);
  RegressionDiagnostics result{.residuals = pictures.residuals(options.level)};
  for (std::size_t t = 0; t < regression.terms.size(); ++t) {
    const std::string& name = regression.terms[t].covariate;
    if (std::ranges::count(result.curves, name, &QuantileCurves::covariate) == 0) {
      result.curves.push_back(pictures.curves(t, detail::curve_probabilities(options)));
    }
  }
  return result;
}

}  // namespace wasserfit
