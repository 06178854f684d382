#pragma once

#include <array>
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
using RoughLines = std::vector<float, LineAllocator<float>>;

/// Whether every value is finite and above `floor`.
bool all_above(std::span<const double> values, double floor);

/// How many series are sorted at once.
inline constexpr std::size_t tile_width = 8;
/// A longer series sorts faster on its own.
inline constexpr std::size_t max_network_length = 400;

/// Two places in a tile, of which the first gets the smaller value.
struct Exchange {
  std::uint16_t low = 0;
  std::uint16_t high = 0;
};

/// Batcher's odd-even merge sort of `length` rows, less the exchanges inside each whole run of
/// eight, which is sorted in registers.
std::vector<Exchange> sorting_network(std::size_t length);

/// Asks for the start of some values that will soon be read. The processor follows a longer run.
void prefetch(std::span<const double> values);

/// Fills a tile with a series in each column. -0 becomes 0.
void write_columns(std::array<const double*, tile_width> series, std::span<double> tile);
/// Fills `columns` with the tops of a tile's columns, one after another.
void read_columns(std::span<const double> tile, std::span<double> columns);

/// Sorts each column of a tile whose rows have `tile_width` values, none of them NaN.
void sort_columns(std::span<double> tile, std::span<const Exchange> network);

/// The gaps between sorted values, and in single precision their shares of the range.
void take_gaps(std::span<const double> sorted, std::span<double> gaps, std::span<float> shares);

/// Five vectors, which leave enough registers to keep two sums for each.
inline constexpr std::size_t block_width = 20;
inline constexpr std::size_t rough_block_width = 2 * block_width;

/// Sets each sums[j] to the sum over i of gaps[i] * matrix(i, j). The matrix is stored as blocks of
/// `block_width` columns, each row by row, and `sums` holds whole blocks.
void gap_products(std::span<const double> gaps, std::span<const double> matrix,
                  std::span<double> sums);

/// How many such sums are positive, for blocks of `rough_block_width` with elements from -1 to 1.
/// 0 unless those come first, and rounding to single precision can have changed no sign.
std::size_t leading_positive_products(std::span<const float> shares, std::span<const float> matrix);

}  // namespace wasserfit::detail::lanes
