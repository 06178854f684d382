#include "table/splitter.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

std::uint64_t eight_bytes(const char* first) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, first, sizeof word);
  return word;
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

[[gnu::noinline]] bool is_comment(std::string_view line) {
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

// Compilers turn the comparisons into vector instructions. The end of the text is special too.
[[gnu::noinline]] void Splitter::mark_specials(std::size_t window) {
  window_ = window;
  std::array<char, window_bytes + 64> flags;
  const auto copied =
      text_.copy(flags.data(), flags.size(), std::min(window * window_bytes, text_.size()));
  std::fill(flags.begin() + copied, flags.end(), '\0');
  for (const char separator = separator_; char& c : flags) {
    c = static_cast<char>((c == separator) | (c == '"') | (static_cast<unsigned char>(c) <= '\r'));
  }
  for (std::size_t i = 0; i < specials_.size(); ++i) {
    specials_[i] = static_cast<char>(eight_bytes(&flags[8 * i]) * 0x0102040810204080 >> 56);
  }
}

Splitter::Specials Splitter::specials_from(std::size_t at) {
  if (at / window_bytes != window_) [[unlikely]] {
    mark_specials(at / window_bytes);
  }
  return {at, eight_bytes(&specials_[at % window_bytes / 8]) >> (at % 8) << 8 >> 8};
}

std::size_t Splitter::take_next(Specials& ahead) {
  while (ahead.bits == 0) [[unlikely]] {
    ahead = specials_from(ahead.first + 56);
  }
  const std::uint64_t bits = std::exchange(ahead.bits, ahead.bits & (ahead.bits - 1));
  return ahead.first + static_cast<unsigned>(std::countr_zero(bits));
}

std::size_t Splitter::after_padding(std::size_t at) const {
  while (byte(at) == ' ' || (byte(at) == '\t' && separator_ != '\t')) {
    ++at;
  }
  return at;
}

// Both return the place after what they have read.
std::size_t Splitter::read_quoted_cell(std::size_t quote, std::string_view& cell) {
  bool escaped = false;
  Specials ahead = specials_from(quote + 1);
  std::size_t at = take_next(ahead);
  for (; byte(at) != '"' || byte(at + 1) == '"'; at = take_next(ahead)) {
    const char c = byte(at);
    if (at == text_.size() || c == '\0' || (row_.comment && (c == '\n' || c == '\r'))) {
      row_.fault = c == '\0' ? Fault::zero_byte : Fault::open_quote;
      return at;
    }
    row_.last_line += c == '\n' || (c == '\r' && byte(at + 1) != '\n') ? 1 : 0;
    escaped = escaped || c == '"' || c == '\r';
    if (c == '"') {
      take_next(ahead);
    }
  }
  const std::string_view inside(text_.data() + quote + 1, at - quote - 1);
  cell = trim(escaped ? unescape(inside, row_) : inside);
  at = separator_ == ' ' ? at + 1 : after_padding(at + 1);
  row_.fault = ends_cell(byte(at)) ? Fault::none : Fault::stray_quote;
  return at;
}

std::size_t Splitter::add_cells(std::size_t at) {
  // Copies stay in registers.
  const std::string_view text = text_;
  const char separator = separator_;
  const auto byte = [text](std::size_t i) { return i < text.size() ? text[i] : '\n'; };
  std::string_view* cell = cells_.data();
  for (Specials ahead = specials_from(at);; ++at) {
    if (byte(at) <= ' ') [[unlikely]] {
      at = after_padding(at);
      ahead = specials_from(at);
    }
    if (const std::size_t start = at; byte(start) == '"') {
      at = read_quoted_cell(start, *cell++);
      if (row_.fault != Fault::none) {
        return at;
      }
      ahead = specials_from(at + 1);
    } else {
      do {
        at = take_next(ahead);
      } while (byte(at) != separator && !ends_cell(byte(at)));
      *cell = {text.data() + start, at - start};
      if (at > start && text[at - 1] <= ' ') [[unlikely]] {
        *cell = trim(*cell);
      }
      ++cell;
    }
    if (byte(at) == separator && separator > ' ' && cell != &cells_.back()) [[likely]] {
      continue;
    }
    const auto count = static_cast<std::size_t>(cell - cells_.data());
    const std::size_t next = separator == ' ' ? after_padding(at) : at;
    if (const char c = byte(next); c == '\n' || c == '\r') {
      row_.cells = {cells_.data(), count};
      return next;
    }
    if (byte(next) == '\0' || count == most_columns) {
      row_.fault = byte(next) == '\0' ? Fault::zero_byte : Fault::too_wide;
      return at;
    }
    cells_.resize(std::max(cells_.size(), count + 2));
    cell = &cells_[count];
  }
}

const Row* Splitter::next() {
  const std::size_t start = offset_;
  if (start >= text_.size()) {
    return nullptr;
  }
  if (!row_.rewritten.empty()) {
    row_.rewritten.clear();
  }
  row_.fault = Fault::none;
  row_.line = ++row_.last_line;
  row_.comment = (text_[start] <= '#' || text_[start] == '`') && is_comment(text_.substr(start));
  std::size_t end = add_cells(start);
  if (row_.fault != Fault::none) {
    end = std::min(text_.find_first_of("\r\n", start), text_.size());
    row_.cells = {};
    row_.last_line = row_.line;
    row_.fault = text_.substr(start, end - start).find('\0') != std::string_view::npos
                     ? Fault::zero_byte
                 : row_.comment ? Fault::none
                                : row_.fault;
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
