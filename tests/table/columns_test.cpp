#include <cmath>

#include "reading.hpp"

namespace wasserfit::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double inf = HUGE_VAL;

TEST(Columns, ReadsCensoredCells) {
  const TableOptions options = {.censored_cells = true};
  const Read result = read(
      "a;x\nu;<0,5\nu;< 0,5\nu;<=1\nu;\u22642\nu;3,5\nu;>1.500,5\nu;\u2265 7\nu;500+\n", options);
  EXPECT_THAT(result.values, ElementsAre(0.5, 0.5, 1, 2, 3.5, 1500.5, 7, 500));
  EXPECT_THAT(result.lower, ElementsAre(-inf, -inf, -inf, -inf, 3.5, 1500.5, 7, 500));
  EXPECT_THAT(result.upper, ElementsAre(0.5, 0.5, 1, 2, 3.5, inf, inf, inf));
  expect_accepted({
      {"<0.5\n<0.5\n2\n", {0.5, 0.5, 2}, "no header", options},
      {"x\n< 0.5\n< 0.5\n2\n", {0.5, 0.5, 2}, "2 cells (first on line 2) as censored", options},
      {"x\n<1\n2\n", {2}, "1 missing", {.censored_cells = true, .missing = {"<1"}}},
  });
  expect_refused({{"x\n1\n<0.5\n", "line 3: '<0.5' in 'x' is censored"},
                  {"x\n1\n<5+\n", "line 3: '<5+'", options},
                  {"x\n1\n<inf\n", "line 3", options},
                  {"a;x\nu;1.5\nv;<2,5\n", "different decimal marks", options},
                  {"a,x\nu,1\nv,2\nMin,<1\n", "may label a total", options}});
}

TEST(Columns, AsksForTheLimitOfANonDetect) {
  expect_accepted({{"Neodymium in ppm\nNd\n1\n2\n", {1, 2}, "passed over"}});
  for (const std::string cell :
       {"ND", "n.d.", "BDL", "<LOD", "< LOQ", "Not detected", "BLOQ", "<LLOQ"}) {
    const std::string message = ": '" + cell + "' in 'x' seems to be a value past a limit";
    for (const TableOptions& options : {x(), TableOptions{.censored_cells = true}}) {
      expect_refused({{"x\n1\n" + cell + "\n2\n", "line 3" + message, options},
                      {"x\n" + cell + "\n1\n2\n", "line 2" + message, options},
                      {"site,x\nu," + cell + "\nv,1\nw,2\n", "line 2" + message, options},
                      {"x\n1\n2\n\n" + cell + "\n", "line 5" + message, options}});
    }
    expect_accepted({{"x\n" + cell + "\n1\n", {1}, "1 missing", {.missing = {cell}}}});
  }
  expect_accepted({{"LOD\n1\n2\n", {1, 2}}, {"state,x\nND,1\nTX,2\n", {1, 2}}});
}

TEST(Columns, KeepsBoundsInStepAmongPlainRows) {
  const Read result =
      read("x\n" + repeat(repeat("2.5\n", 99) + "<1\n", 50), {.censored_cells = true});
  ASSERT_EQ(result.lower.size(), 5000U);
  for (std::size_t i = 0; i < 5000; ++i) {
    ASSERT_EQ(result.lower[i], i % 100 == 99 ? -inf : 2.5);
    ASSERT_EQ(result.upper[i], i % 100 == 99 ? 1 : 2.5);
  }
}

TEST(Columns, ReadsBoundsWithOpenSides) {
  const TableOptions options = {.column = "lo", .upper = "hi", .counts = "n"};
  const Read result =
      read("lo,hi,n\n,1,5\n1,2,6\n-inf,3,7\nNA,NA,1\n4,Inf,8\n5,,9\n-inf,inf,\n", options);
  EXPECT_THAT(result.lower, ElementsAre(-inf, 1, -inf, 4, 5));
  EXPECT_THAT(result.upper, ElementsAre(1, 2, 3, inf, inf));
  EXPECT_THAT(result.weights, ElementsAre(5, 6, 7, 8, 9));
  EXPECT_EQ(result.contents.report.missing, 2U);
  EXPECT_THAT(read("lo,hi,n\n,1,5\n,2,6\n", options).upper, ElementsAre(1, 2));
  expect_refused({{"lo,hi,n\n1,2,1\ninf,3,1\n", "line 3: 'inf' in 'lo'", options},
                  {"lo,hi,n\n1,2,1\n,oops,1\n", "line 3: 'oops' in 'hi'", options},
                  {"lo,hi,n\n1,2,1\n,3,\n", "line 3: the count", options}});
}

TEST(Columns, ReadsCovariatesAsNumbersOrLabels) {
  const TableOptions options = {.column = "x",
                                .others = {{"c", "--loc", {.holds = CellType::Holds::either}}}};
  const Read numbers = read("c;x\n1,5;4\n2;5\nTotal;9\n", options);
  EXPECT_THAT(numbers.other, ElementsAre(1.5, 2));
  EXPECT_THAT(numbers.texts, IsEmpty());
  EXPECT_THAT(read("c,x\nA,4\n07,5\nB,\nNA,6\nB,7\n", options).texts,
              ElementsAre("A", "07", "", "B"));
  expect_refused({{"c,x\n1,4\n2o,5\n3,6\n", "line 3: '2o' in 'c'", options}});
}

TEST(Columns, ShowsAReaderOfTextTheCellsAsWritten) {
  const CellType length = {
      .from_text = [](std::string_view cell) { return static_cast<double>(cell.size()); },
      .holds = CellType::Holds::text};
  const Read result = read("day,x\n" + repeat("01.10,4\n", 500),
                           {.column = "x", .others = {{"day", "--time", length}}});
  EXPECT_EQ(result.other, std::vector<double>(500, 5));
  EXPECT_THAT(result.contents.report.notes, testing::Not(testing::Contains(HasSubstr("decimal"))));
}

}  // namespace
}  // namespace wasserfit::cli
