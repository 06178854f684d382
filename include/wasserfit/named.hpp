#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wasserfit/error.hpp"

namespace wasserfit {

/// Values by name, in the order in which they were first set.
template <class T>
class Named {
 public:
  using Entry = std::pair<std::string, T>;

  Named() = default;
  Named(std::initializer_list<Entry> entries) {
    for (const auto& [name, value] : entries) {
      set(name, value);
    }
  }

  void set(std::string_view name, T value) {
    for (Entry& entry : entries_) {
      if (entry.first == name) {
        entry.second = std::move(value);
        return;
      }
    }
    entries_.emplace_back(name, std::move(value));
  }

  /// Null if there is no such name.
  const T* find(std::string_view name) const {
    for (const Entry& entry : entries_) {
      if (entry.first == name) {
        return &entry.second;
      }
    }
    return nullptr;
  }

  const T& operator[](std::string_view name) const {
    const T* value = find(name);
    if (value == nullptr) {
      throw Error("there is no parameter '" + std::string(name) + "'");
    }
    return *value;
  }

  bool contains(std::string_view name) const { return find(name) != nullptr; }
  bool empty() const { return entries_.empty(); }
  std::size_t size() const { return entries_.size(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  std::vector<Entry> entries_;
};

using Params = Named<double>;

}  // namespace wasserfit
