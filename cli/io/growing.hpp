#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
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
      reserve((needed + needed / 8) * sizeof(T));
    }
    std::ranges::copy(items, data_ + size_);
    size_ += items.size();
  }

  std::span<const T> span() const { return {data_, size_}; }
  std::span<T> span() { return {data_, size_}; }
  void clear() { size_ = 0; }

 private:
  // Huge pages save a third of the time that the reading thread needs. The advice must cover the
  // whole mapping, with malloc's header, or `realloc` could no longer move it.
  void reserve(std::size_t bytes) {
    constexpr std::size_t huge_page = std::size_t{1} << 21;
    constexpr std::size_t header = 64;
    const bool large = bytes > 4 * huge_page;
    bytes = large ? ((bytes + header) / huge_page + 1) * huge_page - header : bytes;
    void* moved = std::realloc(data_, bytes);
    if (moved == nullptr) {
      throw std::bad_alloc();
    }
    data_ = static_cast<T*>(moved);
    capacity_ = bytes / sizeof(T);
#ifdef MADV_HUGEPAGE
    if (const auto lead = reinterpret_cast<std::uintptr_t>(moved) % 4096; large) {
      madvise(static_cast<char*>(moved) - lead, lead + bytes, MADV_HUGEPAGE);  // Only a hint.
    }
#endif
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace wasserfit::cli
