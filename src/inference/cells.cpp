#include "inference/cells.hpp"

#include <algorithm>

namespace wasserfit::detail {

Cells::Cells(const Problem& problem) : window_(problem.window), n_(problem.sample.n()) {
  const SampleLaw& sample = problem.sample;
  const auto x = sample.values();
  const double sliver = 1e-9 / static_cast<double>(n_);  // 0.05 as a double is not 5/100.
  double previous = not_a_number;
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::uint64_t left = sample.observations(i, i + 1); left > 0; --left) {
      const double mass = edge(size() + 1) - edge(size());
      if (mass < sliver) {
        first_ += masses_.empty() ? 1 : 0;
        continue;
      }
      if (x[i] != previous) {
        ++distinct_;
      } else if (!ties_.empty() && ties_.back().last + 1 == size()) {
        ++ties_.back().last;
      } else {
        ties_.push_back({size() - 1, size()});
      }
      previous = x[i];
      masses_.push_back(mass / window_.length());
      data_.push_back(-problem.moments.mean_less(x[i]) / problem.moments.sd);
    }
  }
}

Probability Cells::edge(std::size_t cell) const {
  const auto below = static_cast<double>(first_ + cell);
  const auto all = static_cast<double>(n_);
  return window_.clamp({below / all, (all - below) / all});
}

CellView Cells::view(const Law& law) const {
  const Restriction inside = law.restricted(window_);
  CellView result{inside.mean, inside.sd, Vector(size())};
  double below = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const double above = i + 1 < size() ? inside.integral(edge(i + 1)) : 0;
    result.q[i] = (above - below) / inside.sd / masses_[i];
    below = above;
  }
  return result;
}

void Cells::copy_ties(std::span<double> values) const {
  for (const auto [first, last] : ties_) {
    double mass = 0;
    double sum = 0;
    for (std::size_t i = first; i <= last; ++i) {
      mass += masses_[i];
      sum += masses_[i] * values[i];
    }
    std::ranges::fill(values.subspan(first, last - first + 1), sum / mass);
  }
}

}  // namespace wasserfit::detail
