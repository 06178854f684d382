#include "numerics/buffer.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wasserfit::detail {

Buffer::Buffer(std::size_t size)
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    : data_(std::make_unique_for_overwrite<double[]>(size)), size_(size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{1} << 21;
  void* start = data_.get();
  std::size_t bytes = size * sizeof(double);
  if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
    madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);  // Only a hint, so it may fail.
  }
#endif
}

}  // namespace wasserfit::detail
