#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>

#include "wasserfit/wasserfit.hpp"

namespace wasserfit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

Sample peaks() { return Sample(family("gumbel").distribution({{"loc", 9}}).draw(60, 3)); }

SavedFit reread(const Record& record, const std::optional<Model>& model = {}) {
  return read_fit(parse_json(to_json(record)), model);
}

Record inferred(std::string_view name, const FitOptions& options = {}) {
  const Fit fitted = fit(peaks(), family(name), options);
  const InferenceOptions asked{{0.1}, {100}, 0.9, 39, true, UINT64_MAX};
  return record_of(fitted, infer(peaks(), fitted, asked), {"a", "peak", 2});
}

Record frozen(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(SOURCE_DIR "/tests/frozen/" + name).rdbuf();
  return parse_json(text.str());
}

void expect_refused(const Record& record, const std::string& why) {
  EXPECT_THAT([&] { reread(record); }, ThrowsMessage<Error>(HasSubstr(why))) << to_json(record);
}

Record with(Record record, std::string_view name, std::string_view json) {
  record.set(name, parse_json(json));
  return record;
}

Record without(Record record, std::string_view name) {
  std::erase_if(std::get<Record::Fields>(record.value),
                [&](const auto& field) { return field.first == name; });
  return record;
}

TEST(SavedFit, GivesTheDistributionOfEveryFamily) {
  for (const Family& each : families()) {
    for (const bool log : {false, true}) {
      const Fit fitted = fit(peaks(), each, {.trim = {0.05, 0.1}, .log = log});
      const SavedFit saved = reread(record_of(fitted));
      EXPECT_EQ(saved.fit.distribution.quantile(0.9), fitted.distribution.quantile(0.9));
      EXPECT_EQ(saved.fit.options.trim.high, 0.1);
      EXPECT_FALSE(saved.inference);
      EXPECT_EQ(to_json(record_of(saved)), to_json(record_of(fitted))) << each.name();
    }
  }
}

TEST(SavedFit, KeepsItsInferenceAndOptions) {
  for (const Record& record :
       {inferred("gev"), inferred("weibull", {.fixed = {{"loc", 0}}}),
        inferred("pearson3", {.log = true}), inferred("gumbel", {.method = Method::lmoments})}) {
    const SavedFit saved = reread(record);
    EXPECT_EQ(to_json(record_of(saved)), to_json(record));
    ASSERT_TRUE(saved.inference);
    EXPECT_EQ(saved.inference->options.seed, UINT64_MAX);
    EXPECT_EQ(saved.inference->level, 0.9);
    EXPECT_THAT(saved.inference->options.return_periods, ElementsAre(100));
    EXPECT_THAT(saved.inference->options.quantiles, ElementsAre(0.1));
    EXPECT_EQ(saved.provenance.column, "peak");
  }
}

TEST(SavedFit, HasThePlainFiguresOfAnInferredFit) {
  const Fit fitted = fit(peaks(), family("gev"));
  const Fit saved = reread(record_of(fitted, infer(peaks(), fitted, {.draws = 0}))).fit;
  EXPECT_EQ(to_json(record_of(saved)), to_json(record_of(fitted)));
}

TEST(SavedFit, KeepsInfiniteAndUndefinedFigures) {
  const Record record = inferred("cauchy", {.trim = {0.1, 0.1}});
  const SavedFit saved = reread(record);
  EXPECT_TRUE(std::isnan(saved.fit.mean));
  EXPECT_FALSE(std::isfinite(saved.fit.sd));
  EXPECT_EQ(to_json(record_of(saved)), to_json(record));
  const Record open = with(record, "sd", R"({"estimate": "inf", "lower": "-inf"})");
  EXPECT_EQ(reread(open).fit.sd, INFINITY);
  EXPECT_EQ(reread(open).inference.value().sd.lower, -INFINITY);
}

// Both files hold a normal fit of the logarithms of 1, 2, 4 and 8 by `method` score.
TEST(SavedFit, ReadsTheFrozenFiles) {
  for (const char* name : {"fit_v0.json", "fit_v1.json"}) {
    const SavedFit saved = read_fit(frozen(name));
    EXPECT_NEAR(saved.fit.distribution.quantile(0.5), std::sqrt(8), 1e-12);
    EXPECT_NEAR(saved.fit.sd, std::sqrt(1.25) * std::numbers::ln2, 1e-12);
    EXPECT_EQ(saved.fit.n, 4);
    EXPECT_EQ(saved.inference.value().quantiles.at(0).return_period, 100);
  }
  EXPECT_EQ(read_fit(frozen("fit_v1.json")).inference.value().options.seed, 7);
}

