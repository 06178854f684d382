#include "batch/interval_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimation/efficient/efficient.hpp"
#include "inference/quantile_table.hpp"
#include "inference/standard_errors.hpp"
#include "numerics/solve.hpp"

namespace wasserfit::detail {
namespace {

/// A table simulates at a few dozen shapes.
constexpr std::size_t least_series = 100;
/// In a shorter series, short runs of ties can leave too few distinct values for the test.
constexpr std::size_t least_length = 10;

const Execution one_thread{.threads = 1};

FitOptions standardised(FitOptions options) {
  options.log = false;
  options.support = Support::real;
  for (const auto& [name, value] : {std::pair("loc", 0.0), {"scale", 1.0}}) {
    if (options.fixed.contains(name)) {
      options.fixed.set(name, value);
    }
  }
  return options;
}

Sample sample_of_ranks(std::size_t length) {
  Vector ranks(length);
  std::iota(ranks.begin(), ranks.end(), 1.0);
  return Sample(ranks);
}

bool has_long_run(std::span<const double> sorted) {
  for (std::size_t i = 0; i + 3 < sorted.size(); ++i) {
    if (sorted[i] == sorted[i + 3]) {
      const auto count =
          static_cast<std::size_t>(std::ranges::upper_bound(sorted, sorted[i]) - sorted.begin()) -
          i;
      if (is_long_run(static_cast<double>(i), static_cast<double>(count),
                      static_cast<double>(sorted.size()))) {
        return true;
      }
      i += count - 1;
    }
  }
  return false;
}

/// At x from 0 to 3. It stays within the values, and gives the nearest if one is not finite.
double through(const std::array<double, 4>& values, double x) {
  const double value = inner(cubic_weights(x), values);
  const auto [least, most] = std::ranges::minmax(values);
  return std::isfinite(value) ? std::clamp(value, least, most)
                              : values[static_cast<std::size_t>(std::lround(x))];
}

}  // namespace

/// A series as the equations at one node see it.
struct IntervalTable::Trial {
  double pull = not_a_number;
  double median = 0;
  double spread = 0;
  double misfit = 0;
};

std::unique_ptr<const IntervalTable> IntervalTable::make(const Model& model,
                                                         const FitOptions& fitting,
                                                         const InferenceOptions& options,
                                                         std::size_t length, std::size_t series) {
  // Every option is named here, so a new one does not compile until the table takes or declines it.
  [[maybe_unused]] const auto& [quantiles, return_periods, level, draws, robust, seed, intervals,
                                at, side, shape_prior, tail, per_year] = options;
  const ShapeSpace space = space_of(model, fitting);
  if (draws == 0 || robust || intervals != Method::efficient || !at.empty() || shape_prior ||
      series < least_series || length < least_length || space.free_count() == 0) {
    return nullptr;
  }
  std::unique_ptr<const IntervalTable> table(new IntervalTable(model, fitting, options, length));
  const bool usable =
      table->marks_->size() >= least_length &&
      why_no_marks({table->ranks_.data(), model, table->standard_, one_thread}).empty();
  return usable ? std::move(table) : nullptr;
}

IntervalTable::IntervalTable(const Model& model, const FitOptions& fitting,
                             const InferenceOptions& options, std::size_t length)
    : model_(model),
      fitting_(fitting),
      options_(options),
      standard_(standardised(fitting)),
      space_(space_of(model, fitting)),
      plain_space_(space_of(model, fitting, wasserstein_estimator.moment_order)),
      figures_(figures_of(model, fitting, options)),
      ranks_(sample_of_ranks(length)),
      marks_(ranks_.data().marks(window_of(fitting.trim))) {
  const bool shaped = !space_.axes().empty();
  if (shaped) {
    const double spacing =
        std::min(Resolution().coordinate, 0.5 / std::sqrt(static_cast<double>(length)));
    last_ = static_cast<int>(std::ceil((space_.box()[0].upper - space_.box()[0].lower) / spacing));
  }
  nodes_ = std::vector<Lazy<Node>>(static_cast<std::size_t>(last_) + 1);
  simulations_ = std::vector<Lazy<Simulation>>(nodes_.size());
  for (const Figure& figure : figures_) {
    const auto error_at = [this, quantity = figure.quantity](double t) {
      const Covariance covariance =
          covariance_of({ranks_.data(), model_, standard_, one_thread}, Method::wasserstein,
                        plain_space_.values_at({&t, 1}, {}), false);
      return covariance.obstacle.empty() ? covariance.standard_error(quantity) : not_a_number;
    };
    standard_errors_.push_back(std::make_unique<Interpolant>(
        error_at, shaped ? plain_space_.box()[0] : Interval(), 1e-7, 12));
  }
}

Vector IntervalTable::t_at(int index) const {
  return last_ == 0 ? Vector()
                    : Vector{std::lerp(space_.box()[0].lower, space_.box()[0].upper,
                                       static_cast<double>(index) / last_)};
}

// Q0 at the ranks' mean probabilities is a sample whose efficient estimate is that Q0.
const IntervalTable::Node& IntervalTable::node(int index) const {
  return nodes_[static_cast<std::size_t>(index)].get([&]() -> Node {
    const LawPointer base = space_.base_at(t_at(index));
    Vector ideal(ranks_.n());
    for (std::size_t i = 0; i < ideal.size(); ++i) {
      ideal[i] = base->quantile(cell_edge(i + 1, ideal.size() + 1));
    }
    if (!std::isfinite(ideal.back() - ideal.front()) ||
        std::ranges::adjacent_find(ideal, std::greater_equal()) != ideal.end()) {
      return {};
    }
    const Sample sample(ideal);
    auto equations = regression_equations({sample.data(), model_, standard_, one_thread},
                                          space_.values_at(t_at(index), {}));
    const Window window = equations->local().window();
    const double median = Deviation(*base, equations->local().pivot())(window.at(0.5));
    const double spread = Deviation(*base, window.at(0.25))(window.at(0.75));
    return equations->complete() ? Node{std::move(equations), median, spread} : Node();
  });
}

const IntervalTable::Simulation& IntervalTable::simulation(int index,
                                                           const Execution& execution) const {
  return simulations_[static_cast<std::size_t>(index)].get([&] {
    const Node& here = node(index);
    Simulation result{implicit_bootstrap(*here.equations, options_, execution)};
    const double median = here.equations->expected_unit().centre + here.median;
    for (const auto& [quantity, unused, range] : figures_) {
      Estimate estimate;
      if (!quantity.is_parameter() ||
          !fitting_.fixed.contains(model_.parameters()[quantity.parameter].name)) {
        set_percentiles(result.test.draws->all(quantity), options_, estimate);
      }
      const auto constant = [&, q = quantity](const std::optional<double>& figure) -> Constant {
        const double x = figure.value_or(not_a_number);
        if (q.kind == Quantity::Kind::shape) {
          return {std::isfinite(x) ? space_.axes()[0].coordinate(x) : x, not_a_number};
        }
        const bool near_bound = space_.fixed().loc && q.shifts() && x > 0 && x < median / 2;
        return {q.shifts() ? std::asinh((x - median) / here.spread)
                : x < 0    ? -infinity
                           : std::log(x / here.spread),
                near_bound ? std::log(x / median) : not_a_number};
      };
      result.constants.push_back(
          {constant(estimate.corrected), constant(estimate.lower), constant(estimate.upper)});
    }
    result.test.draws.reset();
    return result;
  });
}

IntervalTable::Trial IntervalTable::trial(int index, std::span<const double> marks, Column& y,
                                          bool whole) const {
  const Node& here = node(index);
  if (!here.equations) {
    return {};
  }
  const MarkEquations& equations = *here.equations;
  const auto [loc, scale] = space_.fixed();
  const double pivot = marks[equations.pivot_index()];
  const double per_unit = 1 / scale.value_or(1);
  y = as_column(marks).array() - pivot;
  const Normalisation unit{(pivot - loc.value_or(pivot)) * per_unit, per_unit};
  const Sums sums = equations.sums(as_span(y));
  const auto [ratio, shift, pull] = equations.match(sums, unit);
  // About the first mark, so that an offset in the data costs the interpolation no digits.
  return {ratio > 0 ? pull : not_a_number,
          (pivot - marks[0]) + (shift + ratio * here.median) / per_unit,
          ratio * here.spread / per_unit, whole ? equations.misfit(as_span(y), sums, unit) : 0};
}

/// The node after which the pull passes from + to -: one step of Newton's from the plain fit, and
/// then a walk.
std::optional<int> IntervalTable::bracket(std::span<const double> marks, const Vector& plain,
                                          Column& y) const {
  const Axis& axis = space_.axes()[0];
  const double per_step = last_ / (axis.box().upper - axis.box().lower);
  const auto nearest = [&](double position) {
    return static_cast<int>(std::clamp(position, 0.0, last_ - 1.0));
  };
  int index = nearest((axis.coordinate(plain[axis.parameter()]) - axis.box().lower) * per_step);
  if (const double pull = trial(index, marks, y, false).pull; std::isfinite(pull)) {
    const Matrix& directions = node(index).equations->directions();
    index =
        nearest(index + std::clamp(pull * directions.reshaped().tail(1)[0] * per_step, -8.0, 8.0));
  }
  const double first = trial(index, marks, y, false).pull;
  const int step = first > 0 ? 1 : -1;
  for (double pull = first; !std::isnan(pull) && index + step >= 0 && index + step <= last_;
       index += step) {
    pull = trial(index + step, marks, y, false).pull;
    if (pull * step <= 0) {
      return std::min(index, index + step);
    }
  }
  return std::nullopt;
}

std::optional<std::pair<IntervalTable::Entry, double>> IntervalTable::enter(
    std::span<const double> sorted, const Vector& plain, const Execution& execution) const {
  if (has_long_run(sorted)) {
    return std::nullopt;
  }
  thread_local Column marks;
  thread_local Column y;
  marks.resize(index_of(marks_->size()));
  std::ranges::transform(marks_->ranks, marks.data(),
                         [&](double rank) { return sorted[static_cast<std::size_t>(rank) - 1]; });
  const std::optional<int> below = last_ == 0 ? 0 : bracket(as_span(marks), plain, y);
  if (!below) {
    return std::nullopt;
  }
  const int first = stencil(*below);
  std::array<Trial, 4> trials;
  for (int k = 0; k < 4; ++k) {
    trials[static_cast<std::size_t>(k)] =
        last_ == 0 && k > 0 ? trials[0] : trial(first + k, as_span(marks), y, true);
  }
  const auto at = [&](double Trial::* member, double position) {
    return inner(cubic_weights(position - first), std::array{trials[0].*member, trials[1].*member,
                                                             trials[2].*member, trials[3].*member});
  };
  const double position = last_ == 0 ? 0
                                     : root_of_chords([&](double x) { return at(&Trial::pull, x); },
                                                      *below, *below + 1);
  const double misfit = at(&Trial::misfit, position);
  const Entry entry{marks[0] + at(&Trial::median, position),
                    at(&Trial::spread, position),
                    static_cast<float>(position),
                    static_cast<std::uint32_t>(sorted.size()),
                    last_ == 0 ? 0 : plain[space_.axes()[0].parameter()],
                    space_.placement(plain)};
  if (!std::isfinite(at(&Trial::pull, position) + entry.median + misfit) || !(entry.spread > 0)) {
    return std::nullopt;
  }
  for (int index = first; index <= std::min(first + 3, last_); ++index) {
    simulation(index, execution);
  }
  const auto p_value = [&](int index) {
    return simulation(std::min(index, last_), execution).test.p_value(misfit);
  };
  return {{entry, std::lerp(p_value(*below), p_value(*below + 1), position - *below)}};
}

double IntervalTable::plain_figure(const Entry& entry, std::size_t quantity, bool error) const {
  const Quantity& wanted = figures_[quantity].quantity;
  const double t = last_ == 0 ? 0 : plain_space_.axes()[0].coordinate(entry.plain_shape);
  const bool is_shape = wanted.kind == Quantity::Kind::shape;
  const bool exponential = fitting_.log && wanted.kind == Quantity::Kind::quantile;
  const auto estimate = [&] {
    const double x = is_shape ? plain_space_.shapes_at({&t, 1})[wanted.parameter]
                              : (wanted.shifts() ? entry.plain.loc : 0) +
                                    entry.plain.scale * wanted.of(*plain_space_.base_at({&t, 1}));
    return exponential ? std::exp(x) : x;
  };
  if (!error) {
    return estimate();
  }
  const double found = (*standard_errors_[quantity])(t) * (is_shape ? 1 : entry.plain.scale) *
                       (exponential ? estimate() : 1);
  return std::isfinite(found) ? found : not_a_number;
}

double IntervalTable::simulated_figure(const Entry& entry, std::size_t quantity,
                                       std::size_t part) const {
  const int first = stencil(entry.position);
  std::array<double, 4> scaled{};
  std::array<double, 4> log_shares{};
  for (std::size_t k = 0; k < 4; ++k) {
    const Constant& constant = simulation(std::min(first + static_cast<int>(k), last_), one_thread)
                                   .constants[quantity][part];
    scaled[k] = constant.scaled;
    log_shares[k] = constant.log_share;
  }
  const double x = std::clamp(static_cast<double>(entry.position) - first, 0.0, 3.0);
  const double constant = through(scaled, x);
  const Quantity& wanted = figures_[quantity].quantity;
  if (wanted.kind == Quantity::Kind::shape) {
    return std::isfinite(constant) ? space_.axes()[0].shape_at(constant) : constant;
  }
  if (!wanted.shifts()) {
    return entry.spread * std::exp(constant);
  }
  const double log_share = inner(cubic_weights(x), log_shares);
  const double value = std::isnan(log_share)
                           ? entry.median + entry.spread * std::sinh(constant)
                           : std::lerp(*space_.fixed().loc, entry.median, std::exp(log_share));
  return fitting_.log && wanted.kind == Quantity::Kind::quantile ? std::exp(value) : value;
}

double IntervalTable::figure(const Entry& entry, std::size_t quantity,
                             BatchIntervals::Part part) const {
  using enum BatchIntervals::Part;
  const Figure& wanted = figures_[quantity];
  if (part == estimate) {
    return plain_figure(entry, quantity, false);
  }
  if (wanted.quantity.is_parameter() &&
      fitting_.fixed.contains(model_.parameters()[wanted.quantity.parameter].name)) {
    return not_a_number;
  }
  if (part == standard_error) {
    return plain_figure(entry, quantity, true);
  }
  const double value = simulated_figure(
      entry, quantity, static_cast<std::size_t>(part) - static_cast<std::size_t>(corrected));
  return std::isinf(value) ? std::clamp(value, wanted.range.lower, wanted.range.upper) : value;
}

}  // namespace wasserfit::detail
