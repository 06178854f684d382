#include <cmath>
#include <numeric>
#include <random>
#include <sstream>

#include "reading.hpp"
#include "table/number.hpp"

namespace wasserfit::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Table, SeparatorsMarksAndLineEndsCombine) {
  for (const std::string separator : {",", ", ", ";", " ; ", "\t", "|", " ", "   "}) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
      for (const std::string quote : {"", "\""}) {
        for (const char mark : {'.', ','}) {
          if (mark == separator.front() && quote.empty()) {
            continue;
          }
          std::string text = "\xef\xbb\xbf";
          const auto row = [&](const std::string& a, const std::string& b) {
            text.append(quote).append(a).append(quote).append(separator);
            text.append(quote).append(b).append(quote).append(end);
          };
          row("year", "X");
          row("2001", std::string("+1") + mark + "5");
          row("2002", std::string("-2") + mark + "5E-1");
          row("2003", "30");
          expect_accepted({{text, {1.5, -0.25, 30}, "", x()}});
        }
      }
    }
  }
}

TEST(Table, FindsTheSeparator) {
  expect_accepted({
      {"sep=;\na;x\nb,1;2\n", {2}},
      {"a:x\n1:2\n", {2}, "", {.column = "x", .separator = ':'}},
      {"site name,x\nNorth 1,5\nSouth 2,6\n", {5, 6}},
      {"time,x\n2020-01-01 12:00,5\n2020-01-01 13:00,6\n", {5, 6}},
      {"x,tags\n1.5,a;3\n2.5,b;4\n", {1.5, 2.5}},
      {"a;b;Flow, m3\nu;v;1,5\nu;w;2,5\n", {1.5, 2.5}},
      {"peak flow\n12\n13\n", {12, 13}},
      {"Flow, m3/s\n12\n13\n", {12, 13}},
      {"  w \t x\n  1,5 \t 2,5\n", {2.5}, "", {.column = "x", .separator = ' '}},
      {"w x\n1,5 2,5\n3,5 4,5\n", {2.5, 4.5}, "", x()},
      {"1,5 2,5\n3,5 4,5\n", {1.5, 3.5}, "no header", {.column = "1"}},
      {"x,\n1,\n2,\n", {1, 2}},
      {"year,x\n2001,5\n2002\n2003\n", {5}, "2 missing", x()},
      {"x\n1,\n2,\n", {1, 2}},
      {"| a | x |\n|---|---|\n| u | 1 |\n| v | 2 |\n", {1, 2}, "line 2: passed over"},
      {"```csv\nx\n1\n```\n", {1}, "comment"},
  });
}

TEST(Table, ReadsQuotedCells) {
  expect_accepted({
      {"a,x\n\"one, \"\"two\"\"\n3,4\",\" 5 \"\nb,6\n", {5, 6}, "", x()},
      {"a,x\n5\" pipe,1\n6\" pipe,2\n", {1, 2}, "", x()},
      {"a b x\n\"u v\"  \"\" 1\n", {1}, "", x()},
      {"\"Unclosed title\na,x\nu,1\n", {1}, "title", x()},
  });
  expect_refused({
      {"a,x\nu,1\n\"v,2\nw,3\n", "line 3: a quote is opened and never closed", x()},
      {"a,x\n\"u,1\n\"v\",2\nw,3\n", "line 2: a quote is not closed", x()},
      {"x\n1\n\"2", "line 3: a quote"},
      {"a,x\n\"u\nv\",1\nw,bad\n", "line 4: 'bad'", x()},
  });
}

