#pragma once

#include <functional>
#include <span>
#include <vector>

#include "numerics/chebyshev.hpp"
#include "numerics/probability.hpp"

namespace wasserfit::detail {

struct TabulationOptions {
  Window window = {};
  /// Known kinks and jumps. Others are found by bisection.
  std::span<const Probability> breakpoints = {};
  /// The highest power of the function that will be integrated.
  int power = 2;
  /// The function is never asked for a smaller 1 - u than this.
  double upper_resolution = 0;
  /// A tail is followed at least this far, in logits, however little it adds.
  double least_reach = 16;
  /// Beyond that, it is followed until a step adds less than this share of the whole.
  double follow_to = 1e-15;
  /// The absolute rounding error of the function's values, where it exceeds that of their size.
  double noise = 0;
  /// The function may jump where no breakpoint says so: the edges of each panel are checked too.
  bool rough = false;
  /// The function may have small errors of unknown size, which no bisection removes.
  bool noisy = false;
  /// The function is a density: integrals keep their relative accuracy as far as `follow_to`.
  bool density = false;
};

/// A function of u, held in Chebyshev panels over logit(u), where a tail's singularity is smooth.
/// Integrals over the window are good to about 1e-13 of the function's root mean square. A tail
/// is followed until it adds nothing, or to 1e-100; the rest is extrapolated as a power law, and
/// is infinite if that diverges.
class Tabulation {
 public:
  using Function = std::function<double(Probability)>;

  struct Node {
    Probability p;
    double weight = 0;
    double value = 0;
  };

  /// Throws if f is not finite somewhere short of the far tails.
  Tabulation(const Function& f, const TabulationOptions& options);

  /// The integral of ((f - about) / unit)^power.
  double moment(int power, double about = 0, double unit = 1) const;
  /// The integrals of f over the parts of the window below and above p.
  double below(Probability p) const { return partial(p, false); }
  double above(Probability p) const { return partial(p, true); }
  /// For a positive f, the logit of the p whose `below`, or `above`, is `integral`.
  double logit_for(double integral, bool upper) const;
  /// An estimate of the relative error that bisection could not remove.
  double unresolved() const { return unresolved_; }
  /// The size of f where most of the probability lies: a unit in which powers do not overflow.
  double unit() const { return unit_; }

  /// A quadrature rule that resolves f, ascending, without the extrapolated tails.
  std::vector<Node> nodes() const;
  /// The edges of the panels that had to shrink around a kink or jump.
  std::vector<Probability> kinks() const;

 private:
  struct Panel {
    double from = 0;  // in logits
    double to = 0;
    int depth = 0;
    chebyshev::Values values{};
    chebyshev::Values slopes{};  // du/dt at the nodes
    std::array<double, chebyshev::order + 1> integral{};
    double below = 0;
    double above = 0;

    /// The logit at t, which runs from -1 to 1 across the panel.
    double logit(double t) const { return from + (to - from) * (1 + t) / 2; }
  };

  static double raise(double x, int power) {
    double result = 1;
    for (int i = 0; i < power; ++i) {
      result *= x;
    }
    return result;
  }

  /// What lies beyond the last panel of an open tail, and how fast the integrand decays there.
  struct Remainder {
    double integral = 0;
    double rate = 1;
  };

  static Panel make_panel(const Function& f, double from, double to);
  static double panel_moment(const Panel& panel, int power, double about, double unit);
  Remainder remainder(bool upper, int power, double about, double unit) const;
  bool add_panels(const Function& f, double from, double to, std::span<const double> cuts);
  void extend(const Function& f, const TabulationOptions& options, std::span<const double> cuts,
              bool upper);
  double error_of(const Panel& panel, const Function& f, const TabulationOptions& options,
                  double total) const;
  void refine(const Function& f, const TabulationOptions& options);
  void accumulate();
  static double partial(const Panel& panel, double t, bool upper);
  double partial(Probability p, bool upper) const;

  std::vector<Panel> panels_;
  Window window_;
  double unit_ = 0;
  double unresolved_ = 0;
  Remainder lower_end_;
  Remainder upper_end_;
};

}  // namespace wasserfit::detail
