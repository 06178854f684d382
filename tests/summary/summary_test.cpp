#include <gmock/gmock.h>

#include <bit>
#include <cstring>
#include <fstream>
#include <iterator>
#include <limits>

#include "summary/streams.hpp"
#include "wasserfit/error.hpp"

namespace wasserfit::streams {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Bytes = std::vector<std::byte>;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double inf = std::numeric_limits<double>::infinity();

Values copy_of(std::span<const double> values) { return {values.begin(), values.end()}; }

TEST(Summary, FewDistinctValuesAreKeptExactly) {
  const Sample sample =
      summarise({3, -0.0, 1e-300, 3, nan, 0, -7.5, -nan}, {.nan_policy = NanPolicy::omit}).sample();
  EXPECT_THAT(copy_of(sample.values()), ElementsAre(-7.5, 0, 1e-300, 3));
  EXPECT_THAT(copy_of(sample.counts()), ElementsAre(1, 2, 1, 2));
  EXPECT_EQ(sample.n(), 6);
  EXPECT_EQ(sample.missing(), 2);
}

TEST(Summary, MeanAndSdAreExactAtAnyScaleAndOffset) {
  // 0, 1, ..., n - 1 has variance (n^2 - 1) / 12.
  const double n = many;
  for (const auto& [offset, unit] : {std::pair{0x1p30, 0x1p-20}, std::pair{0.0, 0x1p900},
                                     std::pair{0.0, 0x1p-1000}, std::pair{3e4, -1.0}}) {
    double i = 0;
    const auto next = [&, from = offset, by = unit](double) { return from + by * i++; };
    const Sample sample = summarise(transformed(Values(many), next)).sample();
    EXPECT_LT(sample.values().size(), many);
    EXPECT_NEAR(sample.mean() / (offset + unit * (n - 1) / 2), 1, 1e-14);
    EXPECT_NEAR(sample.sd() / std::abs(unit) / std::sqrt((n * n - 1) / 12), 1, 1e-13);
  }
}

TEST(Summary, BucketsDoNotDependOnOrderOrSplit) {
  Values values = normal(many, 1);
  const Sample whole = summarise(values).sample();
  std::mt19937_64 engine(2);
  std::ranges::sort(values);
  const Sample pieces = summarise_in_pieces(values, engine).sample();
  EXPECT_TRUE(std::ranges::equal(whole.counts(), pieces.counts()));
  EXPECT_TRUE(std::ranges::equal(whole.values(), pieces.values(),
                                 [](double a, double b) { return std::abs(a - b) < 1e-14; }));
}

TEST(Summary, CountsAreRepeatedRows) {
  const Values counts{2, 0, 3};
  Summary summary = summarise({1.5, 9, -2}, {.counts = counts});
  summary.update(Values{1.5});
  EXPECT_EQ(summary.n(), 6);
  EXPECT_FALSE(summary.weighted());
  const Sample sample = summary.sample();
  EXPECT_THAT(copy_of(sample.values()), ElementsAre(-2, 1.5));
  EXPECT_THAT(copy_of(sample.counts()), ElementsAre(3, 3));
}

TEST(Summary, WeightsKeepTheRowsAndTheEffectiveN) {
  for (const double unit : {1.0, 1e200, 1e-200}) {
    const Values weights{unit, 2 * unit, 0, 3 * unit};
    Summary summary = summarise({5, 5, 6, 7}, {.weights = weights});
    summary.merge(summary);
    const Sample sample = Summary::deserialize(summary.serialize()).sample();
    EXPECT_EQ(sample.n(), 6);
    EXPECT_NEAR(sample.effective_n(), 144.0 / 28, 1e-13);
    EXPECT_NEAR(sample.mean(), 6, 1e-14);
  }
}

TEST(Summary, HoldsLogarithms) {
  Summary summary({.log = true});
  const Values counts{1, 1, 0};
  summary.update(Values{1, 8, -1}, {.counts = counts});
  const Summary copy = Summary::deserialize(summary.serialize());
  EXPECT_TRUE(copy.holds_logs());
  EXPECT_THAT(copy_of(copy.sample().values()), ElementsAre(0, std::log(8.0)));
  EXPECT_THAT(error_of([&] { summary.update(Values{2, 0}); }), HasSubstr("needs positive"));
  EXPECT_THAT(error_of([&] { summary.merge(Summary()); }), HasSubstr("logarithms"));
}

TEST(Summary, ARefusalChangesNothing) {
  Summary summary = summarise({1, 2, 3});
  const Bytes before = summary.serialize();
  const auto refusal = [&](const Values& values, const SampleOptions& options = {}) {
    return error_of([&] { summary.update(values, options); });
  };
  EXPECT_THAT(refusal({4, nan}), HasSubstr("index 1 is NaN"));
  EXPECT_THAT(refusal({4, -inf}, {.nan_policy = NanPolicy::omit}), HasSubstr("infinite"));
  EXPECT_THAT(refusal({4, 5}, {.counts = Values{1}}), HasSubstr("2 values but 1"));
  EXPECT_THAT(refusal({4, 5}, {.counts = Values{1, 0.5}}), HasSubstr("not whole"));
  EXPECT_THAT(refusal({4, 5}, {.counts = Values{1, -1}}), HasSubstr("not negative"));
  EXPECT_THAT(refusal({4}, {.counts = Values{1e15}}), HasSubstr("limit is 1e15"));
  EXPECT_THAT(refusal({4}, {.weights = Values{1}}), HasSubstr("cannot mix"));
  EXPECT_THAT(error_of([] { summarise({4}, {.weights = Values{1e300}}); }), HasSubstr("rescale"));
  EXPECT_THAT(refusal({4}, {.counts = Values{1}, .weights = Values{1}}), HasSubstr("not both"));
  EXPECT_THAT(error_of([&] { summary.merge(summarise({4}, {.weights = Values{1}})); }),
              HasSubstr("cannot mix"));

  Values large(1'200'000, 4.0);
  int calls = 0;
  const auto interrupt = [&](double) {
    if (++calls > 10) {
      throw Cancelled();
    }
  };
  EXPECT_THROW(summary.update(large, {}, {.progress = interrupt}), Cancelled);
  large.back() = inf;
  EXPECT_THAT(refusal(large), HasSubstr("index 1199999"));
  EXPECT_EQ(summary.serialize(), before);
}

TEST(Summary, ThreadsChangeNothing) {
  const Values tile = normal(many, 3);
  Values values;
  values.reserve(280 * many);
  for (int i = 0; i < 280; ++i) {  // Enough for two tables.
    values.insert(values.end(), tile.begin(), tile.end());
  }
  Summary one = summarise({1, 2});
  Summary two = one;
  one.update(values, {}, {.threads = 1});
  two.update(values, {}, {.threads = 2});
  EXPECT_EQ(one.n(), values.size() + 2);
  EXPECT_TRUE(one.serialize() == two.serialize());
  EXPECT_LE(one.serialize().size(), Summary::max_bytes);
}

TEST(Summary, AnEmptyOneMergesAndIsStoredButGivesNoSample) {
  Summary summary = summarise({nan}, {.nan_policy = NanPolicy::omit});
  summary.update({});
  summary = Summary::deserialize(summary.serialize());
  EXPECT_THAT(error_of([&] { summary.sample(); }), HasSubstr("all were missing"));
  summary.merge(summarise({4}, {.weights = Values{0.5}}));
  EXPECT_TRUE(summary.weighted());
  EXPECT_EQ(summary.missing(), 1);
  EXPECT_THAT(error_of([] { summarise({-1e308, 1e308}).sample(); }), HasSubstr("larger unit"));
}

// Written with Python's struct and zlib, from the table in docs/summaries.md. At shift 50 it holds
// -3; 1, 1.125 and 1.125; and 10 with a count of 4. Five values were missing.
Bytes frozen() {
  std::ifstream file(SOURCE_DIR "/tests/frozen/summary_v1.wfs", std::ios::binary);
  const std::vector<char> text{std::istreambuf_iterator<char>(file), {}};
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

std::string refusal_of(const Bytes& bytes) {
  return error_of([&] { Summary::deserialize(bytes); });
}

/// The file with one field replaced, and a checksum that fits.
Bytes forged(std::size_t offset, auto field) {
  Bytes bytes = frozen();
  std::memcpy(&bytes[offset], &field, sizeof field);
  std::uint32_t crc = ~0U;
  for (std::size_t bit = 0; bit < 8 * (bytes.size() - 4); ++bit) {
    const std::uint32_t next = std::to_integer<std::uint32_t>(bytes[bit / 8]) >> (bit % 8);
    crc = (crc >> 1) ^ (((crc ^ next) & 1) * 0xEDB88320);
  }
  crc = ~crc;
  std::memcpy(&bytes[bytes.size() - 4], &crc, 4);
  return bytes;
}

TEST(SummaryFile, VersionOneIsReadAndWrittenAsFrozen) {
  const Summary summary = Summary::deserialize(frozen());
  const Sample sample = summary.sample();
  EXPECT_EQ(summary.missing(), 5);
  EXPECT_THAT(copy_of(sample.counts()), ElementsAre(1, 3, 4));
  EXPECT_DOUBLE_EQ(sample.values()[1], 3.25 / 3);
  EXPECT_DOUBLE_EQ(sample.mean(), 40.25 / 8);
  EXPECT_DOUBLE_EQ(sample.sd(), std::sqrt(412.53125 / 8 - 40.25 * 40.25 / 64));
  EXPECT_EQ(summary.serialize(), frozen());
}

TEST(SummaryFile, IsRecognisedByItsFirstBytes) {
  const Bytes bytes = frozen();
  EXPECT_TRUE(Summary::recognizes(std::span(bytes).first(Summary::magic_bytes)));
  EXPECT_FALSE(Summary::recognizes(std::span(bytes).first(Summary::magic_bytes - 1)));
  EXPECT_THAT(refusal_of(Bytes(100, std::byte{'1'})), HasSubstr("not a wasserfit summary"));
}

TEST(SummaryFile, EveryCutAndEveryDamagedByteIsRefused) {
  const Bytes whole = frozen();
  for (std::size_t i = 0; i < whole.size(); ++i) {
    Bytes bytes = whole;
    bytes[i] ^= std::byte{1} << (i % 8);
    EXPECT_THROW(Summary::deserialize(bytes), Error) << i;
    bytes = whole;
    bytes.resize(i);
    EXPECT_THAT(refusal_of(bytes), HasSubstr("short")) << i;
  }
  Bytes longer = whole;
  longer.push_back({});
  EXPECT_THAT(refusal_of(longer), HasSubstr("follow its end"));
}

TEST(SummaryFile, ANewerVersionIsNamed) {
  EXPECT_THAT(refusal_of(forged(8, 2U)), HasSubstr("format version 2"));
}

TEST(SummaryFile, ImpossibleContentsAreRefusedDespiteTheChecksum) {
  ASSERT_EQ(refusal_of(forged(56, -4.0)), "no error");
  for (const Bytes& bytes :
       {forged(8, 0U),     forged(12, 4U),   forged(12, 2U),    forged(16, 64U),
        forged(20, ~0U),   forged(24, 2ULL), forged(24, 9ULL),  forged(32, ~0ULL),
        forged(40, 9.0),   forged(48, nan),  forged(56, nan),   forged(56, -inf),
        forged(56, -0.0),  forged(56, 2.0),  forged(120, 1.2),  forged(64, 0.0),
        forged(64, 1.5),   forged(64, inf),  forged(104, nan),  forged(104, -1e15),
        forged(112, -1.0), forged(112, 0.0), forged(112, 1e300)}) {
    EXPECT_THAT(refusal_of(bytes), HasSubstr("damaged"));
  }
}

}  // namespace
}  // namespace wasserfit::streams
