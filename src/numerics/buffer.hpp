#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace wasserfit::detail {

/// An array of doubles that is not initialised. A large one asks for huge pages: faulting in
/// small ones costs a fifth as much as sorting what they hold.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size);

  std::span<double> span() { return {data_.get(), size_}; }
  std::span<const double> span() const { return {data_.get(), size_}; }

 private:
  std::unique_ptr<double[]> data_;  // NOLINT(modernize-avoid-c-arrays)
  std::size_t size_ = 0;
};

}  // namespace wasserfit::detail
