#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace wasserfit::detail {

/// A value that an immutable object computes on first use. If that throws, the next use retries.
template <class T>
class Lazy {
 public:
  const T& get(auto make) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) {
      value_.emplace(make());
    }
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

/// The same, for a value that depends on a key. Only the last key's is kept.
template <class Key, class T>
class Latest {
 public:
  T get(const Key& key, auto make) const {
    const std::scoped_lock lock(mutex_);
    if (!entry_ || !(entry_->first == key)) {
      entry_.emplace(key, make());
    }
    return entry_->second;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<std::pair<Key, T>> entry_;
};

}  // namespace wasserfit::detail
