#include <algorithm>

#include "geometry/support.hpp"

namespace wasserfit::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsNan;
using ::testing::Pointwise;
using ::testing::UnorderedElementsAre;

struct Mapped {
  Values images;
  std::vector<std::string> codes = {};
};

Mapped mapped(Values x, const Distribution& from, const Distribution& to,
              const MapOptions& options = {}) {
  const MapTally tally = TransportMap(from, to, options, {}).apply(x, x);
  Mapped result{std::move(x)};
  for (const Warning& warning : tally.warnings()) {
    result.codes.push_back(warning.code);
  }
  return result;
}

/// Rain: a gamma, less `dry`, and zero where that is negative.
Values rain(double dry, double scale, std::uint64_t seed) {
  Values days = model("gamma(a=0.8)").draw(20'000, seed);
  for (double& day : days) {
    day = scale * std::max(day - dry, 0.0);
  }
  return days;
}

TEST(SplitTies, PushesATiedSampleOntoTheTarget) {
  const Values x{0, 7, 0, 0, 0, 3};
  const Sample target(Values{0, 0, 1, 2, 5, 9});
  const Mapped split = mapped(x, Sample(x), target, {.split_ties = true});
  EXPECT_THAT(split.images, UnorderedElementsAre(0, 0, 1, 2, 5, 9));
  EXPECT_EQ(split.images[1], 9);
  EXPECT_THAT(split.codes, IsEmpty());
  EXPECT_THAT(mapped(x, Sample(x), target).codes, ElementsAre("large_tie"));
  // Nothing would move if the target's own tie is as large.
  EXPECT_THAT(mapped(x, Sample(x), Sample(moved(x, 0, 2))).codes, IsEmpty());
}

TEST(SplitTies, OrdersATieByTheSeedAlone) {
  const Values x(1000, 0);
  const auto by_seed = [&](std::uint64_t seed) {
    return mapped(x, Sample(x), model("uniform"), {.split_ties = true, .seed = seed}).images;
  };
  const Values images = by_seed(1);
  EXPECT_EQ(images, by_seed(1));
  EXPECT_NE(images, by_seed(2));
  EXPECT_NEAR(Sample(std::span(images).first(300)).mean(), 0.5, 0.05);
}

TEST(SplitTies, KeepsTheOrderOfUnequalValues) {
  const Values x{0.999, 1, 1, 1, 1, 1.001};
  const Values images =
      mapped(x, Sample(Values{0, 1, 1, 1, 1, 2}), model("normal"), {.split_ties = true}).images;
  EXPECT_EQ(std::ranges::min(images), images.front());
  EXPECT_EQ(std::ranges::max(images), images.back());
}

TEST(Extrapolate, CarriesTheShiftOfTheNearerEnd) {
  const Sample from(Values{1, 2, 3});
  const Sample to(Values{10, 20, 40});
  const Mapped beyond = mapped({-1, 2.5, 7}, from, to, {.extrapolate = true});
  EXPECT_THAT(beyond.images, ElementsAre(8, 30, 44));
  EXPECT_THAT(beyond.codes, IsEmpty());
  EXPECT_THAT(mapped({7}, from, to).codes, ElementsAre("outside_range"));
  EXPECT_THAT(mapped({0}, Sample(Values{5, 6}), from, {.extrapolate = true}).codes,
              ElementsAre("negative_image"));
  EXPECT_THAT(mapped({0}, model("exponential"), model("normal")).codes,
              ElementsAre("infinite_image"));
}

TEST(Delta, KeepsTheChangeAtEachDecile) {
  const Sample past(model("gamma(a=8.15, scale=3.68)").draw(20'000, 1));
  const Sample observed(model("gamma(a=4, scale=7.5)").draw(20'000, 2));
  const Values x = model("gamma(a=16, scale=2.63)").draw(30'000, 3);
  const Sample future(x);
  const Sample added(mapped(x, past, observed, {.delta = Delta::difference}).images);
  const Sample scaled(mapped(x, past, observed, {.delta = Delta::ratio}).images);
  for (int decile = 1; decile < 10; ++decile) {
    const double p = decile / 10.0;
    EXPECT_NEAR(
        (added.quantile(p) - observed.quantile(p)) / (future.quantile(p) - past.quantile(p)), 1,
        0.02);
    EXPECT_NEAR(scaled.quantile(p) / observed.quantile(p) / (future.quantile(p) / past.quantile(p)),
                1, 0.02);
  }
}

TEST(Delta, IsSafeAtZeros) {
  for (const double observed_dry : {0.1, 0.9}) {
    for (const double future_dry : {0.3, 0.5, 0.7}) {
      const Sample past(rain(0.5, 4, 1));
      const Sample observed(rain(observed_dry, 6, 2));
      const Values future = rain(future_dry, 5, 3);
      const Sample result(
          mapped(future, past, observed, {.split_ties = true, .delta = Delta::ratio}).images);
      const double change = Sample(future).mean() / past.mean();
      EXPECT_GE(result.values().front(), 0);
      EXPECT_LT(result.values().back(), 2 * observed.values().back());
      EXPECT_NEAR(result.mean() / observed.mean() / change, 1, 0.25);
    }
  }
}

TEST(Delta, SaysWhatItCannotDo) {
  const Sample signed_values(Values{-1, 2});
  const MapOptions ratio{.delta = Delta::ratio};
  EXPECT_THAT([&] { mapped({1, 2}, signed_values, model("uniform"), ratio); },
              refuses("the source reaches -1"));
  const Mapped few = mapped({0.25, std::nan(""), 0.75}, model("uniform"), model("uniform"), ratio);
  EXPECT_THAT(few.images, ElementsAre(0.25, IsNan(), 0.75));
  EXPECT_THAT(few.codes, ElementsAre("short_series"));
  EXPECT_THAT([&] { TransportMap(model("uniform"), model("uniform"), ratio, {})(0.5); },
              refuses("whole series"));
}

TEST(MapGroups, MapsEachOnItsOwn) {
  const std::vector<MapGroup> groups{{"a", model("uniform"), model("uniform(scale=10)")},
                                     {"b", model("uniform"), model("uniform(loc=100)")},
                                     {"c", model("uniform")}};
  Values x{0.5, 0.5, 0.25, 0.5};
  const MapTally tally = map_groups(x, std::vector<std::size_t>{1, 0, 0, 2}, groups, x);
  EXPECT_THAT(std::span(x).first(3), Pointwise(DoubleNear(1e-13), {100.5, 5.0, 2.5}));
  EXPECT_THAT(x[3], IsNan());
  EXPECT_THAT(tally.unmapped_groups, ElementsAre("c"));
  EXPECT_THAT([&] { map_groups(x, std::vector<std::size_t>(4, 2), groups, x); },
              refuses("no group"));
}

}  // namespace
}  // namespace wasserfit::testing
