#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <string>
#include <vector>
#include <wasserfit/wasserfit.hpp>

#include "errors.hpp"

namespace wasserfit::samples {

/// The last column of a clean CSV file, given from the project's root.
inline std::vector<double> column(const std::string& path) {
  std::ifstream file(SOURCE_DIR "/" + path);
  std::vector<double> values;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    values.push_back(std::stod(line.substr(line.rfind(',') + 1)));
  }
  return values;
}

inline Sample of_case(const std::string& name) {
  return Sample(column("tests/cases/" + name + ".csv"));
}

inline Distribution model(const std::string& expression) {
  return distribution_of(parse_model(expression));
}

/// Values at the middles of n cells of equal probability.
inline std::vector<double> ideal(const Distribution& distribution, int n) {
  std::vector<double> values;
  values.reserve(static_cast<std::size_t>(n));
  for (int i = 0; i < n; ++i) {
    values.push_back(distribution.quantile((i + 0.5) / n));
  }
  return values;
}

}  // namespace wasserfit::samples
