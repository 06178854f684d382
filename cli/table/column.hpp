#pragma once

#include "table/layout.hpp"

namespace wasserfit::cli::table {

/// Turns the cells of one column into doubles, and holds its numbers to one decimal mark. A
/// doubtful spelling is read as a decimal, on condition that some cell bears that out by the end
/// and none denies it.
class Column : public TypedColumn {
 public:
  /// The layout must outlive the column.
  Column(const Layout& layout, TypedColumn asked, std::size_t at);

  std::size_t index;
  std::vector<double> missing_numbers;

  bool is_text() const { return type.holds == CellType::Holds::text; }
  /// The decimal mark, as far as it is known.
  char mark() const { return proof_ ? proof_->mark : likely_mark_; }

  /// NaN if the cell is not a number. Throws `Error` if it contradicts an earlier cell.
  double number_in(std::string_view cell, std::uint64_t line);
  /// Sets `result` to what a cell stands for, given what it is as a number, or to NaN if it is
  /// missing. False if the type refuses it.
  bool convert(std::string_view cell, double number, double& result) const;
  /// Both steps in one, for a cell that has nothing to teach `number_in`. False for any other.
  bool convert_plain(std::string_view cell, double& result) const;
  /// Why it refuses the cell, which may be `above_values`.
  std::string complaint(std::string_view cell, bool above_values) const;
  /// Throws `Error` if a doubt is left, and adds a note on any assumption that was made.
  void finish(std::vector<std::string>& notes) const;

 private:
  struct Witness {
    std::string cell;
    std::uint64_t line;
    char mark;
  };

  [[noreturn]] void refuse_doubt(const Witness& doubt) const;

  const Layout* layout_;
  bool any_number_;                 // Whether every finite number stands for itself.
  std::optional<char> table_mark_;  // That of the other columns, if they agree on one.
  char likely_mark_;
  std::optional<Witness> proof_;  // The option, or the first cell that shows the decimal mark.
  std::optional<Witness> doubt_;  // The first doubtful cell that was read as a decimal.
  bool grouping_ = false;         // Whether the other mark is known to group thousands.
  bool whole_seen_ = false;
};

}  // namespace wasserfit::cli::table
