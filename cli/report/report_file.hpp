#pragma once

#include <optional>

#include "arguments/arguments.hpp"
#include "io/output_file.hpp"
#include "report/report.hpp"

namespace wasserfit::cli {

/// The page of --report. It is opened before the work, so that a bad path costs none.
class ReportFile {
 public:
  ReportFile(const Arguments& arguments, const std::vector<std::string>& inputs) {
    if (arguments.report == "-") {
      throw UsageError("--report needs a file, since the result goes to standard output");
    }
    if (arguments.report.empty()) {
      arguments.ignore({"--title", "--unit"}, "has no effect without --report");
    } else {
      file_.emplace(arguments.report, inputs);
    }
  }

  /// Writes `page()`, if a report was asked for.
  void write(const auto& page) {
    if (file_) {
      file_->write(page());
      file_->commit();
    }
  }

 private:
  std::optional<OutputFile> file_;
};

}  // namespace wasserfit::cli
