#pragma once

#include <map>
#include <string>

#include "arguments/arguments.hpp"
#include "output/fit_table.hpp"

namespace wasserfit::cli {

/// Prints the fits of --by as they come, in memory that does not grow with their number.
class GroupWriter {
 public:
  /// `title` heads the text format.
  GroupWriter(const Model& model, const Arguments& arguments, const std::string& title);

  void add(const Record& fit);
  /// Prints what was added.
  void flush();
  /// Ends the output, and writes the first few messages of each kind to standard error.
  void finish();

  std::uint64_t fitted() const { return fitted_; }

 private:
  /// The groups that share a warning's code, a note, or having failed.
  struct Tally {
    std::uint64_t groups = 0;
    std::vector<std::string> first = {};

    void add(const Record& fit, const std::string& message);
    void tell_as(const std::string& kind) const;
  };

  std::string legend() const;

  const Arguments& arguments_;
  std::vector<Column> csv_columns_;
  FitTable table_;
  std::string pending_;
  std::uint64_t fitted_ = 0;
  std::map<std::string, std::uint64_t, std::greater<>> interval_methods_;
  std::string units_;
  std::map<std::string, Tally> warnings_;
  Tally notes_;
  Tally failures_;
};

}  // namespace wasserfit::cli
