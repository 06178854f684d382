#pragma once

#include <optional>

#include "arguments/arguments.hpp"
#include "io/inputs.hpp"
#include "io/origin.hpp"

namespace wasserfit::cli {

/// The values of a table or a summary.
struct Data {
  Origin origin;
  Sample sample;
  /// Whether `sample` holds logarithms already, as that of a summary may.
  bool logs = false;
};

/// The FILE of `fit` and `rank`, as --stream and --log say.
Data read_data(Input& input, const Arguments& arguments);

/// Throws if it is a summary or JSON, for a `command` that needs rows.
void require_table(Input& input, const Arguments& arguments, const std::string& command);

/// Any other table or summary.
Data read_operand(Input& input, const Operand& operand, const Arguments& arguments);

/// Why a reading option does not serve `name`, which is of a `kind` such as "summary".
std::string not_a_table(const std::string& name, const std::string& kind);

/// An operand that is a table, a summary, a saved fit or a model. Making one reads no data.
class Source {
 public:
  /// Throws `UsageError` for a bad model.
  Source(Operand operand, std::string column_option, const Arguments& arguments);

  /// Empty for a model.
  std::optional<std::string> path() const;
  /// Opens the file, and finds which kind it is.
  void open(Inputs& inputs);
  bool is_table() const { return table_; }
  /// A table has, and so has the list of fits that `fit --by` saves.
  bool has_groups() const { return table_ || saved_groups_; }

  struct Contents {
    Origin origin;
    Distribution distribution;
    /// Empty for a model or a saved fit.
    std::optional<std::uint64_t> n = {};
    bool logs = false;
    bool saved_fit = false;
  };

  /// Once, after `open`.
  Contents read();

  struct Part {
    std::string label;
    Contents contents;
  };

  /// In place of `read`, if it `has_groups`: those that have values or a fit, in its order.
  std::vector<Part> read_groups();

 private:
  Operand operand_;
  const Arguments& arguments_;
  std::optional<Distribution> model_;
  std::optional<Input> input_;
  bool table_ = false;
  bool saved_fit_ = false;
  bool saved_groups_ = false;
};

/// The paths of those that are files, after `first`.
std::vector<std::string> paths_of(std::initializer_list<const Source*> sources,
                                  std::vector<std::string> first = {});

}  // namespace wasserfit::cli