TEST(Table, ReadsEverySpellingOfANumber) {
  expect_accepted({
      {"x\n+1\n-.5\n5.\n1E3\n007\n\xe2\x88\x92"
       "2\n",
       {1, -0.5, 5, 1000, 7, -2}},
      {"x\n0.1\n1.7976931348623157e308\n5e-324\n", {0.1, 1.7976931348623157e308, 5e-324}},
      {"a;x\nu;1 234,5\nv;2\xc2\xa0"
       "000\nw;3'000\n",
       {1234.5, 2000, 3000}},
      {"a;x\nu;2.000\nv;1.234,5\nw;7,25\n", {2000, 1234.5, 7.25}},
      {"a,x\nu,\"2,000\"\nv,\"1,234,567\"\nw,5\n", {2000, 1234567, 5}},
      {"x\n1,234\n5,5\n", {1.234, 5.5}, "decimal commas"},
      {"x\n18.830\n20.800\n", {18.83, 20.8}},
      {"x\n987\n1.234\n", {987, 1.234}, "--decimal comma"},
      {"w;x\n0,5;1,234\n", {1.234}, "", x()},
      {"w;x\n0.5;1.234\n", {1.234}, "", x()},
      {"x\n1,234\n", {1234}, "", {.decimal = '.'}},
      {"x\n1,234\n", {1.234}, "", {.decimal = ','}},
      {"a;x\nu;1.001\n", {1001}, "", {.decimal = ','}},
  });
}

TEST(Table, ParsesShortNumbersAsTheCLibraryDoes) {
  std::mt19937 random(1);
  for (int i = 0; i < 200'000; ++i) {
    std::string cell(1 + random() % 9, ' ');
    std::ranges::generate(cell, [&] { return "01234567890123456789..-/:\xb0"[random() % 26]; });
    char* end = nullptr;
    const double expected = std::strtod(cell.c_str(), &end);
    ASSERT_THAT(table::parse_exactly(cell, '.'),
                testing::NanSensitiveDoubleNear(*end == '\0' ? expected : std::nan(""), 0))
        << cell;
  }
}

TEST(Table, RefusesAmbiguousNumbers) {
  expect_refused({
      {"x\n1,234\n987\n", "t.csv, line 2: '1,234' is ambiguous"},
      {"a,x\nu,\"1,234\"\n", "--decimal"},
      {"a;x\nu;68.500\nv;56.000\n", "'68.500' is ambiguous"},
      {"w\tx\n0,5\t1.234\n", "'1.234' is ambiguous", x()},
      {"a;x\nu;12.5\nv;1,234\n", "line 3: '1,234' is ambiguous"},
      {"a;x\nu;1.5\nv;2,5\n", "different decimal marks"},
      {"a;x\nu;1.5\n", "--decimal gives", {.decimal = ','}},
      {"codes\tx\n5\t1,234\n2,5\t2,345\n5\t3\n", "ambiguous", x()},
      {"1,5\n2,25\n", "'1,5' is ambiguous"},
      {"\"year,x\"\n\"2001,5\"\n", "may be two columns"},
      {"1,5\n2,25\n", "--separator comma", {.column = "1"}},
      {"year,x\n2001,1,5\n2002,2,5\n", "line 2: the row has 3 cells", x()},
      {"year,x\n2001,1\n2002,2,5\n", "line 3: the row has 3 cells", x()},
      {"x,note\n1,\n2,\n3,5,\n", "line 4: the row has 3 cells", x()},
      {"w,x,note\n1,7,\n2,7,\n3,5,7,\n", "line 4: the row has 4 cells", x()},
      {"a,x,note\nu,1,\nv,2,\nw, z,3,\n", "line 4", x()},
  });
}

TEST(Table, WeighsEvidenceThatComesLate) {
  const std::string doubtful = "a;x\n" + repeat("u;1,234\n", 1500);
  EXPECT_EQ(read(doubtful + "u;2,5\n").values.front(), 1.234);
  EXPECT_EQ(read("a;x\n" + repeat("u;7\n", 1500) + "u;2,5\n").values.back(), 2.5);
  expect_refused({
      {doubtful, "line 2: '1,234' is ambiguous"},
      {doubtful + "u;1,234.5\n", "line 2: '1,234' is ambiguous"},
      {"a\tx\n" + repeat("u\t1.234\n", 1500) + "u\t2,5\n", "line 2: '1.234' is ambiguous"},
      {"year,x\n" + repeat("2001,\n", 1500) + "2002,5\n", "line 1502: 'x' holds numbers"},
      {"x\n" + repeat("1\n", 1500) + "oops\n", "line 1502: 'oops'"},
  });
}

