#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

/// The inner loops over many short series, vectorised for the processor that is found at run time.
namespace wasserfit::detail::lanes {

/// Vectors are loaded twice as fast when none straddles two cache lines.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), line)); }
  void deallocate(T* items, std::size_t /*n*/) { ::operator delete(items, line); }
  bool operator==(const LineAllocator&) const = default;
};
using Lines = std::vector<double, LineAllocator<double>>;

/// How many series are sorted at once.
inline constexpr std::size_t tile_width = 8;
/// A longer series sorts faster on its own.
inline constexpr std::size_t max_network_length = 400;

/// Two places in a tile, of which the first gets the smaller value.
struct Exchange {
  std::uint16_t low = 0;
  std::uint16_t high = 0;
};

/// Batcher's odd-even merge sort of `length` rows.
std::vector<Exchange> sorting_network(std::size_t length);

/// Sorts each column of a tile whose rows have `tile_width` values, none of them NaN.
void sort_columns(std::span<double> tile, std::span<const Exchange> network);

inline constexpr std::size_t block_width = 16;

/// Sets each sums[j] to the sum over i of (sorted[i + 1] - sorted[i]) * matrix(i, j). The matrix is
/// stored as blocks of `block_width` columns, each row by row, and `sums` holds whole blocks.
void gap_products(std::span<const double> sorted, std::span<const double> matrix,
                  std::span<double> sums);

}  // namespace wasserfit::detail::lanes
