#pragma once

#include <map>
#include <mutex>

#include "batch/interval_table.hpp"

namespace wasserfit::detail {

/// What `BatchIntervals` holds: an entry in a table for most series, and all the figures of the
/// rest. Different series may be added from different threads.
class IntervalStore {
 public:
  IntervalStore(std::size_t series, std::size_t quantities)
      : series_(series), quantities_(quantities) {}

  /// Keeps the table, which may be null, and returns it.
  const IntervalTable* add_table(std::size_t length, std::unique_ptr<const IntervalTable> table);
  void add(std::size_t series, const IntervalTable::Entry& entry) { entries_[series] = entry; }
  void add(std::size_t series, const Inference& inference);

  Vector figures(std::size_t quantity, BatchIntervals::Part part) const;

 private:
  std::size_t series_;
  std::size_t quantities_;
  std::map<std::size_t, std::unique_ptr<const IntervalTable>> tables_;
  /// Empty without a table.
  std::vector<IntervalTable::Entry> entries_;
  std::mutex mutex_;
  /// The five parts of each quantity in turn.
  std::map<std::size_t, Vector> singles_;
};

}  // namespace wasserfit::detail
