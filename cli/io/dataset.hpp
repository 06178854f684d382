#pragma once

#include "arguments/arguments.hpp"
#include "io/rows.hpp"

namespace wasserfit::cli {

/// The table of `fit`, `rank`, `extremes` or `regress` in memory, with the bounds, entry ages and
/// times of its rows, and the rows of each group side by side. Without --by there is one group.
class Dataset {
 public:
  /// Reads it all, and throws with the line of a row that cannot be. `covariates` are for a table
  /// without groups.
  Dataset(Input& input, const Arguments& arguments,
          const std::vector<TypedColumn>& covariates = {});

  const std::vector<Group>& groups() const { return groups_; }
  /// Group i has the rows from offsets[i] up to offsets[i + 1].
  std::span<const std::size_t> offsets() const { return offsets_; }
  /// Whether the values, and any counts or weights, are all that there is.
  bool plain() const;

  /// Of `count` groups. The values are lower bounds if the options have upper ones.
  std::span<const double> values(std::size_t first = 0, std::size_t count = 1) const;
  SampleOptions sample_options(std::size_t first = 0, std::size_t count = 1) const;
  const Covariates& covariates() const { return covariates_; }

  /// That of the whole table.
  const Origin& origin() const { return origin_; }
  /// That of one group, with the extremes of a dated one. Any thread may call these.
  Origin origin_of_group(std::size_t group) const;
  Sample sample(std::size_t group, const Origin& origin, unsigned threads) const;

 private:
  void append_bounds(const RowBatch& batch, const std::string& file);
  void gather_groups();
  std::span<const double> part(const Growing<double>& column, std::size_t first,
                               std::size_t count) const;

  const Arguments& arguments_;
  Rows rows_;
  /// Each is empty unless it is in use.
  Growing<double> upper_;
  Growing<double> entry_;
  Growing<double> times_;
  Covariates covariates_;
  std::uint64_t flagged_ = 0;
  std::vector<Group> groups_;
  std::vector<std::size_t> offsets_;
  Origin origin_;
};

}  // namespace wasserfit::cli
