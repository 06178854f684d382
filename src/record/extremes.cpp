#include "wasserfit/extremes.hpp"

#include <algorithm>

#include "record/tables.hpp"

namespace wasserfit {
namespace detail {

template <>
inline constexpr auto table<LeftOutBlock> =
    std::array{row<&LeftOutBlock::block>("block"), row<&LeftOutBlock::coverage>("coverage")};

}  // namespace detail

namespace {

/// How the values were taken.
Record account_of(const Extremes& taken, const Provenance& provenance) {
  using detail::encode;
  const ExtremesOptions& options = taken.options;
  Record::Fields fields{{"format_version", encode(format_version)}};
  detail::add_fields(fields, provenance);
  fields.insert(fields.end(), {{"description", encode(taken.description)},
                               {"n", encode(std::uint64_t{taken.values.size()})},
                               {"block", encode(options.block)},
                               {"year_start", encode(std::uint64_t{options.year_start})},
                               {"min_coverage", encode(options.min_coverage)},
                               {"window", encode(options.window)},
                               {"threshold", encode(options.threshold)},
                               {"separation_seconds", encode(options.separation)},
                               {"step_seconds", encode(taken.step)},
                               {"tail", encode(options.tail)},
                               {"per_year", encode(taken.sampling.per_year)},
                               {"years_observed", encode(taken.years_observed)},
                               {"left_out", encode(taken.left_out)},
                               {"warnings", encode(taken.sampling.warnings)},
                               {"notes", encode(taken.notes)}});
  return {std::move(fields)};
}

}  // namespace

Record record_of(const Extremes& taken, const Provenance& provenance) {
  Record::List rows(taken.values.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!taken.times.empty()) {
      const double year = taken.years[i];
      rows[i].set("year", year < 0 ? Record{year} : Record{static_cast<std::uint64_t>(year)});
      rows[i].set("time", {time_text(taken.times[i])});
    }
    rows[i].set("value", {taken.values[i]});
    if (taken.options.block) {
      rows[i].set("coverage", {taken.coverage[i]});
    }
  }
  Record record = account_of(taken, provenance);
  record.set("extremes", {std::move(rows)});
  return record;
}

Record with_extremes(Record result, const Extremes& taken, const Provenance& provenance) {
  Record account = account_of(taken, provenance);
  Record::List notes = account["notes"].list();
  std::ranges::copy(result["notes"].list(), std::back_inserter(notes));
  result.set("notes", {std::move(notes)});
  result.set("extremes", std::move(account));
  return result;
}

}  // namespace wasserfit
