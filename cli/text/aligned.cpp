#include "text/aligned.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

/// One very long label overflows its own row, and pads no other.
constexpr std::size_t widest_column = 60;

/// In characters of UTF-8.
std::size_t width_of(const std::string& cell) {
  return static_cast<std::size_t>(std::ranges::count_if(cell, starts_character));
}

}  // namespace

void Aligned::add(std::vector<std::string> cells, const std::string& remark) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = printable(cells[i]);
    if (const std::size_t width = width_of(cells[i]); width <= widest_column) {
      widths_.at(i) = std::max(widths_.at(i), width);
    }
  }
  rows_.push_back({std::move(cells), printable(remark)});
}

std::string Aligned::take() {
  std::string text;
  for (const auto& [cells, remark] : rows_) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t padding = widths_[i] - std::min(widths_[i], width_of(cells[i]));
      const std::size_t before = sides_[i] == '>' ? padding : 0;
      text.append(before, ' ').append(cells[i]).append(padding - before + 2, ' ');
    }
    text += remark;
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  rows_.clear();
  return text;
}

}  // namespace wasserfit::cli
