#pragma once

#include <map>
#include <string>

#include "arguments/arguments.hpp"
#include "output/fit_table.hpp"
#include "output/glosses.hpp"

namespace wasserfit::cli {

/// The first few messages of each kind from the results of --by, and a count of the rest.
class GroupMessages {
 public:
  /// An error is told as "`failure`: ERROR".
  void add(const Record& result, const std::string& failure);
  void tell_all() const;

 private:
  /// The groups that share a warning's code, a note, or having failed.
  struct Tally {
    std::uint64_t groups = 0;
    std::vector<std::string> first = {};

    void add(const Record& fit, const std::string& message);
    void tell_as(const std::string& kind) const;
  };

  std::map<std::string, Tally> warnings_;
  Tally notes_;
  Tally failures_;
};

/// Prints the fits of --by as they come, in memory that does not grow with their number.
class GroupWriter {
 public:
  /// `title` heads the text format. For `incomplete` data it also shows each group's method.
  GroupWriter(const Model& model, const Arguments& arguments, const std::string& title,
              bool incomplete, const Wording& worded);

  void add(const Record& fit);
  /// Prints what was added.
  void flush();
  /// Ends the output, and writes the first few messages of each kind to standard error.
  void finish();

  std::uint64_t fitted() const { return fitted_; }

 private:
  std::string legend() const;

  const Arguments& arguments_;
  std::vector<Column> csv_columns_;
  FitTable table_;
  std::string pending_;
  std::uint64_t added_ = 0;
  std::uint64_t fitted_ = 0;
  std::map<std::string, std::uint64_t, std::greater<>> interval_methods_;
  std::string units_;
  GroupMessages messages_;
};

}  // namespace wasserfit::cli