TEST(Table, FindsTheHeader) {
  expect_accepted({
      {"Peaks, 2001 to 2002\n\nyear,x\n2001,5\n2002,6\n", {5, 6}, "1 title row", x()},
      {"Peaks,,\n,,\nname,day,x\nu,Mon,5\nv,Tue,6\n", {5, 6}, "1 title row"},
      {"Station,400\nUnit,x\nname,x\nu,5\nv,6\n", {5, 6}, "title row", x()},
      {"Station,400\ndate,x\n2001-01-01,5\n2001-01-02,6\n", {5, 6}, "1 title row"},
      {"# made by hand\n#\nx\n1\n", {1}},
      {"# w x\n1 2\n3 4\n", {2, 4}, "", x()},
      {"#,x\n1,2\n3,4\n", {2, 4}, "", x()},
      {"year,x\nyr,m3/s\n2001,5\n", {5}, "line 2: passed over a row of units", x()},
      {"#\nagency\tx\tcode\n5s\t8s\t3s\nUSGS\t3640\t2,5,8\n", {3640}, "line 3", x()},
      {"5\n6\n", {5, 6}, "no header"},
      {"NA\n5\n", {5}, "1 missing"},
      {"Na\n5\n", {5}},
      {"u,NA\nv,5\nw,6\n", {5, 6}, "1 missing"},
      {"1895,68500\n1896,56000\n", {68500, 56000}, "no header", {.column = "2"}},
      {"Peaks\n1895,685\n1896,560\n", {685, 560}, "1 title row", {.column = "2"}},
      {"name,2019,2020\nu,1,2\nv,3,4\n", {2, 4}, "", {.column = "2020"}},
      {"year,2020\n1,5\n2,6\n", {5, 6}, "took this row for the header", {.column = "2"}},
      {",x\n0,5\n1,6\n", {5, 6}, "", x()},
      {"7\n8\nx\n1\n", {1}, "", {.skip = 2}},
      {"x,X\n1,2\n", {2}, "", {.column = "X"}},
      {repeat("# " + std::string(100, '-') + "\n", 4000) + "x\n1\n", {1}},
  });
  EXPECT_EQ(read("site,flow\n,cfs\nu,5\n").contents.report.column, "flow");
  EXPECT_EQ(read("A title, long\nsite,flow\nu,5\n").contents.report.column, "flow");
  EXPECT_EQ(read("u,5\nv,6\n").contents.report.column, "column 2");
}

TEST(Table, ChoosesNoColumnByGuess) {
  expect_refused({
      {"year,name,x\n2001,u,5\n", "give --column one of 'year', 'x'"},
      {"year,x\n2001,5\n", "--column-a", {.column_option = "--column-a"}},
      {"year,x\n2001,<5\n2002,12 cfs\n", "several columns"},
      {"a,b\n1,2\n", "no column 'x'; give --column one of 'a', 'b'", x()},
      {"x,x\n1,2\n", "columns 1 and 2 are both named", x()},
      {"1;2\n3;4\n", "no header", x()},
      {"a,b\nu,v\n", "no column of numbers"},
      {"a,x\nu,1\n", "cannot serve --by", {.column = "x", .by = "x"}},
  });
}

