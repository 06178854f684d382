#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/dataset.hpp"
#include "io/source.hpp"
#include "output/csv.hpp"
#include "output/fit_text.hpp"
#include "output/group_writer.hpp"
#include "text/aligned.hpp"

namespace wasserfit::cli {
namespace {

/// A field of each extreme, and its title.
using Titles = Named<std::string>;

Titles titles_of(const Arguments& arguments, const Origin& origin) {
  Titles titles;
  if (arguments.has("--by")) {
    titles.set("group", "group");
  }
  if (arguments.has("--time")) {
    titles.set("year", "year");
    titles.set("time", "time");
  }
  const std::string& name = origin.column;
  titles.set("value", titles.contains(name) || name == "coverage" ? "value" : name);
  if (arguments.has("--block")) {
    titles.set("coverage", "coverage");
  }
  return titles;
}

Record::List rows_of(const Record::List& results) {
  Record::List rows;
  for (const Record& result : results) {
    for (const Record& row : result["extremes"].list()) {
      rows.emplace_back(row).set("group", result["group"]);
    }
  }
  return rows;
}

std::string extremes_csv(const Titles& titles, const Record::List& rows) {
  std::vector<Column> columns;
  for (const auto& [field, title] : titles) {
    columns.push_back({csv_text(title), csv_fields({field.c_str()})[0].cell});
  }
  return csv_table(columns, rows);
}

std::string extremes_text(const Titles& titles, const Record::List& rows) {
  std::string sides;
  std::vector<std::string> cells;
  for (const auto& [field, title] : titles) {
    sides += field == "group" || field == "time" ? '<' : '>';
    cells.push_back(title);
  }
  Aligned table(sides);
  table.add(cells);
  for (const Record& row : rows) {
    std::ranges::transform(titles, cells.begin(), [&](const auto& title) {
      const Record& cell = row[title.first];
      return cell.kind() == Record::Kind::text ? cell.text()
             : title.first == "coverage"       ? percent_text(cell.number())
                                               : fmt::format("{:.12g}", cell.number());
    });
    table.add(cells);
  }
  return table.take();
}

/// One that has no extremes stops no other.
Record group_record(const Dataset& dataset, std::size_t group) {
  Provenance provenance = dataset.origin().provenance();
  provenance.group = dataset.groups()[group].label;
  provenance.missing = dataset.groups()[group].missing;
  try {
    return record_of(*dataset.origin_of_group(group).extremes, provenance);
  } catch (const Error& error) {
    return {Record::Fields{{"group", {*provenance.group}}, {"error", {std::string(error.what())}}}};
  }
}

}  // namespace

void run_extremes(const Arguments& given) {
  const Arguments arguments = checked_rows(given);
  if (!arguments.rows.takes_extremes()) {
    throw UsageError("say which extremes to take, as in --block year or --threshold 30");
  }
  Input input(arguments.files.at(0));
  require_table(input, arguments, "extremes");
  const Dataset dataset(input, arguments);
  const bool grouped = arguments.has("--by");
  Record::List results;
  GroupMessages messages;
  for (std::size_t group = 0; group < dataset.groups().size(); ++group) {
    results.push_back(with_flags(grouped ? group_record(dataset, group) : about(input.name(), [&] {
      return record_of(*dataset.origin_of_group(0).extremes, dataset.origin().provenance());
    })));
    messages.add(results.back(), "no extremes");
  }
  const Titles titles = titles_of(arguments, dataset.origin());
  const Record::List rows = rows_of(results);
  const auto text = [&] {
    Origin subject = dataset.origin();
    subject.taken =
        grouped ? description_of(arguments.rows.extremes) : results[0]["description"].text();
    return fmt::format("{}: {}\n\n{}", printable(subject.title()), counted(rows.size(), "value"),
                       extremes_text(titles, rows));
  };
  if (!rows.empty()) {
    print_result(arguments, grouped ? Record{results} : results[0], text,
                 [&] { return extremes_csv(titles, rows); });
  }
  if (grouped) {
    messages.tell_all();
  } else {
    tell_warnings(results[0]);
  }
  if (rows.empty()) {
    throw Error(input.name() + ": no group has extremes");
  }
}

}  // namespace wasserfit::cli
