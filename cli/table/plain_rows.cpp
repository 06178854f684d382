#include "table/plain_rows.hpp"

#include <fast_float/fast_float.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <future>

#include "table/text.hpp"

namespace wasserfit::cli::table {

PlainRows::PlainRows(char separator, std::size_t width, std::size_t column,
                     std::span<const std::string_view> total_words)
    : separator_(separator), width_(width), column_(column), total_words_(total_words) {
  for (const char stop : {separator, '\n', '\r', '"'}) {
    stops_[static_cast<unsigned char>(stop)] = true;
  }
}

const char* PlainRows::cell_end(const char* at, const char* last) const {
  // Eight bytes at a time, up to the separator or a byte below '#'. The lowest flag is exact.
  constexpr std::uint64_t ones = 0x0101010101010101;
  while (std::endian::native == std::endian::little && last - at >= 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, 8);
    const std::uint64_t other = word ^ (static_cast<unsigned char>(separator_) * ones);
    const std::uint64_t flags =
        (((other - ones) & ~other) | ((word - '#' * ones) & ~word)) & (0x80 * ones);
    if (flags != 0) {
      at += std::countr_zero(flags) / 8;
      break;
    }
    at += 8;
  }
  while (!stops_[static_cast<unsigned char>(*at)]) {
    ++at;
  }
  return at;
}

[[gnu::flatten]] PlainRows::Run PlainRows::take(std::string_view text, char mark,
                                                std::vector<double>& values) const {
  const fast_float::parse_options options(fast_float::chars_format::general, mark);
  const char* const last = text.data() + text.size();
  Run run;
  for (const char* at = text.data(); at != last;) {
    // Padding, a quote, a comment or a total.
    if (!is_digit(*at) &&
        (*at <= '#' || *at == '`' ||
         (is_letter(*at) && is_one_of(trim({at, cell_end(at, last)}), total_words_)))) {
      return run;
    }
    for (std::size_t i = 0; i < column_; ++i) {
      at = cell_end(at, last);
      if (*at++ != separator_) {
        return run;
      }
    }
    double value = 0;
    const char* const start = at;
    at = fast_float::from_chars_advanced(start, last, value, options).ptr;
    const auto length = static_cast<std::size_t>(at - start);
    if (length == 0 || !std::isfinite(value)) {
      return run;
    }
    for (std::size_t i = column_ + 1; i < width_; ++i) {
      if (*at != separator_) {
        return run;
      }
      at = cell_end(at + 1, last);
    }
    at += *at == '\r' ? 1 : 0;
    if (*at++ != '\n') {
      return run;
    }
    values.push_back(value);
    run = {static_cast<std::size_t>(at - text.data()), length};
  }
  return run;
}

// The second half is wasted if the first stops short, so a table with many odd rows is never split.
PlainRows::Run PlainRows::take_in_halves(std::string_view text, char mark,
                                         std::vector<double>& values) {
  constexpr std::size_t worth_a_thread = std::size_t{1} << 17;
  if (text.size() < worth_a_thread) {
    return take(text, mark, values);
  }
  const std::size_t cut = all_plain_ ? text.find('\n', text.size() / 2) + 1 : text.size();
  std::future<Run> pending;
  if (cut < text.size()) {
    second_half_.clear();
    pending = std::async([&] { return take(text.substr(cut), mark, second_half_); });
  }
  Run run = take(text.substr(0, cut), mark, values);
  if (const Run rest = pending.valid() ? pending.get() : Run{};
      run.bytes == cut && rest.bytes > 0) {
    values.insert(values.end(), second_half_.begin(), second_half_.end());
    run = {cut + rest.bytes, rest.last_length};
  }
  all_plain_ = run.bytes == text.size();
  return run;
}

}  // namespace wasserfit::cli::table
