#include "estimation/wasserstein/nearest.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/line_search.hpp"
#include "estimation/projection.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// The cost as a function of the free shapes' coordinates alone: loc and scale have a closed form.
class Profile {
 public:
  explicit Profile(const Problem& problem)
      : problem_(problem),
        free_(problem.free_shapes()),
        gauge_(problem.sample, problem.window, problem.execution) {
    for (const std::size_t index : free_) {
      axes_.push_back(problem.axis(index));
      box_.push_back(axes_.back().box());
    }
  }

  std::span<const Interval> box() const { return box_; }

  Vector shapes_at(std::span<const double> t) const {
    Vector shapes;
    shapes.reserve(problem_.fixed.size());
    for (std::size_t i = 0; i < problem_.shapes(); ++i) {
      shapes.push_back(problem_.fixed[i].value_or(0));
    }
    for (std::size_t j = 0; j < free_.size(); ++j) {
      shapes[free_[j]] = axes_[j].shape_at(t[j]);
    }
    return shapes;
  }

  Projection exact(std::span<const double> t) {
    const LawPointer base = base_at(t);
    const auto quick = problem_.shapes() == 0
                           ? short_overlap(problem_.sample, problem_.window, base)
                           : std::nullopt;
    return place(quick ? *quick : gauge_.exact(*base));
  }
  double rough(std::span<const double> t) { return place(gauge_.rough(*base_at(t))).unexplained; }

 private:
  LawPointer base_at(std::span<const double> t) const {
    return problem_.family().standard(shapes_at(t));
  }
  Projection place(const Overlap& base) const {
    return project(problem_.moments, base, problem_.fixed_loc(), problem_.fixed_scale());
  }

  const Problem& problem_;
  std::vector<std::size_t> free_;
  std::vector<Axis> axes_;
  std::vector<Interval> box_;
  OverlapGauge gauge_;
};

}  // namespace

Solution nearest(const Problem& problem) {
  Profile profile(problem);
  const Vector t = best_coordinates(
      [&](std::span<const double> at) { return profile.rough(at); },
      [&](std::span<const double> at) { return profile.exact(at).unexplained; }, profile.box());
  const auto [loc, scale, unexplained] = profile.exact(t);
  if (scale == 0 && std::isinf(unexplained)) {
    fail_without_variance(problem.model, problem.window);
  }
  if (scale == 0 && problem.fixed_loc()) {
    fail("with loc = ", loc, ", every ", problem.model.name(),
         " lies further from the data than that single point does; change or drop `fixed`");
  }
  if (!(scale > 0) || !std::isfinite(scale + loc) || !std::isfinite(unexplained)) {
    fail("the fit of ", problem.model.name(), " needs numbers beyond the range of a double; ",
         "check `fixed`, or change the data's unit");
  }
  Solution solution{profile.shapes_at(t), unexplained};
  solution.values.insert(solution.values.end(), {loc, scale});
  return solution;
}

void fail_without_variance(const Model& model, Window window) {
  if (window.from.lower > 0 && window.to.upper > 0) {
    fail(model.name(), " has no spread in what `trim` leaves; trim less");
  }
  const bool upper_only = family_of(model)->power_tails == PowerTails::upper;
  fail(model.name(), model.parameters().size() > 2 ? " with this shape" : "",
       " has no finite variance, so its distance from any data is infinite; use `trim` to cut ",
       upper_only ? "the upper tail" : "both tails", ", say by 0.05");
}

}  // namespace wasserfit::detail