TEST(Table, RefusesTextAmongTheNumbers) {
  for (const std::string bad : {"<0.5", "12abc", "about 5", "#DIV/0!", "inf", "-Infinity", "1e999",
                                "0x10", "1.2.3", "--5", "5%"}) {
    for (const TableOptions& options : {x(), TableOptions{}}) {
      expect_refused({
          {"x\n" + bad + "\n1\n2\n", "line 2: '" + bad, options},
          {"x\n1\n" + bad + "\n2\n", "line 3: '" + bad, options},
          {"x\n1\n2\n" + bad + "\n", "line 4: '" + bad, options},
          {"a,x\nu," + bad + "\nv,1\nw,2\n", "line 2: '" + bad, options},
      });
    }
  }
  expect_refused({
      {"year,x\n2001,oops\n2002,5\n2003,6\n", "line 2: 'oops'", x()},
      {"day,x\n2001-01-01,oops\n2001-01-02,5\n", "line 2: 'oops'"},
      {"x\n1\n2\noops\n3\n4\n5\n", "line 4: 'oops' in 'x' is not a number"},
      {"1\noops\n3\n", "line 2: 'oops'"},
      {"x\n1\n\noops\n3\n", "line 4: 'oops'"},
      {"a,x\nu,1\n\nv,oops\n", "line 4: 'oops'"},
  });
}

TEST(Table, CountsWhatIsMissing) {
  const Read result = read("a,x\nu,\nu,NA\nu,NaN\nu,#N/A\nu,1\nu,-9999.00\nu,?\nu,\"\"\n",
                           {.missing = {"-9999", "?"}});
  EXPECT_THAT(result.values, ElementsAre(1));
  EXPECT_EQ(result.contents.report.missing, 7U);
  EXPECT_THAT(result.contents.report.notes,
              ElementsAre("t.csv: skipped 7 missing values (first on line 2)"));
  expect_accepted({
      {"x\n#N/A\n1\n\"\"\n", {1}, "2 missing"},
      {"a;x\nu;-99.9\nv;1,5\n", {1.5}, "1 missing", {.missing = {"-99.9"}}},
      {"x\n1\n-9999\n", {1, -9999}, "--missing=-9999"},
  });
  expect_refused({{"", "no rows"}, {"x\n", "no values"}, {"x\nNA\n", "all its cells are missing"}});
}

TEST(Table, SaysWhatItPassesOver) {
  expect_accepted({
      {"x\n1\n\n \n2\n\n", {1, 2}, "2 blank rows (first on line 3)"},
      {"x\n1\n# 5\n2\n", {1, 2}, "1 comment line (line 3)"},
      {"a,x\nu,1\n\xef\xbb\xbf"
       "a,x\nv,2\n",
       {1, 2},
       "1 repeated header"},
      {"year,x\n2001,1\n2002,2\nTotal,3\nMean:,1.5\n", {1, 2}, "2 summary rows", x()},
      {"a,x\nu,1\nv,2\nTOTAL,3\n", {1, 2}, "1 summary row"},
      {"a,x\nMin,1\nMax,2\n", {1, 2}},
      {"x\n1\n2\n3\n4\n10\n", {1, 2, 3, 4, 10}, "sum of the others"},
      {"a,x\nu,1\nSource: a gauge\n", {1}, "1 footer row"},
      {"x\n1\n\nSource: a gauge\nNotes\n", {1}, "2 footer rows"},
      {"a,x,note\nu,1,dry\nv,2\nw\n", {1, 2}, "2 short rows"},
      {"x\n1234\n12", {1234, 12}, "cut off"},
      {"x\n12\n34", {12, 34}},
  });
  expect_refused({
      {"a,x\nu,1\nSecond part\nv,2\n", "line 3: 'Second part' stands among"},
      {"w,x\n1,2\nx,w\n3,4\n", "line 3: 'w'", x()},
      {"w,x\n1,2\n3;4\n5,6\n", "line 3: the row has 1 cell", x()},
      {"w,x,y\n1,20,3\n4,5", "cut off", x()},
      {"w x y\n1 2 3\n4   6\n7 8 9\n", "line 3: the row has 2 cells", x()},
  });
}

