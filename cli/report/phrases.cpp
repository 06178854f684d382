#include "report/phrases.hpp"

#include <fmt/format.h>

#include <cmath>

#include "report/html.hpp"
#include "text/text.hpp"

namespace wasserfit::cli::phrase {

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
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return html::escape(text.empty() || text.ends_with('.') ? text : text + ".");
}

std::string notes(const Record& result) {
  std::vector<std::string> items;
  for (const Record& message : result["notes"].list()) {
    items.push_back(sentence(message.text()));
  }
  return html::section("Notes", html::list("notes", items));
}

std::string name(const Origin& origin) { return html::escape(origin.title(), 80); }

std::string unit(const Origin& origin) {
  return origin.column.empty() ? "value" : html::escape(origin.column, 26);
}

}  // namespace wasserfit::cli::phrase
