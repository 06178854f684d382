#pragma once

#include <functional>

#include "io/growing.hpp"
#include "io/origin.hpp"
#include "table/reader.hpp"
#include "wasserfit/error.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit::cli {

/// The columns in use, in memory.
struct Rows {
  Growing<double> values;
  Growing<double> weights;
  Growing<std::uint32_t> groups;

  void append(const RowBatch& batch);
  void clear();
};

/// `weights` as counts or as weights, whichever `table` says they are.
SampleOptions weighting(std::span<const double> weights, const TableOptions& table);

/// `read_table`, with its progress and its notes shown.
TableContents read_aloud(Input& input, const TableOptions& options,
                         const std::function<void(const RowBatch&)>& consume);

Origin origin_of(const Input& input, const TableOptions& options, const TableReport& report);

/// Shows the progress of reading, after `rows` rows.
void show_reading(const Input& input, std::uint64_t rows);

/// Calls `work`, whose `Error` will then begin with the name of the data that it is about.
auto about(const std::string& name, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
}

}  // namespace wasserfit::cli
