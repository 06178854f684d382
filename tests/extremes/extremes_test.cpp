#include <algorithm>
#include <cmath>

#include "extremes/order_tests.hpp"
#include "samples.hpp"

namespace wasserfit {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double day = 86400;
constexpr double gap = std::numeric_limits<double>::quiet_NaN();

double on(const std::string& date) { return read_times(std::vector{date})[0]; }

/// Ones at every step from `first` up to, but without, `end`.
struct Series {
  std::vector<double> times;
  std::vector<double> values;

  Series(const std::string& first, const std::string& end) { add(first, end, day); }
  void add(const std::string& first, const std::string& end, double step) {
    for (int i = 0; on(first) + i * step < on(end); ++i) {
      times.push_back(on(first) + i * step);
    }
    values.resize(times.size(), 1);
  }
  void set(const std::string& first, const std::vector<double>& run) {
    std::ranges::copy(run, values.begin() + (std::ranges::find(times, on(first)) - times.begin()));
  }
  Extremes take(const ExtremesOptions& options) const { return extremes(times, values, options); }
};

TEST(Blocks, FollowTheCalendar) {
  Series series("2000-01-01", "2003-01-01");
  series.set("2000-12-31", {5, 7});
  series.set("2001-09-30", {3, 4, 0});
  const Extremes years = series.take({.block = Period::year});
  EXPECT_THAT(years.values, ElementsAre(5, 7, 1));
  EXPECT_THAT(years.times, ElementsAre(on("2000-12-31"), on("2001-01-01"), on("2002-01-01")));
  EXPECT_THAT(years.coverage, ElementsAre(1, 1, 1));
  EXPECT_EQ(years.sampling.per_year, 1);

  const Extremes water = series.take({.block = Period::year, .year_start = 10});
  EXPECT_THAT(water.values, ElementsAre(7, 4));
  EXPECT_THAT(water.years, ElementsAre(2001, 2002));
  EXPECT_THAT(water.notes, ElementsAre(HasSubstr("2000 (74%), 2003 (25%)")));

  const Extremes months = series.take({.block = Period::month, .tail = Tail::lower});
  EXPECT_EQ(months.values.size(), 36);
  EXPECT_EQ(months.values[21], 0);
  EXPECT_EQ(months.sample().sampling().per_year, 12);
  EXPECT_EQ(months.sample().sampling().tail, Tail::lower);
}

TEST(Blocks, ThatAreIncompleteAreLeftOut) {
  Series series("2001-01-01", "2005-01-01");
  series.set("2001-02-01", std::vector(36, gap));
  series.set("2002-02-01", std::vector(37, gap));
  series.set("2003-01-01", std::vector(365, gap));
  const Extremes taken = series.take({.block = Period::year});
  EXPECT_THAT(taken.years, ElementsAre(2001, 2004));
  EXPECT_THAT(taken.left_out, ElementsAre(Field(&LeftOutBlock::coverage, 328.0 / 365),
                                          Field(&LeftOutBlock::block, "2003")));
  EXPECT_EQ(series.take({.block = Period::year, .min_coverage = 0}).values.size(), 3);
  EXPECT_ERROR(Series("2001-05-01", "2001-10-01").take({.block = Period::year}), "2001, has 41%");
}

TEST(Blocks, OfMonthlyAndAnnualValues) {
  std::vector<double> times(34);
  for (std::size_t i = 0; i < times.size(); ++i) {
    times[i] = on(std::to_string(1999 + i / 12) + "-" + std::to_string(1 + i % 12));
  }
  const std::vector<double> ones(times.size(), 1);
  EXPECT_THAT(extremes(times, ones, {.block = Period::year, .min_coverage = 1}).years,
              ElementsAre(1999, 2000));
  const std::vector years{time_of_year(-1), time_of_year(0), time_of_year(1)};
  EXPECT_THAT(extremes(years, std::span(ones).first(3), {.block = Period::year}).years,
              ElementsAre(-1, 0, 1));
  EXPECT_EQ(extremes(years, std::span(ones).first(3)).sampling.per_year, 1);
  EXPECT_EQ(extremes(times, ones).sampling.per_year, std::nullopt);
  EXPECT_ERROR(extremes(years, std::span(ones).first(3), {.block = Period::month}), "1 year");
}

TEST(Blocks, OfATrailingMeanSpanNoGap) {
  Series series("2001-01-01", "2004-01-01");
  series.set("2001-06-01", {0.1, 0.7, 0, 0, 0});
  series.set("2002-06-01", {0, 0, gap, 0, 0});
  series.set("2002-12-31", {0.5, 0.25, 0});
  const Extremes lows = series.take({.block = Period::year, .tail = Tail::lower, .window = 3});
  EXPECT_THAT(lows.values, ElementsAre(0, 1.0 / 3, 0.25));
  EXPECT_EQ(lows.times[2], on("2003-01-02"));
  EXPECT_EQ(lows.description, "annual minima of the mean over 3 days");
  EXPECT_ERROR(series.take({.block = Period::year, .window = 1'000'000'000'000}), "free of gaps");
}

TEST(Peaks, AreOneAnEvent) {
  Series series("2001-01-01", "2003-01-01");
  series.set("2001-03-01", {3, 5, 4, 1, 6, 1, 1, 7, 2});
  const auto peaks = [&](std::optional<double> separation) {
    return series.take({.threshold = 2, .separation = separation}).values;
  };
  EXPECT_THAT(peaks(0), ElementsAre(3, 5, 4, 6, 7));
  EXPECT_THAT(peaks(day), ElementsAre(5, 6, 7));
  EXPECT_THAT(peaks({}), ElementsAre(5, 6, 7));
  EXPECT_THAT(peaks(2 * day), ElementsAre(6, 7));
  EXPECT_ERROR(series.take({.threshold = 7}), "the largest is 7");
}

TEST(Peaks, RateCountsOnlyTheTimeObserved) {
  Series series("2001-01-01", "2002-01-01");
  series.add("2011-01-01", "2012-01-01", day);
  series.set("2001-03-01", {3, 1, 4, 1, 5});
  const Extremes peaks = series.take({.threshold = 2});
  EXPECT_NEAR(*peaks.sampling.per_year, 3 / (730 / 365.2425), 1e-12);
  EXPECT_EQ(peaks.sampling.threshold, 2);
  EXPECT_THAT(peaks.notes, Contains(HasSubstr("Gaps leave 2 of 11 years")));
  EXPECT_EQ(series.take({.threshold = 2, .per_year = 73}).years_observed, 10);
  EXPECT_EQ(extremes({}, series.values, {.threshold = 2, .per_year = 365}).sampling.per_year, 1.5);
  EXPECT_ERROR(extremes({}, series.values, {.threshold = 2}), "needs `time`");
  EXPECT_EQ(series.take({.threshold = 1}).years_observed, peaks.years_observed);

  series.add("2012-01-01", "2013-01-01", 3600);
  const Extremes mixed = series.take({.threshold = 2});
  EXPECT_NEAR(*mixed.years_observed, 3, 0.01);
  EXPECT_THAT(mixed.notes, Contains(HasSubstr("mostly 1 hour, but 1 day from 2001-01-01")));
}

TEST(Peaks, OfAListOfEventsSpanTheRecord) {
  const std::vector times{on("2001-01-01"), on("2001-01-02"), on("2001-01-03"), on("2007-01-01")};
  const Extremes peaks = extremes(times, std::vector{3.0, 4.0, 3.0, 5.0}, {.threshold = 2});
  EXPECT_NEAR(*peaks.years_observed, 10, 0.01);
  EXPECT_THAT(peaks.values, ElementsAre(4, 5));
}

TEST(Peaks, OfAListMayHaveBeenRoundedDownToTheThreshold) {
  const auto peaks = [](const std::vector<double>& values) {
    return extremes({}, values, {.threshold = 2, .per_year = 1}).values;
  };
  EXPECT_THAT(peaks({3, 2, 4, 5}), ElementsAre(3, 2, 4, 5));
  EXPECT_THAT(peaks({3, 2, 4, 1}), ElementsAre(3, 4));
  EXPECT_THAT(peaks({3, 2, 2, 2}), ElementsAre(3));
}

TEST(Peaks, ShapeIsSteadyAcrossThresholdsWhereTheGpdHolds) {
  Series series("1950-01-01", "2000-01-01");
  const Distribution truth = distribution_of(parse_model("gpd(xi=0.1)"));
  series.values = truth.draw(series.times.size(), 1);
  const Extremes peaks = series.take({.threshold = 5, .separation = 0});
  const std::vector<ThresholdFit> scan = scan_thresholds(peaks, {.level = 0.99});
  ASSERT_THAT(scan, Contains(AllOf(Field(&ThresholdFit::threshold, 5),
                                   Field(&ThresholdFit::peaks, peaks.values.size()))));
  EXPECT_EQ(scan.front().peaks, 3 * peaks.values.size());
  EXPECT_EQ(scan.back().peaks, 15);
  const double level = truth.quantile(1 - 1 / 36524.25);
  for (const ThresholdFit& each : scan) {
    EXPECT_TRUE(each.levels[0].lower < level && each.levels[0].upper > level) << each.threshold;
    EXPECT_TRUE(each.shape.lower < 0.1 && each.shape.upper > 0.1) << each.threshold;
  }
}

TEST(Series, MayBeOutOfOrderButNotRepeatATime) {
  Series series("2001-01-01", "2003-01-01");
  series.set("2001-03-01", {3, 5, 4, 1, 6});
  std::ranges::reverse(series.times);
  std::ranges::reverse(series.values);
  EXPECT_THAT(series.take({.threshold = 2}).values, ElementsAre(5, 6));
  series.times[0] = on("2001-03-02");
  const char* const repeat = "2001-03-02 is repeated, with the values 1 and 5";
  EXPECT_ERROR(series.take({.block = Period::year}), repeat);
  EXPECT_ERROR(series.take({.threshold = 2}), repeat);
  EXPECT_THAT(series.take({}).notes, ElementsAre(HasSubstr(repeat)));
  series.times[0] = gap;
  EXPECT_ERROR(series.take({}), "index 0 is missing");
}

TEST(Series, OptionsMustAgree) {
  const auto check = [](const ExtremesOptions& options) { check_options(options); };
  EXPECT_ERROR(check({.block = Period::year, .threshold = 1}), "choose one");
  EXPECT_ERROR(check({.block = Period::month, .year_start = 4}), "needs `block` year");
  EXPECT_ERROR(check({.block = Period::year, .min_coverage = 90}), "share");
  EXPECT_ERROR(check({.block = Period::year, .per_year = 365}), "drop `per_year`");
  EXPECT_ERROR(check({.tail = Tail::lower, .threshold = 1}), "minimum");
  EXPECT_ERROR(check({.window = 7}), "needs `block`");
  EXPECT_ERROR(check({.separation = day}), "needs `threshold`");
}

TEST(Order, MannKendallAgreesWithR) {
  // cor.test(1:14, x, method = "kendall", exact = FALSE, continuity = TRUE)
  const auto tests =
      detail::test_order(std::vector<double>{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7});
  EXPECT_NEAR(tests.tau, 0.488920555542, 1e-9);
  EXPECT_NEAR(tests.trend_p, 0.020200365359, 1e-9);
}

TEST(Order, DependenceDoesNotHideATrendAtFivePercent) {
  EXPECT_FALSE((detail::OrderTests{.trend_p = 0.04}.trending()));
  EXPECT_TRUE((detail::OrderTests{.trend_p = 0.04, .dependence_p = 0.01}.trending()));
  EXPECT_FALSE((detail::OrderTests{.trend_p = 0.06, .dependence_p = 0.01}.trending()));
}

TEST(Order, TellsTrendFromDependence) {
  Series series("2001-01-01", "2001-07-01");
  const std::vector<double> noise = family("normal").distribution().draw(series.times.size(), 3);
  const auto warnings = [&](double slope, double memory) {
    for (std::size_t i = 0; i < noise.size(); ++i) {
      series.values[i] =
          noise[i] + slope * static_cast<double>(i) + (i > 0 ? memory * series.values[i - 1] : 0);
    }
    return series.take({}).sampling.warnings;
  };
  EXPECT_THAT(warnings(0, 0), IsEmpty());
  EXPECT_THAT(warnings(-0.01, 0), ElementsAre(Field(&Warning::message, HasSubstr("fall with"))));
  EXPECT_THAT(warnings(0, 0.6), ElementsAre(Field(&Warning::code, "dependence")));
  EXPECT_THAT(Series("2001-01-01", "2001-07-01").take({}).sampling.warnings, IsEmpty());
}

}  // namespace
}  // namespace wasserfit
