#include "report/phrases.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/html.hpp"

namespace wasserfit::cli {

std::string Phrases::number(double value, double resolution) const {
  if (std::isinf(value)) {
    return value > 0 ? "∞" : "−∞";
  }
  return std::isnan(value) ? "undefined" : html::escape(wording_->number(value, resolution));
}

std::string Phrases::percent(double share) const {
  // Enough digits that a share near 1 does not read as 100%.
  const double rest = 1 - share;
  const int digits = rest > 0 && rest < 0.1 ? 3 - static_cast<int>(std::log10(rest)) : 3;
  return fmt::format("{:.{}g}%", 100 * share, digits);
}

std::string Phrases::values(std::uint64_t n) {
  return fmt::format("{} value{}", n, n == 1 ? "" : "s");
}

std::string Phrases::sentence(std::string_view message) const {
  std::string text = wording_->message(message);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return html::escape(text.empty() || text.ends_with('.') ? text : text + ".");
}

std::string Phrases::notes(const std::vector<std::string>& messages) const {
  std::vector<std::string> items;
  items.reserve(messages.size());
  for (const std::string& message : messages) {
    items.push_back(sentence(message));
  }
  return html::section("Notes", html::list("notes", items));
}

std::string name_of(const Origin& origin) {
  return html::escape(origin.column.empty() ? origin.name : origin.column, 80);
}

std::string unit_of(const Origin& origin) {
  return origin.column.empty() ? "value" : html::escape(origin.column, 26);
}

}  // namespace wasserfit::cli