TEST(Table, ReadsCountsAndWeights) {
  const Read result = read("x;n\n1,5;2\nNA;\n2,5;0\n", {.counts = "n"});
  EXPECT_THAT(result.values, ElementsAre(1.5, 2.5));
  EXPECT_THAT(result.weights, ElementsAre(2, 0));
  EXPECT_THAT(read("x;w\n1;0,5\n", {.weights = "w"}).weights, ElementsAre(0.5));
  expect_refused({
      {"x,n\n1,0.5\n", "line 2: the count in 'n' is '0.5'", {.counts = "n"}},
      {"x,w\n1,1\n2,-1\n", "line 3: the weight", {.weights = "w"}},
      {"x,w\n1,1\n2,\n", "is empty", {.weights = "w"}},
      {"x;n\n1;1.000\n", "'1.000' is ambiguous", {.counts = "n"}},
      {"x,w\n1,1\n", "not both", {.counts = "w", .weights = "w"}},
  });
}

TEST(Table, KeepsGroupLabelsAsText) {
  const Read result = read("site,x\n007,1\n7,2\nNA,NA\n007,3\n", {.by = "site"});
  EXPECT_THAT(result.groups, ElementsAre(0, 1, 0));
  EXPECT_THAT(result.contents.groups,
              ElementsAre(testing::FieldsAre("007", 0), testing::FieldsAre("7", 0),
                          testing::FieldsAre("NA", 1)));
  expect_accepted({{"site,x\nu,1\n,2\n", {1, 2}, "empty label", {.by = "site"}}});
}

TEST(Table, ReadsOnlyTheRowsThatMeetEveryCondition) {
  const TableOptions seven = {.where = {{"id", "07"}}};
  expect_accepted({{"id,x\n07,1\n7,2\n8,NA\n8,lost\n\"07\",3\n07,4\n", {1, 3, 4}, "", seven},
                   {"id,x\n07,1\n07,\n8,\n", {1}, "1 missing", seven},
                   {"id,x\na,1\ntotal,2\n", {2}, "", {.where = {{"id", "total"}}}},
                   {"a,b,x\nu,,1\nu,v,2\nw,,3\n", {1}, "", {.where = {{"a", "u"}, {"b", ""}}}}});
  expect_refused({{"id,x\n7,1\n8,2\n", "none of its 2 rows meets --where", seven},
                  {"id,x\n07,1\n8,2,3\n", "line 3", seven},
                  {"a,x\nu,1\n", "give --where one of 'a', 'x'", seven}});
}

TEST(Table, StreamsManyRowsAndGroups) {
  constexpr std::uint32_t rows = 70'000;
  constexpr std::uint32_t groups = 30'000;
  std::string text = "g,x\r\n";
  std::vector<std::uint32_t> expected_groups;
  std::vector<double> expected;
  for (std::uint32_t i = 0; i < rows; ++i) {
    text += std::to_string(i % groups) + "," + std::to_string(i) + "\r\n";
    expected_groups.push_back(i % groups);
    expected.push_back(i);
  }
  const Read result = read(text, {.by = "g"});
  EXPECT_EQ(result.values, expected);
  EXPECT_EQ(result.groups, expected_groups);
}

