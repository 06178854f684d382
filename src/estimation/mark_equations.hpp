#pragma once

#include "estimation/equations.hpp"
#include "observations/marks.hpp"

namespace wasserfit::detail {

/// Equations over the marks of the data. A subclass chooses the rows.
class MarkEquations : public Equations {
 public:
  std::uint64_t n() const override { return static_cast<std::uint64_t>(marks_->n); }
  std::size_t distinct() const override { return marks_->distinct(); }
  void draw(RandomStream random, Vector& odds) const override { marks_->draw(random, odds); }
  double observed_misfit() const override;
  /// Anderson and Darling's statistic, to first order, about the best loc and scale.
  double misfit(std::span<double> y, const Sums& sums, Normalisation unit) const override;
  std::span<const Probability> positions() const override { return positions_; }
  Resolution resolution() const override;

  /// The member at these shapes that suits some values: spread * y is near shift + ratio *
  /// `expected()`. `pull` is what is left of the shape's equation, over `ratio`.
  struct Match {
    double ratio = 1;
    double shift = 0;
    double pull = 0;
  };
  Match match(const Sums& sums, Normalisation unit) const;

  std::size_t pivot_index() const { return pivot_; }
  /// The data where the pivot is, and Q0 at the marks' positions about its own value there.
  double pivot_value() const { return marks_->values[pivot_]; }
  const Column& expected() const { return expected_; }
  Normalisation expected_unit() const { return {local().base()->quantile(local().pivot()), 1}; }

 protected:
  MarkEquations(const Problem& problem, const ShapeSpace& space, const Vector& values);

  const Marks& marks() const { return *marks_; }
  /// The change of Q0 at the marks' positions with each part of a move.
  Matrix tangents() const;
  /// W v, which has uncorrelated elements of variance 1 if v is Q0 at the marks; and W' v.
  Matrix whiten(const Matrix& v) const;
  Matrix whiten_transposed(const Matrix& v) const;
  void set_rows(Matrix rows, Matrix directions);

 private:
  MarkEquations(const Problem& problem, const ShapeSpace& space, const Vector& values,
                std::shared_ptr<const Marks> marks, std::size_t pivot);
  Column data() const;

  std::shared_ptr<const Marks> marks_;
  std::size_t pivot_;
  std::vector<Probability> positions_;
  Column expected_;
  /// d / S and 1 / sqrt(v) in the method's notation, and each mark's weight in the test.
  Column gains_;
  Column precisions_;
  Column test_weights_;
  /// The sums of `expected_`, and the constant that makes Q0 of it if loc is fixed.
  Sums expected_sums_;
  double expected_centre_ = 0;
};

/// Why these data and this model give no such equations; empty if they do.
std::string why_no_marks(const Problem& problem);

}  // namespace wasserfit::detail
