#include "table/copy.hpp"

#include <gtest/gtest.h>

#include <string>

#include "wasserfit/error.hpp"

namespace wasserfit::cli {
namespace {

std::string halved(const std::string& text, const TableOptions& options = {}) {
  Input input = Input::from_memory("t.csv", text);
  std::string out;
  copy_table(input, options,
             {[](const std::string& name) { return name + "_half"; },
              [](std::span<double> values) {
                for (double& value : values) {
                  value /= 2;
                }
              }},
             [&](std::string_view piece) { out += piece; });
  return out;
}

TEST(TableCopy, KeepsTheOtherCells) {
  EXPECT_EQ(halved("A title\nid,note,x\n007,\"a, \"\"b\"\"\nc\",1.50\n008,,NA\n", {.column = "x"}),
            "id,note,x,x_half\n007,\"a, \"\"b\"\"\nc\",1.50,0.75\n008,,NA,\n");
}

TEST(TableCopy, KeepsTheSeparatorAndTheDecimalMark) {
  EXPECT_EQ(halved("a;x\r\nu;3\r\nv;0,5\r\n"), "a;x;x_half\nu;3;1,5\nv;0,5;0,25\n");
  EXPECT_EQ(halved("a,x\nu,\"0,5\"\n"), "a,x,x_half\nu,\"0,5\",\"0,25\"\n");
  EXPECT_EQ(halved("a x\nu NA\nv 1\n"), "a x x_half\nu NA NA\nv 1 0.5\n");
}

TEST(TableCopy, WritesNoNumberThatMayBeThousands) {
  EXPECT_EQ(halved("a;x\nu;2,25\nv;0,25\n"), "a;x;x_half\nu;2,25;1,1250\nv;0,25;0,125\n");
  EXPECT_EQ(halved("x\n2.25\n"), "x,x_half\n2.25,1.125\n");
}

TEST(TableCopy, GivesOneColumnASeparator) {
  EXPECT_EQ(halved("x\n0,5\n"), "x;x_half\n0,5;0,25\n");
  EXPECT_EQ(halved("x\n1,000.5\n"), "x,x_half\n\"1,000.5\",500.25\n");
  EXPECT_EQ(halved("1\n2\n"), "1,0.5\n2,1\n");
}

TEST(TableCopy, LinesUpRaggedRows) {
  EXPECT_EQ(halved("x;a\n2\n4;u;\n6;v\n"), "x;a;x_half\n2;;1\n4;u;2\n6;v;3\n");
}

TEST(TableCopy, NamesTheColumnSafely) {
  EXPECT_EQ(halved("x,x_half\n2,1\n", {.column = "x"}), "x,x_half,x_half_2\n2,1,1\n");
  EXPECT_EQ(halved("=x\n2\n"), "=x,'=x_half\n2,1\n");
}

TEST(TableCopy, WritesALongTableWhole) {
  std::string text = "x\n";
  std::string expected = "x,x_half\n";
  for (int i = 0; i < 30'000; ++i) {
    text += std::to_string(2 * i) + "\n";
    expected += std::to_string(2 * i) + "," + std::to_string(i) + "\n";
  }
  EXPECT_TRUE(halved(text) == expected);
}

TEST(TableCopy, RefusesAsTheReaderDoes) { EXPECT_THROW(halved("x\n1,234\n"), Error); }

}  // namespace
}  // namespace wasserfit::cli
