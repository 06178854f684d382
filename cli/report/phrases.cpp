#include "report/phrases.hpp"

#include <fmt/format.h>

#include <cmath>

#include "report/html.hpp"
#include "text/text.hpp"
#include "wasserfit/titles.hpp"

namespace wasserfit::cli::phrase {

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return text;
}

std::string figures(std::string text) {
  for (std::size_t at = 0; (at = text.find("inf")) != std::string::npos;) {
    text.replace(at, 3, "∞");
  }
  return text == "-" ? "" : text;
}

std::string number(double value, double resolution) {
  return std::isnan(value) ? "undefined" : figures(number_text(value, resolution));
}

std::string test(std::string_view hypothesis, const Record& result) {
  const Record& verdict = result["verdict"];
  const std::string outcome =
      verdict["rejected"].flag() ? "<b>" + verdict["test"].text() + "</b>" : verdict["test"].text();
  return outcome.empty() ? ""
                         : fmt::format(" Test that {}: {} (p&nbsp;=&nbsp;{}).", hypothesis, outcome,
                                       p_value_text(result["p_value"].number()));
}

std::string sentence(std::string text) {
  text += text.empty() || text.ends_with('.') ? "" : ".";
  return html::escape(capitalised(std::move(text)));
}

std::string notes(const Record& result) {
  std::vector<std::string> items;
  for (const Record& message : result["notes"].list()) {
    items.push_back(sentence(message.text()));
  }
  return html::section("Notes", html::list("notes", items));
}

std::string name(const Origin& origin) {
  return (origin.bounded ? "values from " : "") +
         html::escape(origin.title(), 80 + origin.taken.size());
}

std::string axis(std::string_view column, std::string_view unit) {
  const std::string name = column.empty() ? "value" : html::escape(column, unit.empty() ? 26 : 18);
  return unit.empty() ? name : name + " (" + html::escape(unit, 14) + ")";
}

std::string axis(const Origin& origin, std::string_view unit) {
  return axis(origin.bounded ? "" : origin.column, unit);
}

std::string warnings(const Record& result) {
  std::vector<std::string> items;
  for (const Record& warning : result["warnings"].list()) {
    items.push_back(fmt::format("<b>Warning ({}).</b> {}", html::escape(warning["code"].text()),
                                sentence(warning["message"].text())));
  }
  return html::list("warnings", items);
}

std::vector<std::string> counts(const Origin& origin, std::uint64_t n, std::uint64_t censored) {
  std::vector<std::string> facts{
      fmt::format("{} from {}", counted(n, "value"), html::escape(origin.name, 200))};
  if (censored > 0) {
    facts.push_back(fmt::format("{} censored", censored));
  }
  if (origin.missing > 0) {
    facts.push_back(
        fmt::format("{} missing{}", origin.missing, origin.taken.empty() ? "" : " in the series"));
  }
  return facts;
}

std::string heading(const Model& model, bool log) {
  return html::escape(capitalised(title_of(model, log)));
}

}  // namespace wasserfit::cli::phrase
