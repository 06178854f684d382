#pragma once

#include <string>
#include <vector>

#include "output/record.hpp"
#include "wasserfit/geometry.hpp"
#include "wasserfit/rank.hpp"
#include "wasserfit/study.hpp"

// Each result as a JSON document with its line end. It is ASCII, whatever bytes a name holds.

namespace wasserfit::cli {

std::string fit_json(const Record& record);
/// On one line, without a line end: an element of the array of groups.
std::string group_json(const Record& record);
std::string rank_json(const Ranking& ranking, const std::vector<Record>& records);
std::string compare_json(const Comparison& comparison);
std::string study_json(const Member& truth, const StudyOptions& options,
                       const std::vector<StudyRow>& rows);
std::string families_json();

}  // namespace wasserfit::cli
