// A profile bound is the extreme of a function on a contour of the likelihood. Walking along that
// contour needs no parametrisation in which the function is a coordinate.
#include "estimation/likelihood/peak.hpp"

#include <cmath>

#include "numerics/minimise.hpp"
#include "numerics/probability.hpp"
#include "numerics/solve.hpp"

namespace wasserfit::detail {
namespace {

/// Both in standard errors.
constexpr double contour_tolerance = 1e-8;
constexpr double settled_gain = 1e-6;
/// With a greater cost, rounding hides the contour, and the likelihood is as good as normal.
constexpr double greatest_resolved_cost = 1e8;

/// The step along a coordinate whose second difference is near `wanted`, if the cost rises on both
/// sides.
std::optional<double> step_for(const Terrain& terrain, double least, std::size_t i, double wanted) {
  double step = 1e-3 * terrain.strides[i];
  for (int attempt = 0; attempt < 30; ++attempt) {
    const auto rise = [&](double by) {
      Vector moved = terrain.maximum;
      moved[i] += by;
      return terrain.cost(moved) - least;
    };
    const double up = rise(step);
    const double down = rise(-step);
    const double ratio = (up + down) / wanted;
    if (ratio > 0.3 && ratio < 3) {
      const bool level = terrain.kinked || std::abs(up - down) < 0.8 * (up + down);
      return level ? std::optional(step) : std::nullopt;
    }
    step *= ratio < infinity ? std::clamp(1 / std::sqrt(std::max(ratio, 1e-4)), 0.1, 30.0) : 0.2;
  }
  return std::nullopt;
}

}  // namespace

/// The search for the greatest g where the height, sqrt(2 * the rise in cost), is `radius`.
class Peak::Contour {
 public:
  Contour(const Peak& peak, Objective g, double radius)
      : peak_(peak), g_(std::move(g)), radius_(radius), low_(peak.units_), high_(peak.units_) {
    for (std::size_t i = 0; i < peak.point().size(); ++i) {
      low_[index_of(i)] = (peak.terrain_.box[i].lower - peak.point()[i]) / low_[index_of(i)];
      high_[index_of(i)] = (peak.terrain_.box[i].upper - peak.point()[i]) / high_[index_of(i)];
    }
  }

  Reach top() {
    const Column uphill = peak_.covariance_ * peak_.gradient(g_);
    if (uphill.isZero(0)) {
      return {g_(peak_.point())};
    }
    const bool resolved = std::abs(peak_.least_cost_) < greatest_resolved_cost;
    const auto start = resolved ? along_ray(uphill) : clamped(radius_ / length(uphill) * uphill);
    if (!start) {
      return {infinity};
    }
    here_ = *start;
    value_ = value_at(here_);
    if (resolved && here_.size() > 1 && (!walk() || peak_.terrain_.kinked)) {
      constexpr double run_off = 30;  // Radii.
      value_ = length(here_) > run_off * radius_ ? infinity : value_;
      search_rays();
    }
    Reach found{value_};
    for (std::size_t i = 0; i < peak_.point().size(); ++i) {
      const Interval range = peak_.terrain_.box[i];
      if (const Index j = index_of(i); here_[j] <= low_[j] || here_[j] >= high_[j]) {
        found.edges.emplace_back(i, here_[j] <= low_[j] ? range.lower : range.upper);
      }
    }
    return found;
  }

 private:
  /// The quasi-Newton step along the contour.
  struct Step {
    Column free = {};
    Column move = {};
    /// The direction in which the height grows by 1.
    Column outward = {};
    /// The gradient of the Lagrangian, in the height's units.
    Column pull = {};
    double gain = 0;
  };

  double length(const Column& offset) const {
    return std::sqrt(offset.dot(peak_.hessian_ * offset));
  }
  Column clamped(const Column& offset) const { return offset.cwiseMax(low_).cwiseMin(high_); }

  /// What is undefined, as a Cauchy mean is, has no bound.
  double value_at(const Column& offset) const {
    const double value = g_(peak_.point_at(offset));
    return std::isnan(value) ? infinity : value;
  }

