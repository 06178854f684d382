#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "arguments/cover.hpp"

namespace wasserfit::cli::html {

/// `printable` text as markup, cut after `most` characters.
std::string escape(std::string_view text, std::size_t most = 2000);

// Every string that the rest take is markup.

struct Column {
  std::string heading;
  /// The class of its cells.
  std::string style = {};
};

struct Row {
  /// The first is the row's heading.
  std::vector<std::string> cells;
  std::string style = {};
};

/// A column whose cells are all empty is left out.
std::string table(std::string_view style, const std::vector<Column>& columns,
                  const std::vector<Row>& rows);

/// Empty if there are no items.
std::string list(std::string_view style, const std::vector<std::string>& items);
std::string paragraph(std::string_view style, std::string_view content);
/// Empty if there is no content.
std::string section(std::string_view heading, std::string_view content);
std::string gallery(std::string_view figures);

struct Page {
  /// It becomes the first of the facts if the cover has a title.
  std::string title;
  std::vector<std::string> facts;
  std::string body;
  bool explains_distance = true;
};

/// It escapes the cover's text.
std::string page(Page content, const Cover& cover);

}  // namespace wasserfit::cli::html
