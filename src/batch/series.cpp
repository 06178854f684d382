#include "batch/series.hpp"

#include <algorithm>
#include <numeric>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::size_t max_series = 1'000'000'000;

void check_series_count(std::size_t series) {
  if (series > max_series) {
    fail("there are ", series, " series, and the limit is 1e9; fit them in parts");
  }
}

}  // namespace

SeriesIndex::SeriesIndex(const Layout& layout, std::size_t size) {
  std::visit([this, size](const auto& kind) { this->read(kind, size); }, layout);
}

void SeriesIndex::read(const GridLayout& layout, std::size_t size) {
  check_series_count(layout.series);
  grid_ = layout;
  if (layout.series == 0 || layout.length == 0) {
    return;
  }
  // By division, since the products may overflow.
  const auto fits = [](std::size_t count, std::size_t stride, std::size_t room) {
    return stride == 0 || count - 1 <= (room - 1) / stride;
  };
  if (size == 0 || !fits(layout.series, layout.series_stride, size) ||
      !fits(layout.length, layout.value_stride,
            size - (layout.series - 1) * layout.series_stride)) {
    fail(layout.series, " series of ", layout.length, " values with strides ", layout.series_stride,
         " and ", layout.value_stride, " do not fit in ", size, " values");
  }
}

void SeriesIndex::read(const RaggedLayout& layout, std::size_t size) {
  offsets_ = layout.offsets;
  if (offsets_.empty() || !std::ranges::is_sorted(offsets_) || offsets_.back() > size) {
    fail("the offsets must be one more than the series, never fall, and not pass the ", size,
         " values");
  }
  grid_.series = offsets_.size() - 1;
  check_series_count(grid_.series);
}

void SeriesIndex::read(const GroupLayout& layout, std::size_t size) {
  check_series_count(layout.series);
  if (layout.labels.size() != size) {
    fail("there are ", size, " values but ", layout.labels.size(), " group labels");
  }
  grid_.series = layout.series;
  group_offsets_.resize(layout.series + 1);
  for (const std::size_t label : layout.labels) {
    if (label >= layout.series) {
      fail("the group label ", label, " is not below the number of series, ", layout.series);
    }
    ++group_offsets_[label + 1];
  }
  std::partial_sum(group_offsets_.begin(), group_offsets_.end(), group_offsets_.begin());
  offsets_ = group_offsets_;
  if (!std::ranges::is_sorted(layout.labels)) {
    std::vector<std::size_t> next = group_offsets_;
    order_.resize(size);
    for (std::size_t i = 0; i < size; ++i) {
      order_[next[layout.labels[i]]++] = i;
    }
  }
}

std::vector<double> SeriesIndex::gather(std::size_t series, std::span<const double> all) const {
  std::vector<double> items;
  if (!all.empty()) {
    for_each(series, [&](std::size_t i) { items.push_back(all[i]); });
  }
  return items;
}

}  // namespace wasserfit::detail
