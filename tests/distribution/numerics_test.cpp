#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "numerics/minimise.hpp"
#include "numerics/parallel.hpp"
#include "numerics/probability.hpp"
#include "numerics/random.hpp"
#include "numerics/solve.hpp"
#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

TEST(ParallelLoop, RunsEachIndexOnce) {
  for (const unsigned threads : {0U, 1U, 3U, 64U}) {
    for (const std::size_t count : {0U, 1U, 2U, 1000U}) {
      std::vector<int> runs(count);
      parallel_for(count, {.threads = threads}, [&](std::size_t i, const Execution& inner) {
        runs[i] += static_cast<int>(inner.threads);
      });
      EXPECT_EQ(runs, std::vector(count, 1));
    }
  }
}

TEST(ParallelLoop, ThrowsTheFailureOfTheLowestIndex) {
  std::atomic<bool> later_failed = false;
  try {
    parallel_for(100, {.threads = 4}, [&](std::size_t i, const Execution&) {
      if (i == 7) {
        later_failed.wait(false);
      } else if (i > 7) {
        later_failed = true;
        later_failed.notify_all();
      }
      if (i >= 7) {
        throw std::out_of_range(std::to_string(i));
      }
    });
    FAIL();
  } catch (const std::out_of_range& error) {
    EXPECT_STREQ(error.what(), "7");
  }
}

TEST(ParallelLoop, StopsWhenAsked) {
  std::stop_source stop;
  std::size_t runs = 0;
  const auto task = [&](std::size_t, const Execution&) {
    if (++runs == 5) {
      stop.request_stop();
    }
  };
  EXPECT_THROW(parallel_for(100, {.threads = 1, .stop = stop.get_token()}, task), Cancelled);
  EXPECT_THROW(parallel_for(100, {.threads = 4, .stop = stop.get_token()}, task), Cancelled);
  EXPECT_EQ(runs, 5);
}

TEST(ParallelLoop, ReportsOnTheCallingThreadAndPassesOnItsException) {
  const auto caller = std::this_thread::get_id();
  int reports = 0;
  const auto progress = [&](double share) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_TRUE(share >= 0 && share <= 1);
    if (++reports == 10) {
      throw std::domain_error("interrupted");
    }
  };
  const auto endless = [](std::size_t, const Execution& inner) {
    for (;;) {
      checkpoint(inner, 0);
    }
  };
  EXPECT_THROW(parallel_for(50, {.threads = 3, .progress = progress}, endless), std::domain_error);
  EXPECT_EQ(reports, 10);
}

TEST(ParallelLoop, WorksInAForkedChild) {
  const auto sum = [] {
    std::atomic<std::size_t> total = 0;
    parallel_for(10, {.threads = 3}, [&](std::size_t i, const Execution&) { total += i; });
    return static_cast<int>(total);
  };
  ASSERT_EQ(sum(), 45);
  const pid_t child = fork();
  if (child == 0) {
    _exit(sum());
  }
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(WEXITSTATUS(status), 45);
}

// The known answer that Philox4x64-10's authors give for a zero key and counter.
TEST(Random, IsPhilox) {
  RandomStream random(Purpose::data, 0, 0);
  EXPECT_EQ(random.bits(), 0x16554d9eca36314c);
  EXPECT_EQ(random.bits(), 0xdb20fe9d672d0fdc);
  EXPECT_NE(RandomStream(Purpose::simulation, 0, 0).bits(), 0x16554d9eca36314c);
}

TEST(Random, SortedUniformsHaveTheMeansOfOrderStatistics) {
  constexpr int draws = 4000;
  std::vector<double> odds;
  std::vector<double> means(4);
  for (std::uint64_t draw = 0; draw < draws; ++draw) {
    RandomStream(Purpose::simulation, 1, draw).sorted_odds(4, odds);
    ASSERT_TRUE(std::ranges::is_sorted(odds));
    for (std::size_t i = 0; i < 4; ++i) {
      means[i] += Probability::from_odds(odds[i]).lower / draws;
    }
  }
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_NEAR(means[i], static_cast<double>(i + 1) / 5, 4 * 0.2 / std::sqrt(draws));
  }
}

// Kolmogorov's statistic passes 1.95 / sqrt(n) once in a thousand times.
TEST(Random, GammaVariatesFollowTheirLaw) {
  for (const double shape : {0.3, 1.0, 2.0, 7.5, 20'000.0}) {
    RandomStream random(Purpose::simulation, 1, 0);
    std::vector<double> levels(100'000);
    std::ranges::generate(levels, [&] { return gamma_cdf(shape, random.gamma(shape)).lower; });
    std::ranges::sort(levels);
    const auto n = static_cast<double>(levels.size());
    for (double rank = 0.5; const double level : levels) {
      ASSERT_NEAR(level, rank++ / n, 1.95 / std::sqrt(n)) << shape;
    }
  }
}

TEST(Solvers, FindARoot) {
  const auto f = [](double x) { return x * x - 2; };
  EXPECT_NEAR(find_root(f, {3, f(3)}, {0, f(0)}, 0), std::numbers::sqrt2, 2e-15);
}

// Brent's search stops at half the mantissa.
TEST(Solvers, PolishAMinimumBeyondHalfTheDigits) {
  const auto f = [](double x) { return std::exp(x) - 2 * x; };
  const Point rough = find_minimum(f, 0, 2, 26);
  EXPECT_NEAR(rough.x, std::numbers::ln2, 1e-7);
  const std::vector<Interval> box{{0, 2}};
  const Minimum fine = polish([&](std::span<const double> x) { return f(x[0]); },
                              {{rough.x}, rough.y}, box, [](std::size_t, double) { return 1e-5; });
  EXPECT_NEAR(fine.x[0], std::numbers::ln2, 1e-10);
}

TEST(Solvers, SimplexFollowsRosenbrocksValley) {
  const auto f = [](std::span<const double> x) {
    return x[0] < -2 ? infinity : square(1 - x[0]) + 100 * square(x[1] - square(x[0]));
  };
  const Minimum found = simplex_search(f, {-1.9, 1}, -0.5);
  EXPECT_NEAR(found.x[0], 1, 1e-5);
  EXPECT_NEAR(found.x[1], 1, 1e-5);
}

TEST(Matrices, InvertInAnyUnitsUnlessSingular) {
  const Matrix inverted = inverse(Matrix{{2e20, 1}, {1, 1e-20}}).value();
  EXPECT_NEAR(inverted(0, 0), 1e-20, 1e-34);
  EXPECT_NEAR(inverted(0, 1), -1, 1e-14);
  EXPECT_NEAR(inverted(1, 1), 2e20, 1e6);
  EXPECT_FALSE(inverse(Matrix{{1, 2}, {2, 4}}));
  EXPECT_FALSE(inverse(Matrix{{1, 0}, {0, -1}}));
}

}  // namespace
}  // namespace wasserfit::detail
