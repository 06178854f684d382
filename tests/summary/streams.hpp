#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "wasserfit/summary.hpp"

namespace wasserfit::streams {

using Values = std::vector<double>;

/// More distinct values than a summary has buckets.
inline constexpr std::size_t many = 60'000;

inline Values transformed(Values values, auto f) {
  for (double& x : values) {
    x = f(x);
  }
  return values;
}

inline Values normal(std::size_t n, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::normal_distribution<double> z;
  return transformed(Values(n), [&](double) { return z(engine); });
}

inline Summary summarise(const Values& values, const SampleOptions& options = {}) {
  Summary summary;
  summary.update(values, options);
  return summary;
}

/// Cuts the values at random, and updates, merges and serializes in a random order.
inline Summary summarise_in_pieces(std::span<const double> values, std::mt19937_64& engine,
                                   int depth = 2) {
  const std::size_t cut = engine() % (values.size() + 1);
  if (depth == 0) {
    Summary summary;
    summary.update(values.first(cut));
    summary.update(values.subspan(cut));
    return engine() % 4 == 0 ? Summary::deserialize(summary.serialize()) : summary;
  }
  Summary a = summarise_in_pieces(values.first(cut), engine, depth - 1);
  Summary b = summarise_in_pieces(values.subspan(cut), engine, depth - 1);
  if (engine() % 2 == 0) {
    std::swap(a, b);
  }
  a.merge(b);
  return a;
}

inline std::string error_of(const auto& action) {
  try {
    action();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace wasserfit::streams
