#include "report/phrases.hpp"

#include <cmath>

#include "output/text.hpp"
#include "report/html.hpp"

namespace wasserfit::cli::phrase {

std::string number(double value, double resolution) {
  if (std::isinf(value)) {
    return value > 0 ? "∞" : "-∞";
  }
  return std::isnan(value) ? "undefined" : number_text(value, resolution);
}

std::string p_value(double p) { return "(p&nbsp;=&nbsp;" + p_value_text(p) + ")"; }

std::string sentence(std::string_view message) {
  std::string text = with_flags(message);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return html::escape(text.empty() || text.ends_with('.') ? text : text + ".");
}

std::string notes(const std::vector<std::string>& messages) {
  std::vector<std::string> items;
  items.reserve(messages.size());
  for (const std::string& message : messages) {
    items.push_back(sentence(message));
  }
  return html::section("Notes", html::list("notes", items));
}

std::string name(const Origin& origin) { return html::escape(origin.title(), 80); }

std::string unit(const Origin& origin) {
  return origin.column.empty() ? "value" : html::escape(origin.column, 26);
}

}  // namespace wasserfit::cli::phrase
