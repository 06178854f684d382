#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "table/input.hpp"

namespace wasserfit::cli::table {

/// The limit on a line, and on a row whose quoted cells span several lines.
inline constexpr std::size_t longest_line = std::size_t{4} << 20;

/// Cuts text into lines that end in LF, CRLF or CR. Throws `Error` for what is not text.
class Lines {
 public:
  explicit Lines(Input& input);
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;

  /// The next line, without its end. The view lasts until the next call.
  std::optional<std::string_view> next() {
    std::size_t end = find_end();
    if (end + 1 >= next_nul_ || end - start_ > longest_line) [[unlikely]] {
      if (!prepare_line()) {
        return std::nullopt;
      }
      end = find_end();
    }
    const std::string_view line(text_.data() + start_, end - start_);
    start_ = std::min(end + (next_lf_ == end + 1 ? 2 : 1), text_.size());
    ++number_;
    return line;
  }

  /// Reads the whole lines within the next `bytes` without consuming them here. The result lasts
  /// until this object is next used.
  Lines preview(std::size_t bytes);
  /// Whether a preview stops before the end of the input.
  bool partial() const { return partial_; }

  /// The lines in view that end in LF, for a caller that finds their ends itself. It then says with
  /// `consume` how many it took. None of them is past the limit or has a zero byte.
  std::string_view whole_lines() const {
    return start_ < whole_end_ ? text_.substr(start_, whole_end_ - start_) : std::string_view();
  }
  void consume(std::size_t bytes, std::uint64_t lines) {
    start_ += bytes;
    number_ += lines;
  }

  /// Passes over the lines up to and including this one.
  void skip_through(std::uint64_t line);

  const std::string& file() const { return file_; }
  /// The number, from 1, of the line last returned.
  std::uint64_t number() const { return number_; }
  /// Whether that line had a line end.
  bool ended() const { return ended_; }
  bool has_byte_order_mark() const { return byte_order_mark_; }

 private:
  Lines(const Lines& source, std::string_view text, bool partial);
  void fill();
  bool prepare_line();

  std::size_t find(char c) const { return std::min(text_.find(c, start_), text_.size()); }

  std::size_t find_end() {
    if (next_lf_ < start_) {
      next_lf_ = find('\n');
    }
    if (next_cr_ < start_) {
      next_cr_ = find('\r');
    }
    return std::min(next_lf_, next_cr_);
  }

  std::string file_;
  Input* input_ = nullptr;  // Null once its end is reached.
  std::string buffer_;
  std::string_view text_;
  std::size_t start_ = 0;
  // Where each byte next occurs in `text_`, or its size. Kept so that none is searched for twice.
  std::size_t next_lf_ = 0;
  std::size_t next_cr_ = 0;
  std::size_t next_nul_ = 0;
  std::size_t whole_end_ = 0;
  std::uint64_t number_ = 0;
  bool ended_ = true;
  bool partial_ = false;
  bool byte_order_mark_ = false;
};

}  // namespace wasserfit::cli::table