  double height_at(const Column& offset) const {
    const double rise = peak_.terrain_.cost(peak_.point_at(offset)) - peak_.least_cost_;
    const double highest = 2 * radius_ + 5;
    return rise < square(highest) / 2 ? std::sqrt(2 * std::max(rise, 0.0)) : highest;
  }

  std::optional<Column> landing(const Column& from, const Column& outward, int tries) const {
    const auto excess = [&](double t) { return height_at(clamped(from + t * outward)) - radius_; };
    Point near{0, excess(0)};
    for (double stride = -1.2 * near.y; tries > 0; --tries, stride *= 2) {
      const Point far{near.x + stride, excess(near.x + stride)};
      if (far.y * near.y <= 0 || std::abs(near.y) < contour_tolerance) {
        const double t = far.y * near.y <= 0 ? find_root(excess, near, far, contour_tolerance) : 0;
        return clamped(from + t * outward);
      }
      near = far;
    }
    return std::nullopt;
  }

  std::optional<Column> along_ray(const Column& direction) const {
    return landing(Column::Zero(direction.size()), direction / length(direction), 12);
  }

  Column slopes(double (Contour::*f)(const Column&) const) const {
    const double difference = 10 * std::sqrt(epsilon * (100 + std::abs(peak_.least_cost_)));
    const double value = (this->*f)(here_);
    Column found = here_;
    for (Index i = 0; i < here_.size(); ++i) {
      const double by = here_[i] + difference > high_[i] ? -difference : difference;
      found[i] = ((this->*f)(here_ + by * Column::Unit(here_.size(), i)) - value) / by;
    }
    return found;
  }

  /// Among the coordinates that it does not push out of the box. Empty if there is no normal.
  std::optional<Step> step(const Column& uphill, const Column& normal, const Matrix& bend,
                           const Column& free) const {
    const auto yielding = inverse_among(bend, free);
    const auto spread = inverse_among(peak_.hessian_, free);
    if (!yielding || !spread || !uphill.allFinite() || !(normal.dot(*spread * normal) > 0)) {
      return std::nullopt;
    }
    const Column outward = *spread * normal / normal.dot(*spread * normal);
    const double rate = std::sqrt(uphill.dot(*spread * uphill) / normal.dot(*spread * normal));
    if (!(rate > 0)) {
      return Step{};
    }
    const Column pull = free.cwiseProduct(uphill / rate - normal);
    const Column across = *yielding * normal;
    const Column move = *yielding * pull - across.dot(pull) / across.dot(normal) * across;
    for (Index i = 0; i < move.size(); ++i) {
      if (move[i] < 0 ? here_[i] <= low_[i] : move[i] > 0 && here_[i] >= high_[i]) {
        return step(uphill, normal, bend, free - Column::Unit(free.size(), i));
      }
    }
    return Step{free, move, outward, pull, move.dot(pull)};
  }

  bool advance(const Step& step) {
    for (int shortened = 0; shortened < 12; ++shortened) {
      const Column aim = here_ + std::pow(0.4, shortened) * step.move;
      const Column inside = clamped(aim);
      const Column outward = (aim.array() == inside.array()).select(step.outward, 0);
      const auto landed = landing(inside, outward, 3);
      if (const double value = landed ? value_at(*landed) : -infinity; landed && value > value_) {
        here_ = *landed;
        value_ = value;
        return true;
      }
    }
    return false;
  }

  /// Whether it reaches the top.
  bool walk() {
    Matrix bend = peak_.hessian_ / radius_;
    Step last;
    Column before = here_;
    for (int count = 0; count < 100 && value_ < infinity; ++count) {
      const Column uphill = slopes(&Contour::value_at);
      const Column normal = slopes(&Contour::height_at);
      const Column all = Column::Ones(here_.size());
      auto next = step(uphill, normal, bend, all);
      if (next && next->gain > 0 && count > 0 && next->free == last.free) {
        learn(bend, here_ - before, last.pull - next->pull);
        next = step(uphill, normal, bend, all);
      }
      if (!next) {
        return false;
      }
      before = here_;
      if (next->gain < settled_gain || !advance(*next)) {
        return next->gain < 100 * settled_gain;
      }
      last = *next;
    }
    return false;
  }

