#include <fmt/format.h>

#include "commands/commands.hpp"
#include "output/csv.hpp"
#include "text/aligned.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

std::string families_csv(const Record& list) {
  Record::List rows;
  for (const Record& each : list.list()) {
    for (const Record& parameter : each["parameters"].list()) {
      Record& row = rows.emplace_back(each);
      for (const auto& [name, field] : parameter.fields()) {
        row.set(name == "name" ? "parameter" : name, field);
      }
    }
  }
  return csv_table(csv_fields({"name", "scipy_name", "parameter", "lower", "upper", "description"}),
                   rows);
}

std::string families_text(const Record& list) {
  Aligned table("<<<");
  table.add({"family", "shapes", "in SciPy"}, "description");
  for (const Record& each : list.list()) {
    std::vector<std::string> shapes;
    for (const Record& parameter : each["parameters"].list()) {
      if (const std::string& name = parameter["name"].text(); name != "loc" && name != "scale") {
        shapes.push_back(fmt::format("{} {:.4g} to {:.4g}", name, parameter["lower"].number(),
                                     parameter["upper"].number()));
      }
    }
    table.add({each["name"].text(), joined(shapes, ", "), each["scipy_name"].text()},
              each["description"].text());
  }
  std::vector<std::string> forms;
  for (const Family& form : named_forms()) {
    forms.push_back(form.name() + " is " + form.description());
  }
  return table.take() +
         "\nEvery family also has loc and scale, as in SciPy. The ranges are those that a fit\n"
         "searches; --trim widens those that end where the variance becomes infinite.\n\n" +
         wrapped("Named forms, for --family and --families: " + joined(forms, "; ") + ".");
}

}  // namespace

void run_families(const Arguments& arguments) {
  const Record list = record_of(families());
  print_result(
      arguments, list, [&] { return families_text(list); }, [&] { return families_csv(list); });
}

}  // namespace wasserfit::cli
