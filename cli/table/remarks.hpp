#pragma once

#include <map>

#include "table/selection.hpp"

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

struct Sum {
  std::uint64_t count = 0;
  double total = 0;
};

/// What was passed over under the header, and what the values show. None of it goes unsaid.
class Remarks {
 public:
  explicit Remarks(const Table& table) : table_(table) {}

  Tally missing, blank, comments, headers, summaries, footer, short_rows, unlabelled, censored;
  /// Whether some row has failed a condition.
  bool unwanted = false;
  Sum values;
  double low() const { return all_.low; }
  double high() const { return all_.high; }

  /// Takes values that are not missing. `groups` is empty if there are none.
  void see(std::span<const double> seen, std::span<const std::uint64_t> lines,
           std::span<const std::uint32_t> groups);
  /// Takes the row of the value last seen. Needed for the first, the last two, and any that is past
  /// `exact_integers`.
  void see_row(const Row& row, std::uint32_t group);
  /// Throws `Error` if the values leave a doubt.
  void write(std::vector<std::string>& notes) const;

 private:
  struct Range {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
  };
  struct Value {
    double number = 0;
    std::uint64_t line = 0;
    std::string cell = {};  // Empty if it is unknown or beyond doubt.
  };

  const Table& table_;
  Range all_;
  std::vector<Range> ranges_;               // Of each group.
  std::map<std::uint32_t, Tally> rounded_;  // The integers of each group that a double changes.
  Tally sentinels_;
  double sentinel_ = 0;
  Value first_, last_;
  std::size_t last_length_ = 0;
  bool cut_ = false;
};

}  // namespace wasserfit::cli::table
