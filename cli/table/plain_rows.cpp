#include "table/plain_rows.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

#include "table/text.hpp"

namespace wasserfit::cli::table {

PlainRows::PlainRows(char separator, std::size_t width, std::size_t column,
                     std::span<const std::string_view> total_words)
    : separator_(separator), width_(width), column_(column), total_words_(total_words) {
  for (const char stop : {separator, '\n', '\r', '"'}) {
    stops_[static_cast<unsigned char>(stop)] = true;
  }
}

const char* PlainRows::cell_end(const char* at) const {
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
    if (!is_digit(*at) && (*at <= '#' || *at == '`' ||
                           (is_letter(*at) && is_one_of(trim({at, cell_end(at)}), total_words_)))) {
      return run;
    }
    for (std::size_t i = 0; i < column_; ++i) {
      at = cell_end(at);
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
      at = cell_end(at + 1);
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

}  // namespace wasserfit::cli::table