// The same values, by the default method.
TEST(SavedFit, ReadsTheFrozenCorrectedDistribution) {
  const Record file = frozen("fit_v2.json");
  const SavedFit saved = read_fit(file);
  EXPECT_NEAR(saved.fit.distribution.quantile(0.5), std::sqrt(8), 1e-12);
  EXPECT_NEAR(saved.inference.value().distribution.value().quantile(0.99),
              file["quantiles"].list()[0]["corrected"].number(), 1e-9);
  EXPECT_EQ(saved.inference.value().probabilities.at(0).value, 3);
}

TEST(SavedFit, InventsNothingThatAnOldFileLacks) {
  const Record again = record_of(read_fit(frozen("fit_v0.json")));
  EXPECT_TRUE(again["seed"].is_null());
  EXPECT_THAT(reread(again).unstated,
              UnorderedElementsAre("seed", "draws", "robust", "covariance", "probabilities",
                                   "intervals", "side", "zeros", "support", "tail"));
}

TEST(SavedFit, OfAnOwnModelNeedsThatModelWhateverItsName) {
  const Family own("normal", family("logistic").distribution());
  const Fit fitted = fit(peaks(), own);
  expect_refused(record_of(fitted), "own model");
  EXPECT_EQ(reread(record_of(fitted), own).fit.distribution.quantile(0.99),
            fitted.distribution.quantile(0.99));
  for (const Family& other : {family("gev"), family("normal")}) {
    EXPECT_THAT([&] { reread(record_of(fitted), other); },
                ThrowsMessage<Error>(HasSubstr("the model given")));
  }
  expect_refused(with(frozen("fit_v0.json"), "family", R"("reference")"), "own model");
}

TEST(SavedFit, TakesNoDefaultForWhatIsMissing) {
  const Record record = inferred("gumbel");
  for (const char* name : {"log", "trim", "fixed", "params", "n", "distance", "level", "seed",
                           "own_model", "quantiles", "mean"}) {
    expect_refused(without(record, name), "'" + std::string(name) + "' is missing");
  }
  expect_refused(with(record, "params", R"({"loc": {"estimate": 1}})"), "no parameter 'scale'");
}

TEST(SavedFit, NamesTheDamage) {
  const Record record = inferred("gumbel");
  expect_refused(with(record, "format_version", "99"), "upgrade wasserfit");
  expect_refused(with(record, "family", R"("novel")"), "no family 'novel'");
  expect_refused(with(record, "log", R"("false")"), "'log' must be true or false, not text");
  expect_refused(with(record, "log", "null"), "'log' is missing");
  expect_refused(with(record, "n", "-1"), "'n' must be a whole number");
  expect_refused(with(record, "trim", "[0, null]"), "`trim`");
  expect_refused(with(record, "fixed", R"({"loc": 0})"), "not at its fixed value");
  expect_refused(with(record, "covariance", "[[1]]"), "'covariance' must have a row");
  expect_refused(with(record, "params", R"({"loc": {"estimate": 1}, "scale": {"estimate": -1}})"),
                 "scale must be positive");
  for (const std::string& text : {to_json(record).substr(0, 200), std::string("[1e999]")}) {
    EXPECT_THAT([&] { parse_json(text); }, ThrowsMessage<Error>(HasSubstr("damaged")));
  }
  EXPECT_THAT([] { parse_json(std::string(100'000, '[') + std::string(100'000, ']')); },
              ThrowsMessage<Error>(HasSubstr("nested")));
}

TEST(SavedFit, RefusesOtherResults) {
  const RankOptions options{{family("normal"), family("cauchy")}, {}, {.draws = 0}};
  const Record ranking = record_of(rank(peaks(), options), peaks(), options);
  expect_refused(ranking, "not one fit but a ranking");
  expect_refused(ranking["fits"], "not one fit but a list");
  expect_refused(ranking["fits"].list().at(1), "holds no fit");
  expect_refused(record_of(compare(peaks(), peaks())), "not one fit");
  EXPECT_EQ(reread(ranking["fits"].list().at(0)).fit.model.name(), "normal");
}

}  // namespace
}  // namespace wasserfit
