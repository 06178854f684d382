#include "table/splitter.hpp"

#include <csv.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "table/text.hpp"

namespace wasserfit::cli::table {

bool is_comment(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  if (!line.starts_with('#')) {
    return line.starts_with("```");
  }
  const std::size_t end = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
  const std::string_view word = line.substr(0, end);
  return word != "#N/A" && word != "#NV" &&
         !(word.size() > 3 && contains_any(line.substr(word.size(), 1), "!?"));
}

void Splitter::ParserDeleter::operator()(csv_parser* parser) const {
  csv_free(parser);
  delete parser;
}

Splitter::Splitter(char separator) : separator_(separator) {}

std::string Splitter::describe(Outcome outcome) {
  if (outcome == Outcome::too_wide) {
    return "the row has more than the limit of " + counted(most_columns, "column") +
           "; put each value on a line of its own";
  }
  return outcome == Outcome::unclosed_quote
             ? "a quote is opened and never closed; close or remove it"
             : "a quote is not closed at the end of its cell; close it, write a quote inside a "
               "cell as \"\", or give --separator";
}

bool Splitter::split_plain(std::string_view line) {
  const char* const last = line.data() + line.size();
  const auto find = [last](const char* from, char c) {
    const void* found = std::memchr(from, c, static_cast<std::size_t>(last - from));
    return found != nullptr ? static_cast<const char*>(found) : last;
  };
  cells_.clear();
  for (const char* start = line.data(); cells_.size() <= most_columns;) {
    const bool quoted = start != last && *start == '"';
    const char* end = quoted ? find(++start, '"') : find(start, separator_);
    std::string_view cell(start, end);
    if (quoted) {
      if (end == last || (end + 1 != last && end[1] != separator_)) {
        return false;
      }
      ++end;
    }
    if (!cell.empty() && (cell.front() <= ' ' || cell.back() <= ' ')) {
      cell = trim(cell);
      if (cell.starts_with('"')) {
        return false;
      }
    }
    cells_.emplace_back(cell.data(), cell.size());
    if (end == last) {
      break;
    }
    start = end + 1;
  }
  return true;
}

bool Splitter::split_at_spaces(std::string_view line) {
  cells_.clear();
  line = trim(line);
  do {
    if (line.starts_with('"')) {
      return false;
    }
    const std::string_view cell(line.begin(), std::ranges::find_if(line, is_blank));
    cells_.emplace_back(cell.data(), cell.size());
    line = trim(line.substr(cell.size()));
  } while (!line.empty() && cells_.size() <= most_columns);
  return true;
}

// Called from C, so it must not throw: `split_quoted` has made the room.
void Splitter::add_unquoted(const char* cell, std::size_t size) {
  const bool between_spaces = separator_ == ' ' && cell == nullptr;
  if (!between_spaces && cell_ends_.size() <= most_columns) {
    std::copy_n(cell, size, unquoted_.data() + unquoted_size_);
    unquoted_size_ += size;
    cell_ends_.push_back(unquoted_size_);
  }
}

Splitter::Outcome Splitter::split_quoted(std::string_view line, Lines& lines) {
  if (!parser_) {
    parser_.reset(new csv_parser{});
    csv_init(parser_.get(), CSV_STRICT | CSV_EMPTY_IS_NULL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator_));
    csv_set_blk_size(parser_.get(), std::size_t{1} << 16);
  }
  const auto on_cell = [](void* cell, std::size_t size, void* self) {
    static_cast<Splitter*>(self)->add_unquoted(static_cast<const char*>(cell), size);
  };
  const auto on_row = [](int, void* self) { static_cast<Splitter*>(self)->row_ended_ = true; };

  quoted_text_.clear();
  cell_ends_.clear();
  unquoted_size_ = 0;
  row_ended_ = false;
  for (;;) {
    const std::size_t start = quoted_text_.size();
    quoted_text_.append(line).push_back('\n');
    const std::span<char> piece = std::span(quoted_text_).subspan(start);
    if (separator_ == ' ') {
      std::ranges::replace(piece, '\t', ' ');
    }
    unquoted_.resize(std::max(unquoted_.size(), quoted_text_.size()));
    cell_ends_.reserve(std::bit_ceil(std::min(quoted_text_.size(), most_columns + 1)));
    if (csv_parse(parser_.get(), piece.data(), piece.size(), on_cell, on_row, this) <
        piece.size()) {
      parser_.reset();
      return Outcome::stray_quote;
    }
    if (row_ended_) {
      break;
    }
    const auto more = lines.next();
    if (!more || quoted_text_.size() + more->size() > longest_line) {
      parser_.reset();
      return Outcome::unclosed_quote;
    }
    line = *more;
  }

  text_ = {quoted_text_.data(), quoted_text_.size() - 1};
  cells_.clear();
  std::size_t start = 0;
  for (const std::size_t end : cell_ends_) {
    cells_.push_back(trim({unquoted_.data() + start, end - start}));
    start = end;
  }
  return Outcome::done;
}

}  // namespace wasserfit::cli::table
