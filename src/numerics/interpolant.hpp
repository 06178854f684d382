#pragma once

#include <array>

#include "numerics/chebyshev.hpp"
#include "numerics/lazy.hpp"
#include "numerics/vector.hpp"

namespace wasserfit::detail {

/// Stands for a function that is asked for many times: Chebyshev panels, made as they are needed.
/// Where they do not reach the relative `tolerance`, it calls the function itself. Thread-safe.
class Interpolant {
 public:
  using Function = std::function<double(double)>;

  /// The first panels are half a unit wide, and are halved at most `halvings` times.
  Interpolant(Function f, Interval range, double tolerance = 1e-10, int halvings = 6);

  /// For an x inside the range.
  double operator()(double x) const;

 private:
  struct Panel {
    enum class Form : std::uint8_t { polynomial, exponential, constant, unresolved };

    Interval span;
    Form form = Form::polynomial;
    /// The constant, or the sign of the exponential.
    double factor = 1;
    chebyshev::Values powers{};
  };

  Panel panel_over(Interval span) const;
  void add_panels(Interval span, int halvings, std::vector<Panel>& panels) const;

  Function f_;
  Interval range_;
  double tolerance_;
  int halvings_;
  std::vector<Lazy<std::vector<Panel>>> cells_;
  /// Many arguments may lie on an end, where the function may be nearly singular.
  std::array<Lazy<double>, 2> ends_;
};

}  // namespace wasserfit::detail
