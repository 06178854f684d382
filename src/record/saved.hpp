#pragma once

#include <algorithm>

#include "record/codec.hpp"

// What the readers of every saved result share.

namespace wasserfit::detail {

inline bool has_field(const Record& record, std::string_view name) {
  return std::ranges::count(record.fields(), name, &Record::Fields::value_type::first) > 0;
}

/// Calls `read`, whose `Error` then stands for damage.
auto undamaged(const auto& read) {
  try {
    return read();
  } catch (const Error& error) {
    fail("the saved fit is damaged: ", error.what(), "; fit the data and save it again");
  }
}

template <class T>
T field_of(const Record& record, std::string_view name) {
  T value = {};
  undamaged([&] { in_field(name, [&] { value = decoded<T>(record[name]); }); });
  return value;
}

inline void check_version(const Record& record) {
  const auto version = field_of<std::optional<std::uint64_t>>(record, "format_version");
  if (version > format_version) {
    fail("this file has format_version ", *version, ", and this wasserfit reads up to ",
         format_version, "; upgrade wasserfit");
  }
}

inline Model saved_family(const std::string& name) {
  const auto has_it = [&](const auto& list) {
    return std::ranges::count(list, name, &Family::name) > 0;
  };
  if (!has_it(families()) && !has_it(named_forms())) {
    fail("this wasserfit has no family '", name, "'; upgrade it, or fit and save again");
  }
  return family(name);
}

}  // namespace wasserfit::detail
