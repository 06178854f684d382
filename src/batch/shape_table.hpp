#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "batch/lanes.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "numerics/chebyshev.hpp"
#include "numerics/vector.hpp"

namespace wasserfit::detail {

/// The coefficients c_i(t) = -L(u_i) / sd that all series of one length share, as piecewise
/// polynomials in the coordinate t of a shape. For any such series, sigma(t) = sum of g_i c_i(t).
class ShapeTable {
 public:
  /// What is tabulated for one t.
  struct Entry {
    Vector coefficients;
    double shape = 0;
    /// Q0's, inside the window.
    double mean = 0;
    double sd = 0;
    Interval support;
  };
  using Sampler = std::function<Entry(double)>;

  /// Empty if a number is not finite.
  static std::optional<ShapeTable> make(const Sampler& sampler, Interval box,
                                        const Execution& execution);

  /// The table as one series sees it. It may be used again for the next series.
  class View {
   public:
    explicit View(const ShapeTable& table);

    /// The values that the window keeps, and their sd.
    void look_at(std::span<const double> sorted, double sd);

    /// Where sigma is greatest. NaN unless there is one peak, too plain for any search to miss.
    double clear_peak();
    Overlap exact(double t);
    /// Faster at the points that a search scans.
    Overlap scanned(double t);
    double shape(double t) const;
    /// Standardised values that are possible at this t, and at those around it.
    Interval surely_possible(double t) const { return table_.pieces_[piece_at(t)].possible; }
    /// Whether the polynomials have converged at t.
    bool reliable(double t) const { return table_.pieces_[piece_at(t)].converged; }

   private:
    std::size_t piece_at(double t) const;
    const chebyshev::Values& polynomial(std::size_t piece);
    double peak_inside(std::size_t piece);

    const ShapeTable& table_;
    Vector gaps_;
    std::vector<float> gap_shares_;
    double sd_ = 0;
    /// sigma and its slope at the knots.
    Vector values_;
    Vector slopes_;
    bool has_values_ = false;
    /// sigma on the piece that was last asked for, and its slope at the two ends.
    std::optional<std::size_t> piece_;
    chebyshev::Values polynomial_{};
    std::array<double, 2> end_slopes_{};
  };

 private:
  /// Polynomials in powers of x, which runs from -1 to 1 across the piece.
  struct Piece {
    Interval span;
    /// A block with a row for each gap: its polynomial, and then its slopes at the two knots.
    lanes::Lines coefficients = {};
    /// The shape, Q0's mean / sd, and the logarithm of its sd.
    chebyshev::Values shape{};
    chebyshev::Values mean_over_sd{};
    chebyshev::Values log_sd{};
    Interval possible = {-infinity, infinity};
    bool converged = false;

    double half_width() const { return (span.upper - span.lower) / 2; }
    double x_at(double t) const { return (t - span.lower) / half_width() - 1; }
    Overlap overlap(double x, double correlation) const;
    /// Returns the relative size of the last Chebyshev terms; NaN if a number is not finite.
    double interpolate(const Sampler& sampler);
  };

  static bool add_pieces(const Sampler& sampler, Interval span, int halvings_left,
                         double outer_error, std::vector<Piece>& pieces);
  void tabulate_knots();
  void add_slopes(std::size_t knot, const Vector& slopes);
  std::size_t gaps() const { return pieces_[0].coefficients.size() / lanes::block_width; }

  std::vector<Piece> pieces_;
  /// The ends of the pieces, and at each Q0's moments, the c_i and their slopes.
  Vector knots_;
  std::vector<Overlap> knot_moments_;
  lanes::Lines knot_values_;
  lanes::Lines knot_slopes_;
  /// The slopes over the largest at their knot, which is enough to tell nearly every sign.
  lanes::RoughLines rough_slopes_;
};

}  // namespace wasserfit::detail
