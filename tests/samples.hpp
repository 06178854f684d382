#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>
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

/// The cells of each row under the header of a file with tabs.
inline std::vector<std::vector<std::string>> rows(const std::string& path) {
  std::ifstream file(SOURCE_DIR "/" + path);
  std::vector<std::vector<std::string>> all;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::istringstream row(line);
    all.emplace_back();
    for (std::string cell; std::getline(row, cell, '\t');) {
      all.back().push_back(cell);
    }
  }
  return all;
}

inline Sample potomac() { return Sample(column("examples/potomac.csv")); }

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
