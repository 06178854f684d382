#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "wasserfit/batch.hpp"
#include "wasserfit/geometry.hpp"
#include "wasserfit/quantize.hpp"
#include "wasserfit/rank.hpp"
#include "wasserfit/regress.hpp"
#include "wasserfit/study.hpp"

namespace wasserfit {

struct Extremes;

/// The `format_version` that records carry. A file without one is of version 0.
inline constexpr std::uint64_t format_version = 2;

/// A result as a tree of plain values, which every output shows. What does not exist is null.
struct Record {
  using List = std::vector<Record>;
  using Fields = std::vector<std::pair<std::string, Record>>;
  /// The alternatives of `value`, in their order.
  enum class Kind : std::uint8_t { null, flag, whole, number, text, list, fields };

  std::variant<std::monostate, bool, std::uint64_t, double, std::string, List, Fields> value = {};

  bool operator==(const Record&) const = default;
  Kind kind() const { return static_cast<Kind>(value.index()); }
  bool is_null() const { return kind() == Kind::null; }

  /// Each throws for another kind, but reads null as false, 0, NaN or empty.
  bool flag() const;
  std::uint64_t whole() const;
  double number() const;
  const std::string& text() const;
  const List& list() const;
  const Fields& fields() const;

  /// The field of that name, or null.
  const Record& operator[](std::string_view name) const;
  /// Replaces or adds a field.
  void set(std::string_view name, Record field);
};

/// ASCII, without a line end. NaN becomes null, and an infinity "inf" or "-inf".
std::string to_json(const Record& record, bool indented = true);
/// Fields come in the order of their names. `Record::number` reads "inf" and "-inf".
Record parse_json(std::string_view json);

/// A member of a struct, under its name in a record.
template <class Struct>
struct Field {
  std::string_view name;
  Record (*get)(const Struct&);
  /// Throws for a value of the wrong kind. `check_options` judges an option's range.
  void (*set)(Struct&, const Record&);
  /// The first `format_version` that has it.
  std::uint64_t since = 0;
  /// Whether it is left out where it would be null.
  bool sparse = false;

  /// The type of an option: that of its default.
  Record::Kind kind() const { return get(Struct()).kind(); }
};

/// Options by name: `FitOptions`, `InferenceOptions`, `CompareOptions`, `MapOptions` or
/// `StudyOptions`.
template <class Options>
struct OptionTable {
  static std::span<const Field<Options>> rows();
  static Record get(const Options& options);
  /// Throws for a name that is no option.
  static void set(Options& options, std::string_view name, const Record& value);
};

/// What a record says of its data that a fit does not know.
struct Provenance {
  std::optional<std::string> group = {};
  std::optional<std::string> column = {};
  std::uint64_t missing = 0;
};

/// A fit that was read back. It holds no data, so it cannot be inferred again.
struct SavedFit {
  Fit fit;
  std::optional<Inference> inference = {};
  Provenance provenance = {};
  /// The fields that an older file lacks, such as "seed". Their members hold defaults.
  std::vector<std::string> unstated = {};
};

struct SavedRegression {
  Regression regression;
  std::optional<RegressionInference> inference = {};
  Provenance provenance = {};
};

/// Without an inference, a fit has plain estimates, and no `level` or other option of inference. An
/// inference's `distribution` takes time to work out: reset it first if the record need not hold
/// it.
Record record_of(const Fit& fit, const Provenance& provenance = {});
Record record_of(const Fit& fit, const Inference& inference, const Provenance& provenance = {});
Record record_of(const SavedFit& saved);
/// One series of a batch as a fit. It has warnings only with `options.warning_messages`.
Record record_of(const Batch& batch, std::size_t series, const Model& model,
                 const BatchOptions& options, const Provenance& provenance = {});
Record record_of(const Ranking& ranking, const Sample& sample, const RankOptions& options,
                 const Provenance& provenance = {});
Record record_of(const Extremes& taken, const Provenance& provenance = {});
/// The record of a fit or a ranking of `taken.sample()`, with how the values were taken as its
/// field "extremes", and with their notes before its own.
Record with_extremes(Record result, const Extremes& taken, const Provenance& provenance = {});
/// The first prediction's fields stand at the top too. `missing` is the regression's own.
Record record_of(const Regression& regression, const Provenance& provenance = {});
Record record_of(const Regression& regression, const RegressionInference& inference,
                 const Provenance& provenance = {});
Record record_of(const SavedRegression& saved);
Record record_of(const Comparison& comparison);
Record record_of(const Quantizer& quantizer);
Record record_of(const std::vector<StudyRow>& rows, const Member& truth,
                 const StudyOptions& options);
Record record_of(const std::vector<Family>& list);

/// The inverse of `record_of` for one fit, of any `format_version` up to this one. Throws for any
/// other record. A file cannot rebuild a user's own model: such a fit needs that `model` again.
SavedFit read_fit(const Record& record, const std::optional<Model>& model = {});

bool is_regression(const Record& record);
SavedRegression read_regression(const Record& record);

}  // namespace wasserfit
