#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "arguments/cover.hpp"
#include "arguments/row_options.hpp"
#include "table/options.hpp"
#include "wasserfit/geometry.hpp"
#include "wasserfit/study.hpp"

namespace wasserfit::cli {

/// A command that is wrong whatever the data: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls `check`, which must not depend on the data, so that its `Error` is one of usage.
auto as_usage(const auto& check, const std::string& prefix = {}) {
  try {
    return check();
  } catch (const Error& error) {
    throw UsageError(prefix + error.what());
  }
}

enum class Format : std::uint8_t { text, json, csv };

/// A file or a model, with the column to read if it is a table.
struct Operand {
  std::string text = {};
  std::string column = {};
  /// The option that sets `column`. If it is not given, --column serves.
  std::string column_option = {};
};

/// The command line, with each value read but not yet checked against the others.
struct Arguments {
  /// Null after --help or --version.
  void (*run)(const Arguments&) = nullptr;
  /// The options that were given, such as "--seed".
  std::vector<std::string> given;

  std::vector<std::string> files;
  /// The sides of `compare` and `map`; `a` also serves `study` and `quantize`.
  Operand a;
  Operand b;
  /// The sample of --family-from.
  Operand reference = {.column_option = "--family-column"};
  TableOptions table;
  RowOptions rows;
  bool stream = false;

  std::optional<Family> family;
  std::vector<Family> families;
  FitOptions fit;
  InferenceOptions inference;

  /// The terms of `regress`, and each NAME=VALUE of --given.
  std::vector<std::string> loc;
  std::vector<std::string> scale;
  std::vector<std::pair<std::string, std::string>> settings;

  /// Its seed is that of `inference`.
  MapOptions map;
  std::size_t levels = 0;
  bool codes = false;

  /// What only `study` takes. Without --n, the sizes are empty.
  StudyOptions study = {.n = {}};

  Format format = Format::text;
  std::string report;
  Cover cover;
  std::string output;
  unsigned threads = 0;

  bool has(std::string_view option) const;
  bool has_any(std::span<const std::string_view> options) const;
  /// Throws "OPTION `why`" if one of these was given: for those that should change the numbers.
  void refuse(std::initializer_list<std::string_view> options, std::string_view why) const;
  /// The same for every option for incomplete or dated records.
  void refuse_row_options(std::string_view why) const;
  /// Gives the same as a note: for harmless ones, which a script may pass to every command.
  void ignore(std::initializer_list<std::string_view> options, std::string_view why) const;
  /// Refuses or ignores each option for reading, in a command that reads no table.
  void check_without_table(std::string_view why) const;
};

/// Checks the options for incomplete and dated records against the others, and passes --tail and
/// --per-year on to the extremes.
Arguments checked_rows(Arguments arguments);

}  // namespace wasserfit::cli
