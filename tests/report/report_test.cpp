#include "report/report.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "report/html.hpp"
#include "report/plot.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Numbers = std::vector<double>;

Sample drawn(std::string_view model, std::size_t n) {
  return Sample(distribution_of(parse_model(model)).draw(n, 7));
}

std::string page_of(const Sample& sample, std::string_view name, const FitOptions& how = {},
                    const Origin& origin = {"data.csv", "x"}) {
  const InferenceOptions options{.quantiles = {0.99}, .draws = 49};
  const Fit fitted = fit(sample, family(name), how);
  return fit_report(origin, sample, fitted, infer(sample, fitted, options));
}

std::size_t occurrences(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

/// Tags that nest, nothing that runs or is fetched, and paths made of finite numbers.
void expect_sound(const std::string& page, std::size_t figures) {
  EXPECT_EQ(occurrences(page, "<figure>"), figures);
  EXPECT_LT(page.size(), 200'000);
  for (const char* banned : {"<script", "href=", "src=", "url(", "@import", "http:", "https:"}) {
    EXPECT_EQ(occurrences(page, banned), 0) << banned;
  }
  std::vector<std::string> open;
  for (auto at = page.find('<'); at != std::string::npos; at = page.find('<', at + 1)) {
    const std::string tag = page.substr(at + 1, page.find('>', at) - at - 1);
    const std::string name = tag.substr(0, tag.find(' '));
    if (name == "path") {
      EXPECT_EQ(tag.find_first_not_of("Mhv0123456789.,- ", tag.find(" d=\"") + 4), tag.size() - 2);
    } else if (name[0] == '/') {
      ASSERT_FALSE(open.empty());
      ASSERT_EQ("/" + open.back(), name);
      open.pop_back();
    } else if (name != "meta" && name != "!DOCTYPE") {
      open.push_back(name);
    }
  }
  EXPECT_TRUE(open.empty());
}

std::vector<std::string> labels_of(const Axis& axis) {
  std::vector<std::string> labels;
  for (const Tick& tick : axis.ticks()) {
    labels.push_back(tick.label);
  }
  return labels;
}

TEST(Escape, KeepsTextAsText) {
  EXPECT_EQ(html::escape("<b a=\"'&\">"), "&lt;b a=&quot;&#39;&amp;&quot;&gt;");
  EXPECT_EQ(html::escape("Höhe 水 🌊"), "Höhe 水 🌊");
  EXPECT_EQ(html::escape("äöüä", 3), "äöü…");
}

TEST(Escape, ReplacesWhatIsNotPrintableUtf8) {
  EXPECT_EQ(html::escape("H\xF6he"), R"(H\xf6he)");
  EXPECT_EQ(html::escape("\xE2<"), R"(\xe2&lt;)");
  EXPECT_EQ(html::escape("\xC0\xBC"), R"(\xc0\xbc)");
  EXPECT_EQ(html::escape(std::string_view("a\0\x1B", 3)), R"(a\x00\x1b)");
}

TEST(Axis, HasRoundTicks) {
  const Axis axis = Axis::ticked({-0.31, 0.62}, "x");
  EXPECT_THAT(labels_of(axis), ElementsAre("−0.2", "0.0", "0.2", "0.4", "0.6"));
  EXPECT_EQ(axis.title(), "x");
  EXPECT_THAT(labels_of(Axis::ticked({0.93, 1000, true}, "")),
              ElementsAre("1", "10", "100", "1000"));
  EXPECT_THAT(labels_of(Axis::ticked({15, 700, true}, "")),
              ElementsAre("20", "50", "100", "200", "500"));
  EXPECT_THAT(labels_of(Axis::ticked({11, 19, true}, "")), ElementsAre("12", "14", "16", "18"));
}

TEST(Axis, MovesAPowerOfTenOrAnOffsetIntoItsTitle) {
  const Axis tiny = Axis::ticked({0.5e-150, 4.2e-150}, "x");
  EXPECT_THAT(labels_of(tiny), ElementsAre("1", "2", "3", "4"));
  EXPECT_EQ(tiny.title(), "x (×10⁻¹⁵⁰)");
  const Axis offset = Axis::ticked({1.7e9 - 0.15, 1.7e9 + 0.25}, "t");
  EXPECT_THAT(labels_of(offset), ElementsAre("−0.1", "0.0", "0.1", "0.2"));
  EXPECT_EQ(offset.title(), "t − 1700000000");
  EXPECT_NEAR(offset.share(offset.ticks()[1].value), 0.375, 1e-5);
}

TEST(Axis, HasAFewDistinctTicksOnAnyRange) {
  for (const AxisRange range :
       {AxisRange{1, -1}, AxisRange{0, 0}, AxisRange{-3, -3}, AxisRange{-1.7e308, 1.7e308},
        AxisRange{0, 5e-324}, AxisRange{1, std::nextafter(1.0, 2.0)},
        AxisRange{1e-150, 1.0000001e-150}, AxisRange{-1e9 - 1, -1e9}}) {
    const Axis axis = Axis::ticked(range, "x");
    auto labels = labels_of(axis);
    EXPECT_GE(labels.size(), 2) << range.low;
    EXPECT_LE(labels.size(), 8);
    EXPECT_EQ(std::ranges::adjacent_find(labels), labels.end());
    for (const Tick& tick : axis.ticks()) {
      EXPECT_NEAR(axis.share(tick.value), 0.5, 0.51);
    }
  }
}

TEST(Plot, PlacesPointsAndSkipsThoseThatAreAbsent) {
  Plot plot(Axis::blank({0, 4}), Axis::blank({0, 10}), 100);
  plot.draw({}, Numbers{0, 1, 4}, Numbers{0, std::nan(""), 10});
  plot.draw({.label = "absent"}, Numbers{1}, Numbers{std::nan("")});
  EXPECT_THAT(plot.svg(""), HasSubstr(R"(d="M0.0,100.0 396.0,0.0 ")"));
  EXPECT_THAT(plot.svg(""), Not(HasSubstr("absent")));
}

TEST(FitReport, LeadsWithTheCorrectedValue) {
  const Sample sample = drawn("gumbel(loc=100,scale=20)", 50);
  const Fit fitted = fit(sample, family("gumbel"));
  const InferenceOptions options{.return_periods = {100}, .draws = 99};
  const Inference inference = infer(sample, fitted, options);
  const QuantileEstimate& level = inference.quantiles[0];
  const std::string page = fit_report({"floods.csv", "peak", 3}, sample, fitted, inference);
  expect_sound(page, 4);
  const auto steady = [&](double figure) {
    return rounded_text(figure, last_steady_digit(level, figure, 99));
  };
  EXPECT_THAT(page, HasSubstr("(exceedance probability 1%)</span> is <b>" +
                              steady(*level.corrected) + "</b>"));
  EXPECT_THAT(page, HasSubstr(steady(*level.lower) + " to " + steady(*level.upper)));
  EXPECT_THAT(page, HasSubstr("corrected (use this)"));
  EXPECT_THAT(page, HasSubstr("50 values from floods.csv</li><li>3 missing"));
}

TEST(FitReport, NamesTheModelAsAClientWould) {
  const Sample sample = drawn("weibull(c=3)", 40);
  for (const std::string& page :
       {page_of(sample, "lp3"), page_of(sample, "pearson3", {.log = true})}) {
    EXPECT_THAT(page, HasSubstr("<h1>Log-Pearson III fitted to x</h1>"));
  }
  const std::string page = page_of(sample, "weibull2");
  EXPECT_THAT(page, HasSubstr(R"(c <span class="gloss">(β)</span>)"));
  EXPECT_THAT(page, HasSubstr(" and η&nbsp;=&nbsp;"));
}

TEST(FitReport, ShowsALifeStudyOnPaperUnlessPeriodsAreAsked) {
  const Numbers lives = distribution_of(parse_model("lognormal(s=1,scale=900)")).draw(60, 7);
  const Sample sample(lives, {.limits = {.censor_above = 1000}});
  const auto page = [&](std::string_view name, const InferenceOptions& options) {
    const Fit fitted = fit(sample, family(name));
    return fit_report({"a"}, sample, fitted, infer(sample, fitted, options));
  };
  const std::string weibull = page("weibull2", {.quantiles = {0.1}, .draws = 49});
  expect_sound(weibull, 4);
  EXPECT_THAT(weibull, HasSubstr("B10 life"));
  EXPECT_THAT(weibull, HasSubstr("<h3>Survival</h3>"));
  EXPECT_THAT(weibull, Not(HasSubstr("Return levels")));
  EXPECT_LT(weibull.find("Weibull paper"), weibull.find("Lognormal paper"));
  const std::string lognormal = page("lognormal2", {.draws = 0});
  EXPECT_LT(lognormal.find("Lognormal paper"), lognormal.find("Weibull paper"));
  const std::string reliability = page("weibull2", {.draws = 0, .at = {500}});
  EXPECT_THAT(reliability, HasSubstr("The probability of more than 500 is"));
  EXPECT_THAT(reliability, Not(HasSubstr("return period")));
  const std::string periods = page("weibull2", {.return_periods = {2}, .draws = 0});
  expect_sound(periods, 4);
  EXPECT_THAT(periods, HasSubstr("<h3>Return levels</h3>"));
}

TEST(FitReport, IsSoundOnEachKindOfIncompleteRecord) {
  const Numbers lower{-HUGE_VAL, 1, 2, 3, 5};
  const Numbers upper{1, 2, 3, 5, HUGE_VAL};
  const Numbers counts{4, 10, 12, 9, 3};
  expect_sound(page_of(Sample::from_bounds(lower, upper, {.counts = counts}), "weibull2"), 4);
  const Numbers values = distribution_of(parse_model("lognormal(s=1)")).draw(50, 7);
  expect_sound(page_of(Sample(values, {.limits = {.censor_below = 0.7}}), "lognormal2"), 4);
  expect_sound(page_of(Sample(values, {.limits = {.truncated = {{0.01, 90}}}}), "lognormal2"), 4);
  const Numbers signs = distribution_of(parse_model("normal")).draw(50, 7);
  expect_sound(page_of(Sample(signs, {.limits = {.censor_above = 0.5}}), "normal"), 2);
}

TEST(FitReport, IsSoundWithAMassAtZero) {
  Numbers values = distribution_of(parse_model("lognormal(s=2)")).draw(200, 7);
  values.resize(400);
  const std::string page = page_of(Sample(values), "lognormal2", {.zeros = true});
  expect_sound(page, 4);
  EXPECT_THAT(page, HasSubstr("The zeros have no place on this logarithmic axis."));
}

TEST(FitReport, SaysWhenNothingIsCorrected) {
  const Sample sample = drawn("normal", 20);
  const Fit fitted = fit(sample, family("normal"));
  const InferenceOptions options{.quantiles = {0.9}, .draws = 0};
  const std::string page = fit_report({"a"}, sample, fitted, infer(sample, fitted, options));
  EXPECT_THAT(page, HasSubstr("plain estimate, not corrected"));
  EXPECT_THAT(page, Not(HasSubstr("use this")));
}

TEST(FitReport, ShowsWarningsInTheCommandLinesWords) {
  const std::string page = page_of(drawn("cauchy", 300), "normal");
  EXPECT_THAT(page, HasSubstr("Warning (heavy_tail).</b>"));
  EXPECT_THAT(page, HasSubstr("--trim"));
  EXPECT_THAT(page, HasSubstr("<b>rejected at 5%</b>"));
}

TEST(FitReport, IsSoundAndSmallOnAwkwardData) {
  expect_sound(page_of(drawn("normal", 200'000), "normal"), 4);
  expect_sound(page_of(drawn("normal(scale=1e-150)", 30), "normal"), 4);
  expect_sound(page_of(drawn("normal(loc=1.7e9,scale=0.001)", 30), "normal"), 4);
  expect_sound(page_of(drawn("cauchy", 100), "cauchy", {.trim = {0.1, 0.1}}), 4);
  expect_sound(page_of(drawn("lognormal(s=3)", 100), "normal", {.log = true}), 4);
  expect_sound(page_of(drawn("gamma(a=0.1)", 30), "gamma"), 4);
  expect_sound(page_of(Sample(Numbers{1, 2}), "uniform", {.trim = {0.4, 0.4}}), 4);
}

TEST(Reports, KeepNamesAsText) {
  const Origin origin{"</title><script>\xFF", "\"><i x='{}'>" + std::string(1'000'000, 'x')};
  const Sample sample = drawn("normal", 20);
  const InferenceOptions options{.draws = 0};
  const Ranking ranking = rank(sample, {.families = {family("normal")}, .inference = options});
  const std::vector<std::pair<std::string, std::size_t>> pages{
      {page_of(sample, "normal", {}, origin), 4},
      {rank_report(origin, sample, ranking, {.inference = options}), 5},
      {compare_report(origin, sample, origin, sample, record_of(compare(sample, sample))), 4}};
  for (const auto& [page, figures] : pages) {
    expect_sound(page, figures);
    EXPECT_THAT(page, HasSubstr("&lt;/title&gt;&lt;script&gt;\\xff"));
    EXPECT_THAT(page, Not(HasSubstr("<i ")));
  }
}

TEST(RankReport, ShowsTheRecommendedFitOrElseTheClosest) {
  const Sample sample = drawn("normal", 60);
  const RankOptions options{.families = {family("exponential"), family("normal")},
                            .inference = {.draws = 99}};
  Ranking ranking = rank(sample, options);
  const auto page = [&] { return rank_report({"a"}, sample, ranking, options); };
  expect_sound(page(), 5);
  EXPECT_THAT(page(), HasSubstr("use <b>normal</b>"));
  ranking.recommended.reset();
  EXPECT_THAT(page(), HasSubstr("The closest fit, not recommended: normal"));
  ranking = {.fits = {{.family = family("beta"), .error = "too few"}},
             .recommended = {},
             .reason = "no family could be fitted"};
  expect_sound(page(), 0);
  EXPECT_THAT(page(), HasSubstr("Not fitted. Too few."));
}

TEST(RankReport, GivesEachFamilysLevelAndThatAcrossThem) {
  const Sample sample = drawn("gumbel(loc=100,scale=20)", 60);
  const RankOptions options{.families = {family("gumbel"), family("gev")},
                            .inference = {.return_periods = {100}, .draws = 99}};
  const Ranking ranking = rank(sample, options);
  const std::string page = rank_report({"a"}, sample, ranking, options);
  expect_sound(page, 6);
  for (const QuantileEstimate& level :
       {ranking.fits[0].inference->quantiles[0], ranking.fits[1].inference->quantiles[0],
        ranking.across_families->quantiles[0]}) {
    const auto steady = [&](double figure) {
      return rounded_text(figure, last_steady_digit(level, figure, 99));
    };
    EXPECT_THAT(page, HasSubstr(">" + steady(*level.lower) + " to " + steady(*level.upper) + "<"));
  }
}

TEST(RankReport, DrawsTheAicWhereThatOrdersTheFamilies) {
  const Sample sample = drawn("gumbel(loc=100,scale=20)", 60);
  const RankOptions options{.families = {family("gumbel"), family("normal")},
                            .fit = {.method = Method::mle}};
  const std::string page = rank_report({"a"}, sample, rank(sample, options), options);
  expect_sound(page, 5);
  EXPECT_THAT(page, HasSubstr("AIC above the least"));
}

TEST(RegressionReport, HasACurveForEachCovariateAndKeepsLabelsAsText) {
  const Numbers lives = distribution_of(parse_model("weibull(c=2,scale=100)")).draw(40, 7);
  Numbers volts;
  std::vector<std::string> designs;
  for (std::size_t i = 0; i < lives.size(); ++i) {
    volts.push_back(20 + static_cast<double>(i));
    designs.emplace_back(i % 2 == 0 ? "<i x>" : "B");
  }
  const Regression regression =
      regress(lives, {.limits = {.censor_below = 30, .censor_above = 130}},
              {{"<i v>", volts}, {"design", designs}}, family("weibull2"),
              {.scale = {"log(<i v>)", "design"}});
  const auto page_at = [&](const std::vector<Given>& given, const InferenceOptions& options) {
    const RegressionInference inference = infer(regression, given, options);
    const std::string page =
        regression_report({"a"}, regression, inference, record_of(regression, inference));
    expect_sound(page, 3);
    EXPECT_THAT(page, Not(HasSubstr("<i ")));
    return page;
  };
  EXPECT_THAT(page_at({}, {}),
              HasSubstr("ln(scale) is linear in ln(&lt;i v&gt;) and the indicators of design"));
  const Given given{{"<i v>", 30.0}, {"design", "<i x>"}};
  const std::string page = page_at({given}, {.quantiles = {0.1}});
  const std::string lead = "(B10 life)</span> is <b>";
  ASSERT_THAT(page, HasSubstr(lead));
  EXPECT_NEAR(std::stod(page.substr(page.find(lead) + lead.size())),
              regression.distribution(given).quantile(0.1), 0.05);
  EXPECT_THAT(page, HasSubstr("known only to lie above it"));
}

TEST(CompareReport, NamesTheLargestPart) {
  const Distribution a = distribution_of(parse_model("normal"));
  const Distribution b = distribution_of(parse_model("normal(loc=3,scale=5)"));
  const std::string page = compare_report({"a"}, a, {"b"}, b, record_of(compare(a, b)));
  expect_sound(page, 4);
  EXPECT_THAT(page, HasSubstr("<b>5.000</b>. Of its square, 64.0% is a change of spread."));
}

TEST(CompareReport, CopesWithOneValueAndAnInfiniteDistance) {
  const Sample a(Numbers{2});
  const Distribution b = family("cauchy").distribution();
  const std::string page = compare_report({"a"}, a, {"b"}, b, record_of(compare(a, b)));
  expect_sound(page, 4);
  EXPECT_THAT(page, HasSubstr("<b>∞</b>"));
}

}  // namespace
}  // namespace wasserfit::cli
