#include "table/remarks.hpp"

namespace wasserfit::cli::table {

void Remarks::see(std::span<const double> seen, std::span<const std::uint64_t> lines,
                  std::span<const std::uint32_t> groups) {
  constexpr std::array usual_sentinels = {-999.0, -9999.0, -99999.0, -999.9, -999.99, -9999.9};
  Range all = all_;
  double total = values.total;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const double value = seen[i];
    if (value <= -999 && std::ranges::count(usual_sentinels, value) > 0 &&
        (sentinels_.count == 0 || value == sentinel_)) {
      sentinel_ = value;
      sentinels_.add(lines[i]);
    }
    total += value;
    all = {std::min(all.low, value), std::max(all.high, value)};
  }
  all_ = all;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    ranges_.resize(std::max(ranges_.size(), std::size_t{groups[i]} + 1));
    Range& range = ranges_[groups[i]];
    range = {std::min(range.low, seen[i]), std::max(range.high, seen[i])};
  }
  values = {values.count + seen.size(), total};
  last_ = seen.empty() ? last_ : Value{seen.back(), lines.back()};
}

void Remarks::see_row(const Row& row, std::uint32_t group) {
  const std::string_view cell = row.cell(table_.value());
  cut_ = !row.ended && table_.value() + 1 == row.cells.size() && cell.size() < last_length_;
  last_length_ = cell.size();
  if (table_.keeps(row) || !table_.options.upper.empty()) {
    return;
  }
  last_.cell = cell;
  if (values.count == 1) {
    first_ = last_;
  }
  if (std::abs(last_.number) >= exact_integers && !contains_any(cell, "eE") &&
      cell != fmt::format("{:.0f}", last_.number)) {
    rounded_[group].add(row.line);
  }
}

void Remarks::write(std::vector<std::string>& notes) const {
  for (const auto& [group, rounded] : rounded_) {
    const auto [low, high] = ranges_.empty() ? all_ : ranges_[group];
    const double size = std::max(-low, high);
    const double spacing = std::nextafter(size, HUGE_VAL) - size;
    if (spacing > 1e-6 * (high - low) && (high > low || rounded.count > 1)) {
      table_.fail(rounded.line,
                  "integers above 2^53 would be rounded to multiples of {}, which blurs their "
                  "spread; subtract an offset, or accept that with --keep {}",
                  spacing, table_.condition(table_.value(), "!=", ""));
    }
  }
  const auto note = [&](const Tally& tally, const char* verb, const char* noun,
                        const std::string& rest = "") {
    if (tally.count > 0) {
      notes.push_back(fmt::format("{}: {} {} ({}line {}){}", table_.file, verb,
                                  counted(tally.count, noun), tally.count > 1 ? "first on " : "",
                                  tally.line, rest));
    }
  };
  note(missing, "skipped", "missing value");
  note(blank, "passed over", "blank row");
  note(comments, "passed over", "comment line");
  note(headers, "passed over", "repeated header");
  note(summaries, "passed over", "summary row", ", such as a total");
  note(footer, "passed over", "footer row");
  note(short_rows, "read", "short row", " as if the last cells were empty");
  note(unlabelled, "put", "unlabelled row", " in a group with an empty label");
  note(censored, "read", "cell", " as censored, known only to lie past the number");
  note(sentinels_, "kept", "value",
       fmt::format(" of {0}; if that marks a gap, give --missing={0}", sentinel_));
  for (const auto& [number, line, cell] : {first_, last_}) {
    if (values.count < 4 || number == 0 ||
        std::abs(values.total - 2 * number) > 1e-9 * std::abs(number)) {
      continue;
    }
    // Among a few values, small counts or values of both signs, it may well be chance.
    const bool small_count =
        number == std::floor(number) && number <= static_cast<double>(values.count);
    if (values.count > 5 && !small_count && !cell.empty() && low() >= 0) {
      throw Error(table_.doubt(line, table_.value(), cell,
                               "is the sum of the other values, so it may be a total"));
    }
    notes.push_back(at_line(table_.file, line,
                            "the value is the sum of the others; if it is a total, remove it"));
  }
  if (cut_) {
    notes.push_back(at_line(
        table_.file, last_.line,
        "the last value is short and has no line end; check that the file was not cut off"));
  }
}

}  // namespace wasserfit::cli::table
