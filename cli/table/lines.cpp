#include "table/lines.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

struct ForeignFormat {
  std::string_view start;
  const char* advice;
};

void refuse_foreign_format(Input& input) {
  constexpr const char* wide = "UTF-16 or UTF-32 text; save it as CSV in UTF-8";
  constexpr const char* packed = "compressed; unpack it, or pipe it in and give - as the file";
  constexpr const char* markup = "XML or HTML, not a table; save it as CSV";
  constexpr const char* json = "JSON, not a table; save it as CSV";
  constexpr std::array<ForeignFormat, 16> formats = {{
      {"\xff\xfe", wide},
      {"\xfe\xff", wide},
      {"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"},
      {"\xd0\xcf\x11\xe0", "a workbook; save the sheet as CSV"},
      {"\x1f\x8b", packed},
      {"\x28\xb5\x2f\xfd", packed},
      {"\xfd\x37zXZ", packed},
      {"PAR1\x15", "a Parquet file; export it as CSV"},
      {"%PDF-", "a PDF document; export the table as CSV"},
      {"<?xml", markup},
      {"<!DOCTYPE", markup},
      {"<html", markup},
      {"{\"", json},
      {"{\n", json},
      {"[{", json},
      {"[\n", json},
  }};
  const std::string_view head = input.peek(16);
  for (const ForeignFormat& format : formats) {
    if (head.starts_with(format.start)) {
      throw Error(input.name() + " is " + format.advice);
    }
  }
}

}  // namespace

Lines::Lines(Input& input) : file_(input.name()), input_(&input) {
  refuse_foreign_format(input);
  byte_order_mark_ = input.peek(3) == "\xef\xbb\xbf";
  fill();
  start_ = byte_order_mark_ ? 3 : 0;
}

Lines::Lines(const Lines& source, std::string_view text, bool partial)
    : file_(source.file_), text_(text), number_(source.number_), partial_(partial) {
  fill();
}

void Lines::fill() {
  if (input_ != nullptr) {
    constexpr std::size_t step = std::size_t{2} << 20;  // Enough to be worth a second thread.
    const std::size_t kept = text_.size() - start_;
    std::char_traits<char>::move(buffer_.data(), buffer_.data() + start_, kept);
    buffer_.resize(std::max(buffer_.size(), kept + step));
    const std::size_t count = input_->read(std::span(buffer_).subspan(kept, step));
    if (count < step) {
      input_ = nullptr;
    }
    text_ = std::string_view(buffer_).substr(0, kept + count);
    start_ = 0;
  }
  next_lf_ = find('\n');
  next_cr_ = find('\r');
  next_nul_ = find('\0');
  whole_end_ = text_.substr(0, std::min(next_nul_, longest_line)).rfind('\n') + 1;
}

// Brings the next line into view and checks it. Returns false if there is none.
bool Lines::prepare_line() {
  for (;; fill()) {
    const std::size_t end = find_end();
    if (next_nul_ < end) {
      fail(file_, number_ + 1,
           "a zero byte, so this is a binary file or UTF-16 text; save it as CSV in UTF-8");
    }
    if (end - start_ > longest_line) {
      fail(file_, number_ + 1,
           "the line is longer than the limit of 4 MiB; put each value on a line of its own");
    }
    // The byte after a CR must be in view, since it may be an LF.
    if (end + 1 < text_.size() || input_ == nullptr) {
      ended_ = end < text_.size();
      return start_ < text_.size() && (ended_ || !partial_);
    }
  }
}

Lines Lines::preview(std::size_t bytes) {
  while (input_ != nullptr && text_.size() - start_ < bytes) {
    fill();
  }
  return Lines(*this, text_.substr(start_, bytes),
               input_ != nullptr || text_.size() - start_ > bytes);
}

void Lines::skip_through(std::uint64_t line) {
  while (number_ < line && next()) {
  }
}

}  // namespace wasserfit::cli::table
