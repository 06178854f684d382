#pragma once

#include <span>
#include <vector>

#include "wasserfit/batch.hpp"

namespace wasserfit::detail {

/// Where the items of each series lie, whatever the layout.
class SeriesIndex {
 public:
  /// Throws unless the layout fits an array of `size` items. It must outlive the index.
  SeriesIndex(const Layout& layout, std::size_t size);

  std::size_t size() const { return grid_.series; }

  std::size_t length(std::size_t series) const {
    return offsets_.empty() ? grid_.length : offsets_[series + 1] - offsets_[series];
  }

  /// The items of a series if they lie side by side in `all`; otherwise none.
  std::span<const double> in_place(std::size_t series, std::span<const double> all) const {
    if (length(series) == 0 || (offsets_.empty() ? grid_.value_stride != 1 : !order_.empty())) {
      return {};
    }
    return all.subspan(offsets_.empty() ? series * grid_.series_stride : offsets_[series],
                       length(series));
  }

  /// Calls `visit` with the index of each item of a series, in order.
  void for_each(std::size_t series, auto visit) const {
    if (offsets_.empty()) {
      const GridLayout grid = grid_;
      for (std::size_t j = 0; j < grid.length; ++j) {
        visit(series * grid.series_stride + j * grid.value_stride);
      }
      return;
    }
    const bool in_order = order_.empty();
    for (std::size_t j = offsets_[series], end = offsets_[series + 1]; j < end; ++j) {
      visit(in_order ? j : order_[j]);
    }
  }

  /// The items of a series; none if `all` is empty.
  std::vector<double> gather(std::size_t series, std::span<const double> all) const;

 private:
  void read(const GridLayout& layout, std::size_t size);
  void read(const RaggedLayout& layout, std::size_t size);
  void read(const GroupLayout& layout, std::size_t size);

  GridLayout grid_;
  std::span<const std::size_t> offsets_;
  /// For groups: the storage of `offsets_`, and the items sorted by label unless they already are.
  std::vector<std::size_t> group_offsets_;
  std::vector<std::size_t> order_;
};

}  // namespace wasserfit::detail
