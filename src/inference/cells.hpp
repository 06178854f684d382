#pragma once

#include "inference/chart.hpp"

namespace wasserfit::detail {

/// A law as the estimator sees it: q = (Q - mean) / sd inside the window, averaged over each cell.
struct CellView {
  double mean = 0;
  double sd = 0;
  Vector q;
};

/// The cells of equal probability, one for each observation, that lie inside the window. Every
/// estimating equation is a weighted sum over them, of the data and of a simulated sample alike.
class Cells {
 public:
  /// The sample must have no weights. Counts become repeated cells.
  explicit Cells(const Problem& problem);

  std::size_t n() const { return n_; }
  std::size_t size() const { return masses_.size(); }
  /// The part of n sorted things that falls inside the window.
  template <class T>
  std::span<const T> kept(const std::vector<T>& all) const {
    return std::span(all).subspan(first_, size());
  }
  /// They add up to 1.
  const Vector& masses() const { return masses_; }
  /// The data less their mean, over their sd.
  const Vector& data() const { return data_; }

  CellView view(const Law& law) const;
  /// Replaces values by their mean over each run of cells that is tied in the data.
  void copy_ties(std::span<double> values) const;
  std::size_t distinct() const { return distinct_; }

 private:
  Probability edge(std::size_t cell) const;

  Window window_;
  std::size_t n_;
  std::size_t first_ = 0;
  Vector masses_;
  Vector data_;
  std::vector<Ranks> ties_;
  std::size_t distinct_ = 0;
};

}  // namespace wasserfit::detail
