#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/style.hpp"
#include "text/text.hpp"
#include "wasserfit/version.hpp"

namespace wasserfit::cli::html {
namespace {

std::string class_of(std::string_view style) {
  return style.empty() ? "" : fmt::format(R"( class="{}")", style);
}

}  // namespace

std::string escape(std::string_view text, std::size_t most) {
  static const Named<std::string> entities{
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}};
  std::string markup;
  std::size_t characters = 0;
  for (const char& byte : printable(text.substr(0, 4 * most + 4))) {
    if (starts_character(byte) && ++characters > most) {
      return markup + "…";
    }
    const std::string* entity = entities.find({&byte, 1});
    markup += entity != nullptr ? *entity : std::string{byte};
  }
  return markup;
}

std::string table(std::string_view style, const std::vector<Column>& columns,
                  const std::vector<Row>& rows) {
  std::vector<std::size_t> shown;
  std::string markup = fmt::format("<table{}>\n<thead><tr>", class_of(style));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (std::ranges::any_of(rows, [&](const Row& row) { return !row.cells[i].empty(); })) {
      shown.push_back(i);
      markup += fmt::format(R"(<th scope="col"{}>{}</th>)", class_of(columns[i].style),
                            columns[i].heading);
    }
  }
  markup += "</tr></thead>\n<tbody>\n";
  for (const Row& row : rows) {
    markup += fmt::format("<tr{}>", class_of(row.style));
    for (const std::size_t i : shown) {
      markup += i == 0 ? fmt::format(R"(<th scope="row">{}</th>)", row.cells[i])
                       : fmt::format(R"(<td{} data-label="{}">{}</td>)", class_of(columns[i].style),
                                     columns[i].heading, row.cells[i]);
    }
    markup += "</tr>\n";
  }
  return markup + "</tbody>\n</table>\n";
}

std::string list(std::string_view style, const std::vector<std::string>& items) {
  std::string markup;
  for (const std::string& item : items) {
    markup += fmt::format("<li>{}</li>", item);
  }
  return items.empty() ? "" : fmt::format("<ul{}>{}</ul>\n", class_of(style), markup);
}

std::string paragraph(std::string_view style, std::string_view content) {
  return fmt::format("<p{}>{}</p>\n", class_of(style), content);
}

std::string section(std::string_view heading, std::string_view content) {
  return content.empty() ? ""
                         : fmt::format("<section>\n<h2>{}</h2>\n{}</section>\n", heading, content);
}

std::string gallery(std::string_view figures) {
  return fmt::format("<div class=\"gallery\">\n{}</div>\n", figures);
}

std::string page(Page content, const Cover& cover) {
  if (!cover.title.empty()) {
    content.facts.insert(content.facts.begin(), content.title);
    content.title = escape(cover.title, 300);
  }
  const std::string making = fmt::format(
      "Made by wasserfit {} with seed {}{}", version(), cover.seed,
      cover.command.empty() ? "." : ": <code>" + escape(cover.command, 10'000) + "</code>");
  const std::string_view distance =
      content.explains_distance
          ? "A distance is the Wasserstein distance W₂: the root mean square of how far "
            "probability must move to turn one distribution into the other. "
          : "";
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<header>
<h1>{0}</h1>
{2}</header>
<main>
{3}</main>
<footer>
<p>{4}Intervals and tests assume independent observations.</p>
<p>{5}</p>
</footer>
</body>
</html>
)",
                     content.title, style_sheet, list("facts", content.facts), content.body,
                     distance, making);
}

}  // namespace wasserfit::cli::html
