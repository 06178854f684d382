#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

namespace wasserfit::detail {

/// A value that an immutable object computes on first use. If that throws, the next use retries.
template <class T>
class Lazy {
 public:
  const T& get(auto make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(mutex_);
      if (!value_) {
        value_.emplace(make());
      }
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> ready_ = false;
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
