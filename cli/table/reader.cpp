#include "table/reader.hpp"

#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "table/scanner.hpp"
#include "table/text.hpp"

namespace wasserfit::cli {
namespace {

// Finds groups by label. An open table of indices holds each label once, where a map of strings
// would triple the memory of a million groups.
class GroupIndex {
 public:
  explicit GroupIndex(std::vector<Group>& groups) : groups_(groups), slots_(64, vacant) {}

  /// Adds the group if it is new; empty if that would pass the limits.
  std::optional<std::uint32_t> find(std::string_view label) {
    if (!groups_.empty() && groups_[last_].label == label) {
      return last_;
    }
    std::uint32_t& index = slot(label);
    if (index != vacant) {
      return last_ = index;
    }
    label_bytes_ += label.size();
    if (groups_.size() == 10'000'000 || label_bytes_ > std::size_t{256} << 20) {
      return std::nullopt;
    }
    last_ = index = static_cast<std::uint32_t>(groups_.size());
    groups_.push_back({std::string(label)});
    if (2 * groups_.size() > slots_.size()) {
      slots_.assign(2 * slots_.size(), vacant);
      for (std::uint32_t i = 0; i <= last_; ++i) {
        slot(groups_[i].label) = i;
      }
    }
    return last_;
  }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  std::uint32_t& slot(std::string_view label) {
    for (std::size_t i = std::hash<std::string_view>()(label);; ++i) {
      std::uint32_t& index = slots_[i & (slots_.size() - 1)];
      if (index == vacant || groups_[index].label == label) {
        return index;
      }
    }
  }

  std::vector<Group>& groups_;
  std::vector<std::uint32_t> slots_;
  std::uint32_t last_ = 0;
  std::size_t label_bytes_ = 0;
};

}  // namespace

TableContents read_table(Input& input, const TableOptions& options,
                         const std::function<void(const RowBatch&)>& consume) {
  constexpr std::size_t batch_rows = std::size_t{1} << 15;
  table::Scanner scanner(input, options);
  TableContents contents;
  GroupIndex index(contents.groups);
  std::vector<double> values;
  std::vector<double> weights;
  std::vector<std::uint32_t> groups;

  while (scanner.next()) {
    const bool missing = std::isnan(scanner.value());
    if (scanner.columns().group) {
      const auto group = index.find(scanner.label());
      if (!group) {
        table::fail(input.name(), scanner.line(),
                    "past the limit of 10 million groups or 256 MiB of labels; check --by, or "
                    "split the file");
      }
      if (missing) {
        ++contents.groups[*group].missing;
      } else {
        groups.push_back(*group);
      }
    }
    if (missing) {
      continue;
    }
    values.push_back(scanner.value());
    if (scanner.columns().weight) {
      weights.push_back(scanner.weight());
    }
    scanner.take_plain_rows(values);
    if (values.size() >= batch_rows) {
      consume({values, weights, groups});
      values.clear();
      weights.clear();
      groups.clear();
    }
  }
  contents.report = scanner.finish();
  if (!values.empty()) {
    consume({values, weights, groups});
  }
  return contents;
}

}  // namespace wasserfit::cli
