#pragma once

#include "estimation/mark_equations.hpp"
#include "inference/bootstrap.hpp"
#include "inference/infer.hpp"
#include "numerics/interpolant.hpp"
#include "wasserfit/batch.hpp"

namespace wasserfit::detail {

/// The inference of any series of one length. Each of its figures is a location plus a scale times
/// a function of the estimated shape, so one simulation at each of a grid of shapes serves all
/// series.
class IntervalTable {
 public:
  /// What a series keeps.
  struct Entry {
    /// The efficient fit's median and spread, and its shape in steps of the grid.
    double median = 0;
    double spread = 0;
    float position = 0;
    /// 0 for a series that no table holds.
    std::uint32_t length = 0;
    /// The plain fit.
    double plain_shape = 0;
    LocScale plain = {};
  };

  /// Null unless such a table can be made, and this many series would repay it.
  static std::unique_ptr<const IntervalTable> make(const Model& model, const FitOptions& fitting,
                                                   const InferenceOptions& options,
                                                   std::size_t length, std::size_t series);

  /// The entry and p-value for ascending values and their plain fit. Empty if `infer` must judge
  /// them: they have long runs of ties, or a shape at a limit.
  std::optional<std::pair<Entry, double>> enter(std::span<const double> sorted, const Vector& plain,
                                                const Execution& execution) const;

  double figure(const Entry& entry, std::size_t quantity, BatchIntervals::Part part) const;

 private:
  /// The efficient equations at one shape, with loc 0 and scale 1. Null where they cannot be made.
  struct Node {
    std::unique_ptr<const MarkEquations> equations = {};
    /// Q0's median less its value at the pivot, and its spread.
    double median = 0;
    double spread = 0;
  };
  /// One figure, in the forms that are interpolated.
  struct Constant {
    double scaled = 0;
    /// Of a value that lies far nearer to a fixed lower bound than the median does; else NaN.
    double log_share = 0;
  };
  struct Simulation {
    Bootstrap test;
    /// The corrected value and the bounds of each quantity.
    std::vector<std::array<Constant, 3>> constants = {};
  };
  struct Trial;

  IntervalTable(const Model& model, const FitOptions& fitting, const InferenceOptions& options,
                std::size_t length);

  Vector t_at(int index) const;
  int stencil(double position) const {
    return std::clamp(static_cast<int>(position) - 1, 0, std::max(last_ - 3, 0));
  }
  const Node& node(int index) const;
  const Simulation& simulation(int index, const Execution& execution) const;
  Trial trial(int index, std::span<const double> marks, Column& y, bool whole) const;
  std::optional<int> bracket(std::span<const double> marks, const Vector& plain, Column& y) const;
  double plain_figure(const Entry& entry, std::size_t quantity, bool error) const;
  double simulated_figure(const Entry& entry, std::size_t quantity, std::size_t part) const;

  Model model_;
  FitOptions fitting_;
  InferenceOptions options_;
  /// With a fixed loc at 0, a fixed scale at 1, and no logarithms.
  FitOptions standard_;
  ShapeSpace space_;
  ShapeSpace plain_space_;
  std::vector<Figure> figures_;
  /// The ranks themselves, which stand for any series without long ties.
  Sample ranks_;
  std::shared_ptr<const Marks> marks_;
  int last_ = 0;
  std::vector<Lazy<Node>> nodes_;
  std::vector<Lazy<Simulation>> simulations_;
  /// Of each quantity, over the plain fit's coordinate, for scale 1.
  std::vector<std::unique_ptr<const Interpolant>> standard_errors_;
};

}  // namespace wasserfit::detail
