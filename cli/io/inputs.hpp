#pragma once

#include <map>
#include <string>
#include <vector>

#include "table/input.hpp"

namespace wasserfit::cli {

/// Opens the files of one command. A pipe that is named twice is kept in memory, since it can be
/// read only once.
class Inputs {
 public:
  /// Each path as often as it will be opened.
  explicit Inputs(std::vector<std::string> paths) : paths_(std::move(paths)) {}

  const std::vector<std::string>& paths() const { return paths_; }
  Input open(const std::string& path);

 private:
  struct Kept {
    std::string name;
    std::string bytes;
  };

  std::vector<std::string> paths_;
  std::map<std::string, Kept> kept_;
};

}  // namespace wasserfit::cli
