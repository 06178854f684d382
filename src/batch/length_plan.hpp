#pragma once

#include <memory>
#include <optional>
#include <span>

#include "batch/shape_table.hpp"
#include "estimation/estimator.hpp"

namespace wasserfit::detail {

/// A series' nearest member of a family, with what was found on the way.
struct QuickFit {
  Solution solution;
  /// The data's, inside the window.
  Moments moments;
  Overlap overlap;
  /// True only if no value is impossible under the fit; false if that is not known.
  bool all_possible = false;
  /// Q0. It may be null if `all_possible`, unless it was asked for.
  LawPointer base;
  bool at_limit = false;
};

/// What the fits of all series of one length have in common, for a family with at most one free
/// shape and values without counts or weights.
class LengthPlan {
 public:
  /// Null unless such a plan can be made, and `series` fits of this length would repay it.
  static std::unique_ptr<const LengthPlan> make(const Model& model, const FitOptions& options,
                                                std::size_t length, std::size_t series,
                                                const Execution& execution);

  /// Fits one series after another, on one thread.
  class Solver {
   public:
    Solver(const LengthPlan& plan, bool wants_base);

    /// Valid until the next call. Null if the series is so odd that `fit` must judge it.
    const QuickFit* solve(std::span<const double> sorted);

   private:
    std::optional<Moments> moments_of(std::span<const double> kept) const;
    double search();
    bool find_shape(std::span<const double> kept);

    const LengthPlan& plan_;
    bool wants_base_;
    std::optional<ShapeTable::View> view_;
    QuickFit fit_;
  };

 private:
  LengthPlan(ShapeSpace space, Window window, std::size_t length);

  ShapeTable::Entry entry_for(const Law& law, double shape) const;
  bool tabulate(const Execution& execution);

  ShapeSpace space_;
  Window window_;

  /// The ranks that the window keeps, their median's index among them, the share of the window
  /// that each has, and the probabilities at the gaps between them.
  Ranks kept_;
  std::size_t median_ = 0;
  Vector shares_;
  std::vector<Probability> edges_;

  /// With a free shape.
  std::optional<ShapeTable> table_;
  /// Without one.
  LawPointer base_;
  ShapeTable::Entry base_entry_;
};

}  // namespace wasserfit::detail
