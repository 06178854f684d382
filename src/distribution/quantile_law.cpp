#include <cmath>

#include "distribution/far_tail.hpp"
#include "distribution/numeric_law.hpp"
#include "distribution/user_law.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// Whether a function of p is really one of the rounded 1 - p, as many in SciPy are: it ignores a
/// change that 1 - p loses, though its own digits could show it.
bool rounds_its_argument(const Distribution::Function& upper) {
  constexpr double tail = 0x1p-40;
  const double value = upper(tail);
  return upper(tail * (1 + 1e-5)) == value &&
         std::abs(upper(tail * (1 + 1e-3)) - value) > 1e3 * epsilon * std::abs(value);
}

Distribution::Function mirrored(Distribution::Function lower) {
  return [lower = std::move(lower)](double tail) {
    return lower(std::min(1 - tail, 1 - epsilon / 2));
  };
}

class QuantileLaw final : public NumericLaw {
 public:
  QuantileLaw(Distribution::Function lower, Distribution::Function upper)
      : resolution_(upper && !rounds_its_argument(upper) ? 0 : 1e-14),
        median_(lower(0.5)),
        lower_(lower, median_, -1, 0),
        upper_(upper ? std::move(upper) : mirrored(std::move(lower)), median_, 1, resolution_) {}

  double quantile(Probability p) const override {
    if (p.tail() == 0) {
      return end_of_support(p);
    }
    return p.in_lower_half() ? lower_.quantile(p.lower) : upper_.quantile(p.upper);
  }
  std::vector<Probability> breakpoints() const override { return table().deviations.kinks(); }
  double upper_resolution() const override { return resolution_; }
  bool slow() const override { return true; }

  void check() const {
    const Tabulation& deviations = table().deviations;
    const double slack = 1e-9 * deviations.unit() + 8 * epsilon * std::abs(table().median);
    double highest = -infinity;
    for (const Tabulation::Node& node : deviations.nodes()) {
      if (node.value < highest - slack && node.p.tail() > 1e-9) {
        fail("the quantile function falls near probability ", node.p.lower, "; it must never fall");
      }
      highest = std::max(highest, node.value);
    }
    if (deviations.unresolved() > max_unresolved) {
      throw RoughFunction(
          "the quantile function cannot be integrated; it must be smooth apart from a few dozen "
          "jumps. For many steps, use a reference sample");
    }
  }

 private:
  Tabulation make_table(double median) const override {
    return {[&](Probability p) { return quantile(p) - median; },
            {.upper_resolution = upper_resolution(),
             .noise = 4 * epsilon * std::abs(median),
             .rough = true,
             .noisy = true}};
  }

  /// The function is never called at 0 or 1, where it may fail. A tail that has stopped moving
  /// is taken to be bounded.
  double end_of_support(Probability end) const {
    const bool upper = end.upper == 0;
    const double least = upper && resolution_ > 0 ? epsilon / 2 : 1e-100;
    const auto at = [&](double tail) {
      return quantile(upper ? Probability::from_upper(tail) : Probability::from_lower(tail));
    };
    const double last = at(least);
    const bool bounded = std::abs(last - at(std::sqrt(least))) < 1e-3 * table().deviations.unit();
    return bounded ? last : (upper ? infinity : -infinity);
  }

  double resolution_;
  double median_;
  FarTail lower_;
  FarTail upper_;
};

}  // namespace

LawPointer law_from_quantile(Distribution::Function quantile,
                             Distribution::Function upper_quantile) {
  if (!quantile) {
    fail("no quantile function was given");
  }
  auto law = std::make_shared<QuantileLaw>(std::move(quantile), std::move(upper_quantile));
  law->check();
  return law;
}

}  // namespace wasserfit::detail
