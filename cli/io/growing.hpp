#pragma once

#include <algorithm>
#include <cstdlib>
#include <new>
#include <span>
#include <type_traits>

namespace wasserfit::cli {

/// An array of unknown final length. `realloc` moves the pages of a large block without copying
/// them, where a growing vector holds its values twice.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Growing {
 public:
  Growing() = default;
  Growing(const Growing&) = delete;
  Growing& operator=(const Growing&) = delete;
  ~Growing() { std::free(data_); }

  void append(std::span<const T> items) {
    if (const std::size_t needed = size_ + items.size(); needed > capacity_) {
      const std::size_t capacity = needed + needed / 8;
      void* moved = std::realloc(data_, capacity * sizeof(T));
      if (moved == nullptr) {
        throw std::bad_alloc();
      }
      data_ = static_cast<T*>(moved);
      capacity_ = capacity;
    }
    std::ranges::copy(items, data_ + size_);
    size_ += items.size();
  }

  std::span<const T> span() const { return {data_, size_}; }
  std::span<T> span() { return {data_, size_}; }
  void clear() { size_ = 0; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace wasserfit::cli
