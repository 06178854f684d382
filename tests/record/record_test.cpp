#include <gmock/gmock.h>

#include <cmath>

#include "wasserfit/wasserfit.hpp"

namespace wasserfit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Record verdict_on(std::string_view truth, std::uint64_t draws) {
  const Sample sample(family(truth).distribution().draw(300, 1));
  const Fit fitted = fit(sample, family("normal"));
  return record_of(fitted, infer(sample, fitted, {.draws = draws}))["verdict"];
}

TEST(Json, HasNoNonFiniteNumberAndOnlyAscii) {
  const Record record{Record::List{
      {std::nan("")}, {-HUGE_VAL}, {0.1}, {std::string("é\"")}, {std::string("a\xff")}}};
  EXPECT_EQ(to_json(record, false), R"([null,"-inf",0.1,"\u00e9\"","a\\xff"])");
}

TEST(OptionTable, SetsAndGetsByName) {
  FitOptions options;
  OptionTable<FitOptions>::set(options, "trim", parse_json("[0, 0.25]"));
  OptionTable<FitOptions>::set(options, "method", parse_json(R"("mle")"));
  EXPECT_EQ(options.trim.high, 0.25);
  EXPECT_EQ(options.method, Method::mle);
  EXPECT_EQ(to_json(OptionTable<FitOptions>::get(options)["trim"], false), "[0.0,0.25]");
  StudyOptions study;
  OptionTable<StudyOptions>::set(study, "n", parse_json("[10, 1e3]"));
  EXPECT_THAT(study.n, ElementsAre(10, 1000));
  EXPECT_EQ(OptionTable<CompareOptions>::rows()[0].kind(), Record::Kind::whole);
}

TEST(OptionTable, NamesTheOptionAtFault) {
  InferenceOptions options;
  const auto setting = [&](const char* name, const char* json) {
    return [=, &options] { OptionTable<InferenceOptions>::set(options, name, parse_json(json)); };
  };
  EXPECT_THAT(setting("draws", "1.5"), ThrowsMessage<Error>(HasSubstr("`draws` must be a whole")));
  EXPECT_THAT(setting("level", "[]"), ThrowsMessage<Error>(HasSubstr("`level` must be a number")));
  EXPECT_THAT(setting("lvl", "1"), ThrowsMessage<Error>(HasSubstr("no option 'lvl'")));
}

TEST(Verdict, FollowsTheTest) {
  EXPECT_EQ(verdict_on("normal", 99)["test"].text(), "not rejected at 5%");
  EXPECT_EQ(verdict_on("normal", 99)["use"].text(), "corrected");
  // With 19 draws the least p-value is exactly 5%, and with 18 it is above.
  EXPECT_TRUE(verdict_on("exponential", 19)["rejected"].flag());
  EXPECT_THAT(to_json(verdict_on("exponential", 19)["advice"]), HasSubstr("rejects this model"));
  EXPECT_EQ(verdict_on("exponential", 18)["test"].text(), "too few draws to reject at 5%");
  EXPECT_TRUE(verdict_on("exponential", 0)["rejected"].is_null());
  EXPECT_EQ(verdict_on("exponential", 0)["use"].text(), "estimate");
}

TEST(Record, OfABatchHasEachSeriesOrItsError) {
  const std::vector<double> values{1, 2, 3, 4, 5, 5, 5, 5};
  const BatchOptions options{.return_periods = {2}};
  const Batch batch = fit_many(values, GridLayout{2, 4}, family("normal"), options);
  const Record fitted = record_of(batch, 0, family("normal"), options);
  EXPECT_NEAR(fitted["params"]["loc"]["estimate"].number(), 2.5, 1e-12);
  EXPECT_NEAR(fitted["quantiles"].list().at(0)["estimate"].number(), 2.5, 1e-12);
  EXPECT_EQ(fitted["quantiles"].list().at(0)["probability"].number(), 0.5);
  EXPECT_EQ(record_of(batch, 1, family("normal"), options)["error"].text(), batch.error(1));
}

// A shift of 3 and a change of spread of 4 make a distance of 5.
TEST(Record, OfAComparisonHasTheSharesOfItsParts) {
  const Record record = record_of(compare(family("normal").distribution(),
                                          distribution_of(parse_model("normal(loc=3,scale=5)"))));
  EXPECT_NEAR(record["location_share"].number(), 0.36, 1e-9);
  EXPECT_NEAR(record["scale_share"].number(), 0.64, 1e-9);
}

}  // namespace
}  // namespace wasserfit
