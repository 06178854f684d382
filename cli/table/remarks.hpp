#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace wasserfit::cli::table {

/// How often something was met, and on which line first.
struct Tally {
  std::uint64_t count = 0;
  std::uint64_t line = 0;

  void add(std::uint64_t at, std::uint64_t times = 1) {
    line = count == 0 ? at : line;
    count += times;
  }
};

/// What was passed over or looks doubtful under the header. None of it goes unsaid.
struct Remarks {
  Tally missing;
  Tally blank;
  Tally comments;
  Tally headers;
  Tally totals;
  Tally footer;
  Tally short_rows;
  Tally unlabelled;

  /// Watches the values for those that may not be data.
  void see(double value, std::size_t length, std::uint64_t line, bool unended) {
    if (value <= -999) {
      see_low(value, line);
    }
    sum_ += last_;
    last_ = value;
    cut_ = unended && length < last_length_;
    last_length_ = length;
    last_line_ = line;
    ++values_;
  }
  /// The same for whole lines that follow each other.
  void see_all(std::span<const double> values, std::size_t last_length, std::uint64_t line);
  std::uint64_t values() const { return values_; }

  void write(const std::string& file, std::vector<std::string>& notes) const;

 private:
  void see_low(double value, std::uint64_t line);

  Tally sentinels_;
  double sentinel_ = 0;
  std::uint64_t values_ = 0;
  double sum_ = 0;  // Of all but the last.
  double last_ = 0;
  std::size_t last_length_ = 0;
  std::uint64_t last_line_ = 0;
  bool cut_ = false;
};

}  // namespace wasserfit::cli::table
