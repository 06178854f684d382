#pragma once

#include <string>
#include <vector>

namespace wasserfit::cli {

/// Rows of text in aligned columns.
class Aligned {
 public:
  /// A '<' or a '>' for each column: whether it is set to the left or to the right.
  explicit Aligned(std::string sides) : sides_(std::move(sides)), widths_(sides_.size()) {}

  /// The row may be short. A `remark` follows its last cell, and widens no column.
  void add(std::vector<std::string> cells, const std::string& remark = {});

  /// The rows added since the last call. Columns never narrow, so a table can go out in parts.
  std::string take();

 private:
  struct Row {
    std::vector<std::string> cells;
    std::string remark;
  };

  std::string sides_;
  std::vector<std::size_t> widths_;
  std::vector<Row> rows_;
};

}  // namespace wasserfit::cli
