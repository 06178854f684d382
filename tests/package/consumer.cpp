#include <cmath>
#include <vector>
#include <wasserfit/wasserfit.hpp>

// For n evenly spaced values, the uniform fit spans (n^2 - 1) / n steps.
int main() {
  const wasserfit::Sample sample(std::vector{4.0, 1.0, 3.0, 2.0});
  const auto fit = wasserfit::fit(sample, wasserfit::family("uniform"));
  return std::abs(fit.params["scale"] - 3.75) < 1e-12 && !wasserfit::version().empty() ? 0 : 1;
}