  /// Without slopes, over the rays from the maximum.
  void search_rays() {
    if (std::isinf(value_)) {
      return;
    }
    const double span = value_ - g_(peak_.point());
    const Column start = here_ / here_.norm();
    const double reached = value_;
    const auto shortfall = [&](std::span<const double> direction) {
      const auto landed = along_ray(as_column(direction));
      const double value = landed ? value_at(*landed) : infinity;
      if (value > value_) {
        here_ = landed.value_or(here_);
        value_ = value;
      }
      return (reached - value) / span;
    };
    simplex_search(shortfall, {start.begin(), start.end()}, 0.1, settled_gain);
  }

  const Peak& peak_;
  Objective g_;
  double radius_;
  /// Like `here_`, these are offsets from the maximum.
  Column low_;
  Column high_;
  Column here_;
  double value_ = 0;
};

Peak::Peak(Terrain terrain)
    : terrain_(std::move(terrain)), least_cost_(terrain_.cost(terrain_.maximum)) {}

std::optional<Peak> Peak::of(Terrain terrain) {
  Peak peak(std::move(terrain));
  const double least = peak.least_cost_;
  const double wanted = std::max(peak.terrain_.kinked ? 1 : 2e-4, 1e-9 * std::abs(least));
  Vector steps;
  for (std::size_t i = 0; i < peak.point().size(); ++i) {
    const auto step = step_for(peak.terrain_, least, i, wanted);
    if (!step) {
      return std::nullopt;
    }
    steps.push_back(*step);
  }
  const Matrix hessian = curvature(peak.terrain_.cost, {peak.point(), least}, steps).hessian;
  peak.units_ = hessian.diagonal().cwiseSqrt().cwiseInverse();
  peak.hessian_ = peak.units_.asDiagonal() * hessian * peak.units_.asDiagonal();
  const auto inverted = inverse(peak.hessian_);
  if (!inverted) {
    return std::nullopt;
  }
  peak.covariance_ = *inverted;
  return peak;
}

Vector Peak::point_at(const Column& offset) const {
  Vector moved = point();
  for (std::size_t i = 0; i < moved.size(); ++i) {
    moved[i] = std::clamp(moved[i] + units_[index_of(i)] * offset[index_of(i)],
                          terrain_.box[i].lower, terrain_.box[i].upper);
  }
  return moved;
}

Column Peak::gradient(const Objective& g) const {
  Column slopes = units_;
  for (Index i = 0; i < slopes.size(); ++i) {
    const double stride = terrain_.strides[static_cast<std::size_t>(i)];
    const double step = std::max(1e-4, 1e-7 * stride / units_[i]);
    const Column by = step * Column::Unit(slopes.size(), i);
    slopes[i] = (g(point_at(by)) - g(point_at(-by))) / (2 * step);
  }
  return slopes;
}

bool Peak::is_regular() const {
  const double errors = std::max(0.03, std::sqrt(1e-11 * std::abs(least_cost_)));
  for (Index i = 0; i < covariance_.cols(); ++i) {
    for (const double by : {-errors, errors}) {
      const Vector moved = point_at(by / std::sqrt(covariance_(i, i)) * covariance_.col(i));
      const double ratio = (terrain_.cost(moved) - least_cost_) / (square(errors) / 2);
      if (!(ratio > 0.3 && ratio < 10)) {
        return false;
      }
    }
  }
  return true;
}

Peak::Reach Peak::reach(const Objective& g, double z) const {
  if (z == 0) {
    return {g(point())};
  }
  const double sign = z < 0 ? -1 : 1;
  const auto signed_g = [&](std::span<const double> at) { return sign * g(at); };
  Reach found = Contour(*this, signed_g, std::abs(z)).top();
  found.value *= sign;
  return found;
}

}  // namespace wasserfit::detail
