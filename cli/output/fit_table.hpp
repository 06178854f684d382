#pragma once

#include "output/quantities.hpp"
#include "text/aligned.hpp"

namespace wasserfit::cli {

/// A field of each fit as it is, or as `text` shows a number.
Column field_column(std::string title, const char* name, std::string (*text)(double) = nullptr);
/// The corrected value, or else the plain one, which has a star if `corrected` was expected.
Column figure_column(const Quantity& quantity, bool corrected);
/// One of those for each quantity, and with `intervals` another for its interval.
void add_requested(std::vector<Column>& columns, const Quantities& requested,
                   const InferenceOptions& options, bool intervals, bool corrected);

/// Text with a row for each fit, and its warnings' codes.
class FitTable {
 public:
  /// A failed fit fills only the first `labels` columns.
  FitTable(std::vector<Column> columns, std::size_t labels);

  void add(const Record& fit);
  std::string take() { return rows_.take(); }
  /// Says that `figures` are corrected values, but for any with a star.
  std::string legend(const std::string& figures) const;

 private:
  std::vector<Column> columns_;
  std::size_t labels_;
  Aligned rows_;
  bool starred_ = false;
};

/// The place of the recommended fit, or else of the closest.
std::size_t leading_place(const Ranking& ranking);
/// The family, and how close it is. The p-value and AIC are among them if `fits` have those.
std::vector<Column> ranking_columns(const Record::List& fits);

}  // namespace wasserfit::cli
