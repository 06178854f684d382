#include "table/splitter.hpp"

#include <bit>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

// A bit for each of 64 bytes that is the separator, a quote, or a control character up to CR.
// Compilers turn the comparisons into vector instructions.
[[gnu::noinline]] std::uint64_t find_specials(std::string_view text, char separator) {
  static_assert(std::endian::native == std::endian::little);
  std::array<char, 64> bytes = {};
  text.size() >= 64 ? text.substr(0, 64).copy(bytes.data(), 64) : text.copy(bytes.data(), 63);
  for (char& c : bytes) {
    c = static_cast<char>((c == separator) | (c == '"') | (static_cast<unsigned char>(c) <= '\r'));
  }
  std::uint64_t bits = 0;
  for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(bytes)) {
    bits = bits >> 8 | (eight * 0x0102040810204080 & 0xff00000000000000);
  }
  return bits;
}

[[gnu::noinline]] std::string_view unescape(std::string_view cell, Row& row) {
  std::string& plain = row.rewritten.emplace_front();
  for (std::size_t i = 0; i < cell.size(); ++i) {
    plain += cell[i] == '\r' ? '\n' : cell[i];
    i += cell[i] == '"' || cell.substr(i, 2) == "\r\n" ? 1 : 0;
  }
  return plain;
}

}  // namespace

std::string_view peek_lines(Input& input, std::size_t bytes) {
  for (;; bytes *= 2) {
    const std::string_view text = input.peek(bytes);
    if (text.size() < bytes) {
      return text;
    }
    // A CR at the very end may be half of a CRLF.
    const std::size_t end = text.find_last_of("\r\n", bytes - (text.back() == '\r' ? 2 : 1));
    if (end != std::string_view::npos || bytes > longest_row + 1) {
      return text.substr(0, std::min(end, bytes) + 1);
    }
  }
}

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

std::string describe(Fault fault) {
  constexpr std::array causes = {
      "",
      "a quote is opened and never closed; close or remove it",
      "a quote is not closed at the end of its cell; close it, write a quote inside a cell as "
      "\"\", or give --separator",
      "the row has more than the limit of 100000 columns; put each value on a line of its own",
      "the line is longer than the limit of 4 MiB; put each value on a line of its own",
      "a zero byte, so this is a binary file or UTF-16 text; save it as CSV in UTF-8"};
  return causes.at(static_cast<std::size_t>(fault));
}

Splitter::Splitter(std::string_view text, char separator, std::uint64_t lines_before)
    : text_(text), separator_(separator) {
  for (const char c : {separator, separator == ' ' ? '\t' : separator, '\n', '\r', '\0'}) {
    ends_cell_[static_cast<unsigned char>(c)] = true;
  }
  row_.last_line = lines_before;
}

// The end of the text counts as special.
std::size_t Splitter::next_special(std::size_t at) {
  for (;; at = (at | 63) + 1) {
    if (at / 64 != window_) {
      window_ = at / 64;
      specials_ = find_specials(text_.substr(64 * window_), separator_);
    }
    if (const std::uint64_t ahead = specials_ >> (at % 64); ahead != 0) {
      return at + static_cast<std::size_t>(std::countr_zero(ahead));
    }
  }
}

std::size_t Splitter::after_padding(std::size_t at) const {
  while (byte(at) == ' ' || (byte(at) == '\t' && separator_ != '\t')) {
    ++at;
  }
  return at;
}

// Both return the place after what they have read.
std::size_t Splitter::add_quoted_cell(std::size_t quote) {
  bool escaped = false;
  std::size_t at = next_special(quote + 1);
  for (; byte(at) != '"' || byte(at + 1) == '"'; at = next_special(at + 1)) {
    const char c = byte(at);
    if (at == text_.size() || c == '\0' || (row_.comment && (c == '\n' || c == '\r'))) {
      row_.fault = c == '\0' ? Fault::zero_byte : Fault::open_quote;
      return at;
    }
    row_.last_line += c == '\n' || (c == '\r' && byte(at + 1) != '\n') ? 1 : 0;
    escaped = escaped || c == '"' || c == '\r';
    at += c == '"' ? 1 : 0;
  }
  const std::string_view inside(text_.data() + quote + 1, at - quote - 1);
  const std::string_view cell = trim(escaped ? unescape(inside, row_) : inside);
  row_.cells.emplace_back(cell.data(), cell.size());
  at = separator_ == ' ' ? at + 1 : after_padding(at + 1);
  row_.fault = ends_cell_[static_cast<unsigned char>(byte(at))] ? Fault::none : Fault::stray_quote;
  return at;
}

std::size_t Splitter::add_cells(std::size_t at) {
  for (;;) {
    at = byte(at) > '"' ? at : after_padding(at);
    if (const std::size_t start = at; byte(start) == '"') {
      at = add_quoted_cell(start);
    } else {
      for (at = next_special(at); !ends_cell_[static_cast<unsigned char>(byte(at))];) {
        at = next_special(at + 1);
      }
      std::size_t end = at;
      while (end > start && is_blank(text_[end - 1])) {
        --end;
      }
      row_.cells.emplace_back(text_.data() + start, end - start);
    }
    at = separator_ == ' ' ? after_padding(at) : at;
    if (const char c = byte(at); c == '\n' || c == '\r' || row_.fault != Fault::none) {
      return at;
    }
    if (byte(at) == '\0' || row_.cells.size() == most_columns) {
      row_.fault = byte(at) == '\0' ? Fault::zero_byte : Fault::too_wide;
      return at;
    }
    at += separator_ == ' ' ? 0 : 1;
  }
}

[[gnu::flatten]] const Row* Splitter::next() {
  const std::size_t start = offset_;
  if (start >= text_.size()) {
    return nullptr;
  }
  row_.cells.clear();
  row_.rewritten.clear();
  row_.fault = Fault::none;
  row_.line = ++row_.last_line;
  row_.comment = (text_[start] <= '#' || text_[start] == '`') && is_comment(text_.substr(start));
  std::size_t end = add_cells(start);
  if (row_.fault != Fault::none) {
    end = std::min(text_.find_first_of("\r\n", start), text_.size());
    row_.cells.clear();
    row_.last_line = row_.line;
    row_.fault = row_.comment && row_.fault != Fault::zero_byte ? Fault::none : row_.fault;
  }
  if (end - start > longest_row && row_.fault != Fault::zero_byte) {
    row_.fault = Fault::too_long;
  }
  row_.text = {text_.data() + start, end - start};
  row_.ended = end < text_.size();
  offset_ = std::min(end + (byte(end) == '\r' && byte(end + 1) == '\n' ? 2 : 1), text_.size());
  return &row_;
}

}  // namespace wasserfit::cli::table
