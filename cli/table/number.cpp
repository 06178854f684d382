#include "table/number.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <bit>
#include <cstring>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

bool may_start_a_sign(char c) { return c == '\'' || (c & 0x80) != 0; }

// Turns the minus sign U+2212 into '-', and every space or apostrophe that may group digits into
// ' '. The no-break space is taken both as in UTF-8 and as in Latin-1.
std::string plain_spelling(std::string_view cell) {
  constexpr std::array<std::string_view, 7> signs = {"\u2212", "\u00a0", "\u202f", "\u2009",
                                                     "\u2019", "\xa0",   "'"};
  std::string text;
  while (!cell.empty()) {
    const auto sign = std::ranges::find_if(signs, [&](auto one) { return cell.starts_with(one); });
    text += sign == signs.end() ? cell.front() : sign == signs.begin() ? '-' : ' ';
    cell.remove_prefix(sign == signs.end() ? 1 : sign->size());
  }
  return text;
}

std::optional<Spelling> spell_unsigned(std::string_view text) {
  for (const char mark : {'.', ','}) {
    if (const double value = parse_exactly(text, mark); !std::isnan(value)) {
      const Form form = in_thousands(text, mark)   ? Form::doubtful
                        : contains_any(text, ".,") ? Form::decimal
                                                   : Form::whole;
      return Spelling{value, form, mark};
    }
  }
  for (const char mark : {'.', ','}) {
    const std::string_view whole = text.substr(0, text.find(mark));
    const std::string_view fraction = text.substr(whole.size());
    for (const char grouper : {mark == '.' ? ',' : '.', ' '}) {
      if (in_thousands(whole, grouper) && (fraction.empty() || all_digits(fraction.substr(1)))) {
        std::string digits(text);
        std::erase(digits, grouper);
        const Form spaced = fraction.empty() ? Form::whole : Form::decimal;
        return Spelling{parse_exactly(digits, mark), grouper == ' ' ? spaced : Form::grouped, mark};
      }
    }
  }
  return std::nullopt;
}

[[gnu::flatten, gnu::noinline]] double parse_any(std::string_view text, char mark) {
  double value = not_a_number;
  const char* start = text.data();
  const char* end = start + text.size();
  const fast_float::parse_options options(fast_float::chars_format::general, mark);
  const bool whole = fast_float::from_chars_advanced(start, end, value, options).ptr == end;
  return whole ? value : not_a_number;
}

}  // namespace

bool in_thousands(std::string_view digits, char grouper) {
  const std::size_t first = digits.find(grouper);
  if (first == 0 || first > 3 || digits.front() == '0' || (digits.size() - first) % 4 != 0) {
    return false;
  }
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i >= first && (i - first) % 4 == 0 ? digits[i] != grouper : !is_digit(digits[i])) {
      return false;
    }
  }
  return true;
}

// Most numbers are four to eight digits and marks, which fit one word and need no loop. The
// quotient of two exact doubles is rounded correctly.
double parse_exactly(std::string_view text, char mark) {
  static constexpr std::array divisors = {1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1e0};
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  if (text.size() < 4 || text.size() > 8) {
    return parse_any(text, mark);
  }
  std::uint32_t front = 0;
  std::uint32_t back = 0;
  std::memcpy(&front, text.data(), 4);
  std::memcpy(&back, text.data() + text.size() - 4, 4);
  const std::uint64_t zeros = '0' * each_byte;
  std::uint64_t digits = (front ^ zeros >> 32) << 8 * (8 - text.size()) | (back ^ zeros) << 32;
  const std::uint64_t others = ((digits + (0x80 - 10) * each_byte) | digits) & 0x80 * each_byte;
  if (others == 0) {
    return fast_float::parse_eight_digits_unrolled(digits + zeros);
  }
  const auto place = static_cast<unsigned>(std::countr_zero(others)) / 8;
  if ((others & (others - 1)) != 0 || text[place + text.size() - 8] != mark) {
    return parse_any(text, mark);
  }
  const std::uint64_t before = (others >> 7) - 1;
  digits = (digits & before) << 8 | (digits & ~before << 8);
  return fast_float::parse_eight_digits_unrolled(digits + zeros) / divisors[place];
}

[[gnu::noinline]] std::optional<Spelling> spell(std::string_view cell) {
  const std::string plain = std::ranges::any_of(cell, may_start_a_sign) ? plain_spelling(cell) : "";
  std::string_view text = trim(plain.empty() ? cell : plain);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) {
    text.remove_prefix(1);
  }
  if (text.empty() || text.starts_with('-')) {
    return std::nullopt;
  }
  auto spelling = spell_unsigned(text);
  if (spelling && negative) {
    spelling->value = -spelling->value;
  }
  return spelling;
}

Censored split_censored(std::string_view cell) {
  constexpr std::array<std::string_view, 6> signs = {"<=", ">=", "<", ">", "\u2264", "\u2265"};
  for (std::size_t i = 0; !cell.empty() && !is_digit(cell[0]) && i < signs.size(); ++i) {
    if (const auto rest = cell.substr(std::min(signs[i].size(), cell.size()));
        cell.starts_with(signs[i]) && spell(rest)) {
      return {trim(rest), i % 2 == 0 ? -1 : 1};
    }
  }
  const std::string_view front = cell.substr(0, cell.size() - 1);
  return cell.ends_with('+') && spell(front) ? Censored{trim(front), 1} : Censored{cell, 0};
}

// A bare LOD is left out, which names a column, and so is Nd, which is neodymium.
bool lacks_its_limit(std::string_view cell) {
  static const auto words = split_list("nd,bdl,bql,blq,bloq,notdetected,nondetect");
  std::string letters(cell);
  std::erase_if(letters, [](char c) { return contains_any("./- ", {&c, 1}); });
  const bool under_a_name = letters.size() > 2 && letters.front() == '<' &&
                            !spell(letters.substr(1)) &&
                            std::all_of(letters.begin() + 1, letters.end(), is_letter);
  return under_a_name || (cell != "Nd" && std::ranges::any_of(words, [&](auto word) {
                            return equal_in_any_case(letters, word);
                          }));
}

bool resembles_number(std::string_view cell) {
  const std::size_t first = cell.find_first_of("0123456789");
  if (first == std::string_view::npos || std::ranges::any_of(cell.substr(0, first), is_letter)) {
    return false;
  }
  const std::size_t end = cell.find_last_of("0123456789") + 1;
  const bool unit = cell.substr(end).starts_with('/');  // 1/s
  return !unit && spell(cell.substr(first, end - first));
}

[[gnu::noinline]] bool is_missing(std::string_view cell, std::span<const std::string> marks) {
  // "Na" is left out: it is sodium.
  constexpr std::array<std::string_view, 8> usual = {"nan", "-nan", "n/a",  "#n/a",
                                                     "#nv", "<na>", "null", "none"};
  return cell.empty() || cell == "NA" || cell == "na" ||
         std::ranges::any_of(usual, [&](auto mark) { return equal_in_any_case(cell, mark); }) ||
         std::ranges::any_of(marks, [&](const std::string& mark) { return trim(mark) == cell; });
}

std::optional<std::size_t> position_of(std::string_view name, std::size_t width) {
  const double position = all_digits(name) ? parse_exactly(name, '.') : 0;
  return position >= 1 && position <= static_cast<double>(width)
             ? std::optional(static_cast<std::size_t>(position) - 1)
             : std::nullopt;
}

}  // namespace wasserfit::cli::table
