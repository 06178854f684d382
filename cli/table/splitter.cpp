#include "table/splitter.hpp"

#include <csv.h>

#include <algorithm>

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

Splitter::Outcome Splitter::split(std::string_view line, Lines& lines) {
  text_ = line;
  const Outcome outcome = split_plain(line) ? Outcome::done : split_quoted(line, lines);
  return cells_.size() > most_columns ? Outcome::too_wide : outcome;
}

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

// Most rows have no quoted cell, and need no copy. Returns false for one that has.
bool Splitter::split_plain(std::string_view line) {
  cells_.clear();
  const bool runs = separator_ == ' ';
  if (runs) {
    line = trim(line);
  }
  while (cells_.size() <= most_columns) {
    const std::size_t end =
        runs ? static_cast<std::size_t>(std::ranges::find_if(line, is_blank) - line.begin())
             : std::min(line.find(separator_), line.size());
    const std::string_view cell = trim({line.data(), end});
    if (!cell.empty() && cell.front() == '"') {
      return false;
    }
    cells_.emplace_back(cell.data(), cell.size());
    if (end == line.size()) {
      break;
    }
    line.remove_prefix(end + 1);
    if (runs) {
      line = trim(line);
    }
  }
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
    cell_ends_.reserve(most_columns + 1);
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
