#include "table/splitter.hpp"

#include <array>
#include <bit>
#include <utility>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

// A bit for each of 64 bytes, with zeros from `last` on: is it the separator, or at most a quote?
// Compilers turn the comparisons into vector instructions.
[[gnu::noinline]] std::uint64_t special_bits(const char* first, const char* last, char separator) {
  static_assert(std::endian::native == std::endian::little);
  std::array<char, 64> flags;
  if (last - first < std::ssize(flags)) [[unlikely]] {
    std::fill(std::copy(first, last, flags.begin()), flags.end(), '\0');
    return special_bits(flags.data(), flags.data() + flags.size(), separator);
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < flags.size(); ++i) {
    flags[i] =
        static_cast<char>((first[i] == separator) | (static_cast<unsigned char>(first[i]) <= '"'));
  }
  std::uint64_t bits = 0;
#pragma GCC unroll 8
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 8>>(flags)) {
    bits = bits >> 8 | (word * 0x0102040810204080 & 0xff00000000000000);
  }
  return bits;
}

[[gnu::noinline, gnu::cold]] std::string_view unescape(std::string_view cell, Row& row) {
  std::string& plain = row.rewritten.emplace_front();
  for (std::size_t i = 0; i < cell.size(); ++i) {
    plain += cell[i] == '\r' ? '\n' : cell[i];
    i += cell[i] == '"' || cell.substr(i, 2) == "\r\n" ? 1 : 0;
  }
  return plain;
}

// Reads on from the start of a row. It visits only the special bytes, each once and in order, and
// stops at the latest at the zero that closes the text.
class Cursor {
 public:
  Cursor(std::string_view rest, char separator, Row& row)
      : window_(rest.data()), last_(window_ + rest.size()), separator_(separator), row_(row) {}

  // Returns the end of the row, and moves `cell` past its cells, which must fit before `limit`.
  const char* read_row(const char* first, std::string_view*& cell, const std::string_view* limit) {
    for (const std::string_view* row_start = cell; cell != limit;) {
      const char* at = next();
      if (*at == cutter_) [[likely]] {
        *cell++ = {first, at};
      } else if ((*at == '\n' || *at == '\r') && at != first) [[likely]] {
        *cell++ = {first, at};
        return at;
      } else {
        at = read_cell(first, at, *cell);
        const bool ends_row = *at == '\n' || *at == '\r' || at == last_;
        if (!ends_row && *at == '\0') {
          return fail(Fault::zero_byte);
        }
        cell += separator_ != ' ' || at != first || (ends_row && cell == row_start) ? 1 : 0;
        if (ends_row) {
          return at;
        }
      }
      first = at + 1;
    }
    return fail(Fault::too_wide);
  }

  const char* after_line_end(const char* end) {
    return (*end == '\r' && end[1] == '\n' ? next() : end) + 1;
  }

 private:
  const char* next() {
    while (bits_ == 0) {
      window_ += 64;
      bits_ = special_bits(window_, last_, separator_);
    }
    return window_ + __builtin_ctzll(std::exchange(bits_, bits_ & (bits_ - 1)));
  }

  const char* fail(Fault fault) {
    row_.fault = fault;
    return last_;
  }

  bool ends_cell(char c) const {
    return c == separator_ || c == '\n' || c == '\r' || c == '\0' ||
           (c == '\t' && separator_ == ' ');
  }

  // Both return the byte after the cell. `at` is the first special byte from `first` on.
  const char* read_cell(const char* first, const char* at, std::string_view& cell) {
    for (; !ends_cell(*at); at = next()) {
      if (at == first && *at == '"') {
        return read_quoted_cell(at + 1, cell);
      }
      first += at == first && is_blank(*at) ? 1 : 0;
    }
    cell = trim({first, at});
    return at;
  }

  const char* read_quoted_cell(const char* first, std::string_view& cell) {
    bool escaped = false;
    const char* at = next();
    for (; *at != '"' || at[1] == '"'; at = next()) {
      if (*at == '\0' || (row_.comment && (*at == '\n' || *at == '\r'))) {
        return fail(*at == '\0' && at != last_ ? Fault::zero_byte : Fault::open_quote);
      }
      row_.last_line += *at == '\n' || (*at == '\r' && at[1] != '\n') ? 1 : 0;
      escaped = escaped || *at == '"' || *at == '\r' || *at == '\n';
      at = *at == '"' ? next() : at;
    }
    cell = trim(escaped ? unescape({first, at}, row_) : std::string_view(first, at));
    for (++at; !ends_cell(*at); ++at, next()) {
      if (!is_blank(*at)) {
        return fail(Fault::stray_quote);
      }
    }
    return next();
  }

  const char* window_;
  const char* last_;
  char separator_;
  std::uint64_t bits_ = special_bits(window_, last_, separator_);  // Those that are still ahead.
  // The separator, if it ends a cell without more ado; else a byte that is never special.
  char cutter_ = separator_ == ' ' || separator_ == no_separator ? 'x' : separator_;
  Row& row_;
};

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

const Row* Splitter::next() {
  const std::string_view rest = text_.substr(offset);
  if (rest.empty()) {
    return nullptr;
  }
  row_ = {.line = lines + 1, .last_line = lines + 1, .comment = is_comment(rest)};
  std::string_view* cell = cells_.data();
  const char* end =
      Cursor(rest, separator_, row_).read_row(&rest.front(), cell, cell + cells_.size());
  row_.cells = {cells_.data(), cell};
  if (row_.fault == Fault::too_wide && cells_.size() < most_columns) {
    cells_.resize(std::min(4 * cells_.size(), most_columns));
    return next();
  }
  row_.text = {&rest.front(), end};
  if (row_.fault != Fault::none) {
    row_.text = rest.substr(0, rest.find_first_of("\r\n"));
    row_.cells = {};
    row_.last_line = row_.line;
    row_.fault = row_.text.find('\0') != std::string_view::npos ? Fault::zero_byte
                 : row_.comment                                 ? Fault::none
                                                                : row_.fault;
  }
  if (row_.text.size() > longest_row && row_.fault != Fault::zero_byte) {
    row_.fault = Fault::too_long;
  }
  row_.ended = row_.text.size() < rest.size();
  lines = row_.last_line;
  offset += row_.text.size() + (rest.substr(row_.text.size(), 2) == "\r\n" ? 2
                                : row_.ended                               ? 1
                                                                           : 0);
  return &row_;
}

[[gnu::flatten, gnu::noinline]] std::size_t Splitter::next_simple_rows(
    std::span<std::string_view> cells, std::size_t width, std::uint32_t* ends) {
  Row row;
  const std::string_view text = text_;
  const char* const last = text.data() + text.size();
  const char* at = text.data() + offset;
  Cursor cursor({at, last}, separator_, row);
  std::size_t count = 0;
  for (std::string_view* cell = cells.data(); cell != std::to_address(cells.end()); ++count) {
    const std::string_view* full = cell + width;
    if ((*at <= '#' || *at == '`') && *at != '"' && is_comment({at, last})) [[unlikely]] {
      break;
    }
    const char* end = cursor.read_row(at, cell, full);
    if (end == last || cell != full || !row.rewritten.empty()) [[unlikely]] {
      break;
    }
    at = cursor.after_line_end(end);
    ends[count] = static_cast<std::uint32_t>(at - text.data());
  }
  offset = static_cast<std::size_t>(at - text.data());
  lines += count;
  return count;
}

}  // namespace wasserfit::cli::table
