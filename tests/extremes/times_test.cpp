#include "wasserfit/times.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "errors.hpp"

namespace wasserfit {
namespace {

using testing::ElementsAre;

std::vector<std::string> as_iso(const std::vector<std::string>& cells,
                                const std::string& format = {}) {
  std::vector<std::string> texts;
  for (const double time : read_times(cells, format)) {
    texts.push_back(time_text(time));
  }
  return texts;
}

TEST(Times, AreSecondsSince1970) {
  // From `date -u +%s -d`.
  const std::vector<std::string> cells{"2024-02-29T12:30:15", "1900-03-01", ""};
  EXPECT_THAT(read_times(cells), ElementsAre(1709209815, -2203891200.0, testing::IsNan()));
}

TEST(Times, ReadTheUsualForms) {
  for (const char* cell : {"2021-03-18", "2021/3/18", "2021.03.18", "20210318", "18/03/2021",
                           "3/18/2021", "18.3.2021", "18-Mar-2021", "18 March 2021", "18MAR2021",
                           "March 18, 2021", "2021-03-18 00:00", "2021-03-17 24:00"}) {
    EXPECT_THAT(as_iso({cell}), ElementsAre("2021-03-18")) << cell;
  }
  for (const char* cell :
       {"2021-03-18T18:30", "2021-03-18 18:30:00", "2021-03-18T18:30:00Z", "18/03/2021 18:30",
        "2021-03-18T20:30:00+02:00", "2021-03-18 13:30-0500", "3/18/2021 6:30 PM",
        "2021-03-18 18:30:00 UTC", "2021-03-18T18:30:00.000000000", "2021-03-18T15:00-03:30"}) {
    EXPECT_THAT(as_iso({cell}), ElementsAre("2021-03-18T18:30:00")) << cell;
  }
  EXPECT_THAT(as_iso({"2021-03", "Apr 2021", "05/2021", "06.2021", "2021-03-18T00:00:00.25"}),
              ElementsAre("2021-03-01", "2021-04-01", "2021-05-01", "2021-06-01",
                          "2021-03-18T00:00:00.250000"));
  EXPECT_THAT(as_iso({"1931", "2000.5", "-25"}),
              ElementsAre("1931-01-01", "2000-07-02", "-0025-01-01"));
}

TEST(Times, RefuseWhatIsNoDate) {
  for (const char* cell : {"2021-02-29", "2021-13-01", "1898-00-00", "18/03/21", "44273", "soon",
                           "1616025600", "2021-03-18 25:00", "2021-03-18 10:75", "12:30",
                           "2021-03-18 10:00 CET", "31/31/2021", "2021-03-18x"}) {
    EXPECT_ERROR(as_iso({cell}), "`time_format`") << cell;
  }
}

TEST(Times, TakeTheOrderOfDayAndMonthFromTheWholeColumn) {
  EXPECT_THAT(as_iso({"1/2/2020 06:00", "13/2/2020"}),
              ElementsAre("2020-02-01T06:00:00", "2020-02-13"));
  EXPECT_THAT(as_iso({"1/2/2020 06:00", "2/13/2020"}),
              ElementsAre("2020-01-02T06:00:00", "2020-02-13"));
  EXPECT_THAT(as_iso({"1/1/2020", "1/1/2021"}), ElementsAre("2020-01-01", "2021-01-01"));
  EXPECT_ERROR(as_iso({"1/1/2020", "1/2/2020"}), "whether 01/02/2020 has the day or the month");
  EXPECT_ERROR(as_iso({"13/1/2020", "1/13/2020"}), "13/01/2020 has the day first, and 01/13/2020");
  EXPECT_ERROR(as_iso({"2020-01-01", "5"}), "mix dates with plain numbers");
}

TEST(Times, FollowAFormat) {
  EXPECT_THAT(as_iso({"01/02/99"}, "%m/%d/%y"), ElementsAre("1999-01-02"));
  EXPECT_THAT(TimeReader("%m/%d/%y").settle({}), ElementsAre(testing::HasSubstr("1969 to 2068")));
  EXPECT_THAT(as_iso({"2020 060"}, "%Y %j"), ElementsAre("2020-02-29"));
  EXPECT_THAT(as_iso({"202003"}, "%Y%m"), ElementsAre("2020-03-01"));
  EXPECT_THAT(as_iso({"WY2020"}, "WY%Y"), ElementsAre("2020-01-01"));
  EXPECT_THAT(as_iso({"2020030106"}, "%Y%m%d%H"), ElementsAre("2020-03-01T06:00:00"));
  EXPECT_THAT(as_iso({"1709209815"}, "%s"), ElementsAre("2024-02-29T12:30:15"));
  EXPECT_ERROR(as_iso({"2020-03-01 06:00"}, "%Y-%m-%d"), "the `time_format` '%Y-%m-%d'");
  EXPECT_ERROR(as_iso({"1709209815000"}, "%s"), "'1709209815000'");
  EXPECT_ERROR(TimeReader("dd/mm/yyyy"), "needs a year");
}

TEST(Times, DurationsAndMonths) {
  EXPECT_EQ(parse_duration("1d"), 86400);
  EXPECT_EQ(parse_duration("1.5 Hours"), 5400);
  EXPECT_EQ(parse_duration("0"), 0);
  for (const char* text : {"1", "1m", "-1d", "d", "infd"}) {
    EXPECT_ERROR(parse_duration(text), "with its unit") << text;
  }
  EXPECT_EQ(duration_text(7 * 86400), "7 days");
  EXPECT_EQ(duration_text(365 * 86400), "1 year");
  EXPECT_EQ(duration_text(5400), "90 minutes");
  EXPECT_EQ(duration_text(0.25), "0.25 seconds");
  for (const char* text : {"10", "oct", "October"}) {
    EXPECT_EQ(parse_month(text), 10) << text;
  }
  for (const char* text : {"13", "0", "octember"}) {
    EXPECT_ERROR(parse_month(text), "not a month") << text;
  }
}

}  // namespace
}  // namespace wasserfit
