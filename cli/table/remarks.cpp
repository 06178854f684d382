#include "table/remarks.hpp"

#include <fmt/core.h>

#include <cmath>

#include "table/text.hpp"

namespace wasserfit::cli::table {

void Remarks::see_low(double value, std::uint64_t line) {
  const bool usual = value == -999 || value == -9999 || value == -99999 || value == -999.9 ||
                     value == -999.99 || value == -9999.9;
  if (usual && (sentinels_.count == 0 || value == sentinel_)) {
    sentinel_ = value;
    sentinels_.add(line);
  }
}

void Remarks::see_all(std::span<const double> values, std::size_t last_length, std::uint64_t line) {
  if (values.empty()) {
    return;
  }
  double sum = sum_;
  for (const double value : values.first(values.size() - 1)) {
    if (value <= -999) {
      see_low(value, line);
    }
    sum += value;
    ++line;
  }
  sum_ = sum;
  values_ += values.size() - 1;
  see(values.back(), last_length, line, false);
}

void Remarks::write(const std::string& file, std::vector<std::string>& notes) const {
  const auto note = [&](const Tally& tally, const char* verb, const char* noun,
                        const std::string& rest = "") {
    if (tally.count > 0) {
      notes.push_back(fmt::format("{}: {} {} ({}line {}){}", file, verb, counted(tally.count, noun),
                                  tally.count > 1 ? "first on " : "", tally.line, rest));
    }
  };
  note(missing, "skipped", "missing value");
  note(blank, "passed over", "blank row");
  note(comments, "passed over", "comment line");
  note(headers, "passed over", "repeated header");
  note(totals, "passed over", "summary row", ", such as a total");
  note(footer, "passed over", "footer row");
  note(short_rows, "read", "short row", " as if the last cells were empty");
  note(unlabelled, "put", "unlabelled row", " in a group with an empty label");
  note(sentinels_, "kept", "value",
       fmt::format(" of {0}; if that marks a gap, give --missing={0}", sentinel_));
  if (values_ > 3 && sum_ != 0 && std::abs(last_ - sum_) <= 1e-9 * std::abs(sum_)) {
    notes.push_back(at_line(
        file, last_line_, "the last value is the sum of the others; if it is a total, remove it"));
  }
  if (cut_) {
    notes.push_back(at_line(file, last_line_,
                            "the last value is short and has no line end; check that the file "
                            "was not cut off"));
  }
}

}  // namespace wasserfit::cli::table
