#pragma once

// The binding only translates. The R code checks and converts what users give it, and shapes the
// lists that come back. Nothing lives between calls, so every result can be saved like any list.
//
// R may be called from its main thread only: read a request before the library starts its threads.

#include <cpp11.hpp>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/record.hpp"

namespace wasserfit::r {

/// A view of an R value, which must outlive it. What is absent is NULL, and reads as empty.
class Request {
 public:
  explicit Request(SEXP value) : value_(value) {}

  bool is_null() const { return value_ == R_NilValue; }
  bool is_text() const { return TYPEOF(value_) == STRSXP; }
  Request operator[](std::string_view name) const;
  std::vector<Request> items() const;
  std::vector<std::string> names() const;

  /// R's own memory.
  std::span<const double> numbers() const;
  /// In UTF-8. NA is empty.
  std::vector<std::string> texts() const;
  std::string text() const { return texts().at(0); }
  std::optional<double> number() const;
  /// R's indices, counted from 0.
  std::vector<std::size_t> places() const;
  /// Of a single value, or of lists of such.
  Record record() const;

  /// Those of its "options" that `Options` has.
  template <class Options>
  Options options(Options options = {}) const {
    const Record named = (*this)["options"].record();
    for (const Field<Options>& row : OptionTable<Options>::rows()) {
      if (!named[row.name].is_null()) {
        OptionTable<Options>::set(options, row.name, named[row.name]);
      }
    }
    return options;
  }
  /// With its "threads". Ctrl-C ends the job.
  Execution execution() const;

 private:
  SEXP value_;
};

/// R's jump after Ctrl-C, in a form that `catch (const std::exception&)` lets through.
struct Interrupt {
  SEXP token;
};

/// A value for R. Null and NaN become NA.
struct Reply {
  using Field = std::pair<const char*, Reply>;

  Reply(const Record& record);
  Reply(const std::vector<double>& numbers);
  Reply(const std::vector<std::string>& texts);
  Reply(const std::vector<Reply>& items);
  Reply(std::initializer_list<Field> fields);

  cpp11::sexp value;
};

inline Reply fields(std::initializer_list<Reply::Field> named) { return named; }

/// A list of what `reply_of` makes of each item.
Reply each_of(const auto& items, const auto& reply_of) {
  std::vector<Reply> replies;
  replies.reserve(items.size());
  for (const auto& item : items) {
    replies.emplace_back(reply_of(item));
  }
  return replies;
}

template <class Number>
std::vector<double> as_numbers(const std::vector<Number>& counts) {
  return {counts.begin(), counts.end()};
}

}  // namespace wasserfit::r