std::string outcome(const std::string& text, TableOptions options, bool row_by_row) {
  options.convert_ahead = !row_by_row;
  Input input = Input::from_memory("t.csv", text);
  std::ostringstream out;
  const auto consume = [&](const RowBatch& batch) {
    for (std::size_t i = 0; i < batch.values.size(); ++i) {
      out << batch.lines[i] << ':' << batch.values[i] << ':'
          << (batch.groups.empty() ? 0 : batch.groups[i]) << ' ';
    }
  };
  std::ostringstream visited;
  const auto visit = [&](const table::Table&, const table::Row& row, double value) {
    visited << row.text << value;
  };
  try {
    const auto contents = read_table(input, options, consume, visit);
    return out.str() + visited.str() + testing::PrintToString(contents.report.notes);
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Table, PlainRowsAreReadAsAnyOthers) {
  for (const std::string plain :
       {"u,1.5,v\n", "u,2,v\r\n", "u,1.125,v\n", "\"u\", \"2.5\",\"v\nw\"\r"}) {
    for (const std::string odd : {"",
                                  "#u,3,v",
                                  "Total ,3,v",
                                  "u,3",
                                  "u,3,v,w",
                                  "u,3x,v",
                                  "u,,v",
                                  "u,inf,v",
                                  "u,nan,v",
                                  "u,-999,v",
                                  "u,1e999,v",
                                  "u, 3,v",
                                  "\"u,3,v",
                                  "u,3,\"v",
                                  "u,3,v\ru,4,v",
                                  "u,3.5,v",
                                  "u,3,Mean",
                                  ",,",
                                  "a,x,b",
                                  "u,\"3,5\",v",
                                  "w,3,v",
                                  ",3,v",
                                  R"("w""",3,v)",
                                  "u,9007199254740993,v",
                                  "Source: none"}) {
      const std::string text = "a,x,b\n" + repeat(plain, 80) + odd + "\n" + repeat(plain, 40);
      for (const TableOptions& options :
           {x(), TableOptions{.by = "a"},
            TableOptions{.where = {{"a", "w", false}}, .missing = {"3"}}}) {
        EXPECT_EQ(outcome(text, options, false), outcome(text, options, true)) << plain << odd;
      }
    }
  }
}

TEST(Table, KeepsItsOrderOnAnyNumberOfThreads) {
  constexpr int rows = 100'000;
  // Blocks begin inside these quotes, where the lines look like rows.
  const std::string note = "\"" + repeat("v,-1\n", 6) + "\"";
  std::string text = "a,x\n";
  std::vector<double> expected;
  for (int i = 0; i < rows; ++i) {
    text += note + "," + (i % 1000 == 7 ? "NA" : std::to_string(i)) + "\n";
    expected.insert(expected.end(), i % 1000 == 7 ? 0 : 1, i);
  }
  for (const unsigned threads : {1U, 2U, 5U}) {
    const TableOptions options = {.column = "x", .threads = threads};
    EXPECT_TRUE(read(text, options).values == expected) << threads;
    expect_refused({{text + "u,oops\n", "line 700002:", options}});
  }
}

TEST(Table, ReadsFurtherColumnsByTheirTypes) {
  const TableOptions options = {.counts = "n", .others = {{"failed", "--failed", flag_type()}}};
  const std::string text = "failed,x,n\n" + repeat("Yes,5,2\n0,6,3\nno,NA,\n", 100);
  Input input = Input::from_memory("t.csv", text);
  std::size_t rows = 0;
  read_table(input, options, [&](const RowBatch& batch) {
    for (std::size_t i = 0; i < batch.values.size(); ++i, ++rows) {
      EXPECT_THAT(
          (std::tuple(batch.values[i], batch.others[0][i], batch.weights[i], batch.lines[i])),
          testing::FieldsAre(5 + rows % 2, 1 - rows % 2, 2 + rows % 2, 2 + rows + rows / 2));
    }
  });
  EXPECT_EQ(rows, 200U);
  expect_refused({{text + "maybe,7,1\n",
                   "line 302: the flag in 'failed' is 'maybe'; it must be 1 or 0", options}});
}

TEST(Table, GroupsBySeveralColumns) {
  const auto labels = [](const std::string& text, const std::string& by) {
    std::vector<std::string> found;
    for (const Group& group : read(text, {.by = by}).contents.groups) {
      found.push_back(group.label);
    }
    return found;
  };
  EXPECT_THAT(labels("a,b,x\nu,1,5\nu,2,6\nu,1,7\n", "b, a"), ElementsAre("1,u", "2,u"));
  EXPECT_THAT(labels("a;b;x\nu,v;w;5\nu;v,w;6\n", "a,b"), ElementsAre(R"("u,v",w)", R"(u,"v,w")"));
  EXPECT_THAT(labels("a,b;x\nu;5\n", "a,b"), ElementsAre("u"));
}

TEST(Table, RefusesIntegersThatRoundingWouldBlur) {
  const std::string close = "a,1700000000000000010\na,1700000000000000020\n";
  expect_refused({{"g,x\n" + close, "line 2: integers above 2^53"},
                  {"x\n-9007199254740993\n-9007199254740001\n", "integers above 2^53"},
                  {"g,x\n" + close + "b,1\nb,2\n", "integers above 2^53", {.by = "g"}}});
  expect_accepted({{"x\n1700000000000000010\n1800000000000000010\n", {1.7e18, 1.8e18}},
                   {"x\n9007199254740992\n9007199254740994\n", {0x1p53, 0x1p53 + 2}},
                   {"g,x\n" + close, {1.7e18, 1.7e18}, "", {.keep = {{"x", "", false}}}}});
}

TEST(Table, CountsACrlfOnceWhereverABufferEnds) {
  for (const std::string header : {"x", "xx", "xxx"}) {
    expect_refused({{header + repeat("\r\n1", 1'100'000) + "\r\noops\r\n", "line 1100002:"}});
  }
}

TEST(Table, RefusesWhatIsNoTable) {
  using std::string_literals::operator""s;
  expect_refused({
      {"PK\x03\x04...", "workbook"},
      {"\xff\xfex\0\n\0"s, "UTF-16"},
      {"x\0\n\0001\0"s, "UTF-16"},
      {"\x1f\x8b\x08", "compressed"},
      {"[\n1,\n2\n]\n", "JSON"},
      {"x\n1\n2\0\0\0"s, "line 3: a zero byte"},
      {"x\n" + repeat("1,", 100'000) + "1\n", "limit of 100000 columns", {.separator = ','}},
      {repeat("1,", 100'000) + "1\n", "line 1: the row has more than the limit of 100000 columns"},
      {repeat(repeat("a;", 100'000) + "1\n", 3), "limit of 100000 columns", x()},
  });
  EXPECT_THAT([] { Input(SOURCE_DIR "/absent.csv"); }, ThrowsMessage<Error>(HasSubstr("open")));
  EXPECT_THAT([] { read(Input(SOURCE_DIR), {}); }, ThrowsMessage<Error>(HasSubstr("cannot read")));
}

TEST(Table, StopsReadingAtALineThatIsTooLong) {
  Input input = Input::from_memory("t.csv", "x\n" + std::string(std::size_t{24} << 20, '1'));
  EXPECT_THAT([&] { read_table(input, {}, [](const RowBatch&) {}); },
              ThrowsMessage<Error>(HasSubstr("line 2: the line is longer")));
  EXPECT_LT(input.bytes_read(), std::size_t{18} << 20);
}

TEST(Table, ReadsTheCaseFiles) {
  const auto mean = [](const Read& result) {
    return std::reduce(result.values.begin(), result.values.end()) /
           static_cast<double>(result.values.size());
  };
  const Read comma = read(Input(SOURCE_DIR "/tests/cases/csv_decimal_comma.csv"), x());
  EXPECT_EQ(comma.values.size(), 25U);
  EXPECT_NEAR(mean(comma), 70.0668, 1e-10);
  const Read agency =
      read(Input(SOURCE_DIR "/tests/cases/agency_export.csv"), {.column = "maxima"});
  EXPECT_EQ(agency.values.size(), 23U);
  EXPECT_EQ(agency.contents.report.missing, 1U);
  EXPECT_EQ(agency.contents.report.column, "Maxima");
  EXPECT_NEAR(mean(agency), 735.7261304, 1e-7);
}

TEST(Table, PeekingConsumesNothing) {
  Input input(SOURCE_DIR "/examples/potomac.csv");
  EXPECT_EQ(input.peek(4), "year");
  EXPECT_EQ(input.peek(std::size_t{1} << 40).size(), input.size());
  EXPECT_EQ(read(std::move(input), {.column = "peak_cfs"}).values.size(), 106U);
}

}  // namespace
}  // namespace wasserfit::cli
