#pragma once

#include "families/definition.hpp"

namespace wasserfit::detail {

/// A model's law as one parameter moves; null where that leaves the model.
using LawAt = std::function<LawPointer(double)>;

/// Moves `values[index]` within `range`, and makes each law with `law_of`.
LawAt along(std::function<LawPointer(Shapes)> law_of, Vector values, std::size_t index,
            Interval range = {-infinity, infinity});

/// For a parameter whose unit is unknown: a step, at most `widest`, that moves Q inside the window
/// by about `share` of `unit`.
double natural_step(const LawAt& law_at, double value, double widest, Window window, double share,
                    double unit);

/// The derivative, along one parameter, of whatever is computed from a law. The differences are
/// central, or one-sided where the model ends.
class Derivative {
 public:
  enum class Accuracy : std::uint8_t { second_order, fourth_order };

  Derivative() = default;
  Derivative(const LawAt& law_at, double value, double step,
             Accuracy accuracy = Accuracy::second_order);

  /// False if the model has no room on either side.
  bool exists() const { return !terms_.empty(); }
  /// dQ/dtheta is their sum.
  const std::vector<Term>& terms() const { return terms_; }

  /// The weights add up to 0. Taking the differences about the first term keeps that exact.
  auto of(auto f) const {
    const auto first = f(terms_[0].law);
    std::remove_const_t<decltype(first)> sum = terms_[1].scale * (f(terms_[1].law) - first);
    for (const auto& [law, weight] : std::span(terms_).subspan(2)) {
      sum += weight * (f(law) - first);
    }
    return sum;
  }

 private:
  std::vector<Term> terms_;
};

}  // namespace wasserfit::detail
