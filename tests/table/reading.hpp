#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "table/reader.hpp"
#include "wasserfit/error.hpp"

namespace wasserfit::cli {

struct Read {
  std::vector<double> values;
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<double> other;
  std::vector<std::string> texts;
  std::vector<double> weights;
  std::vector<std::uint32_t> groups;
  TableContents contents;
};

inline Read read(Input input, const TableOptions& options) {
  Read result;
  result.contents = read_table(input, options, [&](const RowBatch& batch) {
    EXPECT_FALSE(batch.values.empty());
    const auto append = [](auto& to, const auto& from) {
      to.insert(to.end(), from.begin(), from.end());
    };
    append(result.values, batch.values);
    append(result.lower, batch.lower.empty() ? batch.values : batch.lower);
    append(result.upper, batch.upper.empty() ? batch.values : batch.upper);
    append(result.weights, batch.weights);
    append(result.groups, batch.groups);
    if (!batch.others.empty()) {
      append(result.other, batch.others[0]);
      append(result.texts, batch.texts[0]);
    }
  });
  return result;
}

inline Read read(const std::string& text, const TableOptions& options = {}) {
  return read(Input::from_memory("t.csv", text), options);
}

inline std::string repeat(const std::string& text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) {
    result += text;
  }
  return result;
}

struct Accepted {
  std::string text;
  std::vector<double> values;
  /// Part of a note that must be there; if empty, there must be none.
  std::string note = {};
  TableOptions options = {};
};

inline void expect_accepted(const std::vector<Accepted>& cases) {
  for (const auto& [text, values, note, options] : cases) {
    SCOPED_TRACE(text.substr(0, 200));
    try {
      const Read result = read(text, options);
      EXPECT_EQ(result.values, values);
      if (note.empty()) {
        EXPECT_THAT(result.contents.report.notes, testing::IsEmpty());
      } else {
        EXPECT_THAT(result.contents.report.notes, testing::Contains(testing::HasSubstr(note)));
      }
    } catch (const Error& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

struct Refused {
  std::string text;
  std::string message;
  TableOptions options = {};
};

inline void expect_refused(const std::vector<Refused>& cases) {
  for (const Refused& refused : cases) {
    SCOPED_TRACE(refused.text.substr(0, 200));
    try {
      const Read result = read(refused.text, refused.options);
      ADD_FAILURE() << "read " << testing::PrintToString(result.values);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr(refused.message));
    }
  }
}

inline TableOptions x() { return {.column = "x"}; }

}  // namespace wasserfit::cli
