#include <fmt/core.h>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "output/aligned.hpp"
#include "output/csv.hpp"
#include "output/json.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

std::string families_csv() {
  std::string text = "name,scipy_name,parameter,lower,upper,description\n";
  for (const Family& each : families()) {
    for (const Parameter& parameter : each.parameters()) {
      text += csv_line({each.name(), each.scipy_name(), parameter.name, csv_number(parameter.lower),
                        csv_number(parameter.upper), csv_text(each.description())});
    }
  }
  return text;
}

std::string families_text() {
  Aligned table("<<<");
  table.add({"family", "shapes", "in SciPy"}, "description");
  for (const Family& each : families()) {
    std::vector<std::string> shapes;
    for (const Parameter& parameter : each.parameters()) {
      if (parameter.name != "loc" && parameter.name != "scale") {
        shapes.push_back(
            fmt::format("{} {:.4g} to {:.4g}", parameter.name, parameter.lower, parameter.upper));
      }
    }
    table.add({each.name(), joined(shapes, ", "), each.scipy_name()}, each.description());
  }
  return table.take() +
         "\nEvery family also has loc and scale, as in SciPy. The ranges are those that a fit\n"
         "searches; --trim widens those that end where the variance becomes infinite.\n";
}

}  // namespace

void run_families(const Arguments& arguments) {
  print(arguments.format == Format::json  ? families_json()
        : arguments.format == Format::csv ? families_csv()
                                          : families_text());
}

}  // namespace wasserfit::cli
