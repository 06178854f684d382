// Prints the tables of docs/validation.md.  Usage: validate [PART [REPETITIONS]]
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "advice.hpp"
#include "calibration.hpp"
#include "coverage.hpp"
#include "dated.hpp"
#include "incomplete.hpp"
#include "power.hpp"
#include "regression.hpp"
#include "search.hpp"
#include "table.hpp"

namespace wasserfit::validation {
namespace {

void variances(std::uint64_t repetitions) {
  std::puts(
      "| family | n Var sd | theory | n Cov(mean, sd) | theory |\n| --- | --- | --- | --- | --- |");
  for (const char* name : {"normal", "uniform", "logistic", "laplace", "exponential"}) {
    const Distribution truth = family(name).distribution();
    const auto mean = [&](const Fit& result) { return result.mean / truth.sd(); };
    const auto sd = [&](const Fit& result) { return result.sd / truth.sd(); };
    std::printf("| %s | %.3f | %.3f | %.3f | %.3f |\n", name,
                n_covariance({name, 2000}, 2 * repetitions, sd, sd), (truth.kurtosis() - 1) / 4,
                n_covariance({name, 2000}, 2 * repetitions, mean, sd), truth.skewness() / 2);
  }
  std::puts(
      "\n| model | rms error of the shape, n = 100 | 1,000 | 10,000 |\n| --- | --- | --- | --- |");
  for (const char* model : {"gev(xi=0.1)", "weibull(c=1.5)", "lognormal(s=0.5)", "gamma(a=2)"}) {
    const Member truth = parse_model(model);
    const auto& [shape, value] = *truth.params.begin();
    std::printf("| %s |", model);
    for (const std::size_t n : {100U, 1000U, 10'000U}) {
      const std::uint64_t count = repetitions / 10;
      double squares = 0;
      for (std::uint64_t i = 0; i < count; ++i) {
        const Sample sample = draw_sample(distribution_of(truth), n, i);
        squares += std::pow(fit(sample, truth.model).params[shape] - value, 2);
      }
      std::printf(" %.3f |", std::sqrt(squares / static_cast<double>(count)));
    }
    std::puts("");
  }
}

void warnings(std::uint64_t repetitions) {
  std::puts("| family | n = 30, % | 100 | 300 | 1,000 |\n| --- | --- | --- | --- | --- |");
  for (const char* name : {"normal", "gumbel"}) {
    std::printf("| %s", name);
    for (const std::size_t n : {30U, 100U, 300U, 1000U}) {
      print_share("| ", false_alarms(family(name), n, repetitions), 0, 0.05);
    }
    std::puts(" |");
  }
}

void advice(std::uint64_t repetitions) {
  across_families(repetitions / 4, 199);
  recommended_families(1 + repetitions / 50, 199);
  zeros(repetitions, 399);
}

void search(std::uint64_t repetitions) {
  std::puts(
      "| family | not finite | the scan's largest gain | on sample |\n| --- | --- | --- | --- |");
  for (const Family& each : families()) {
    if (each.name() != "cauchy") {
      const SearchRecord record = check_search(each, repetitions, 200);
      std::printf("| %s | %s | %.0e | %s |\n", each.name().c_str(),
                  std::to_string(record.not_finite).c_str(), record.worst_excess,
                  std::to_string(record.worst_repetition).c_str());
    }
  }
}

}  // namespace
}  // namespace wasserfit::validation

int main(int argc, char** argv) {
  namespace v = wasserfit::validation;
  const std::string_view wanted = argc > 1 ? argv[1] : "all";
  const std::uint64_t repetitions = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 2000;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  bool known = false;
  for (const auto& [name, run] :
       std::initializer_list<std::pair<const char*, void (*)(std::uint64_t)>>{
           {"intervals", &v::intervals},
           {"singles", &v::singles},
           {"large", &v::large},
           {"approximations", &v::approximations},
           {"power", &v::power},
           {"variances", &v::variances},
           {"warnings", &v::warnings},
           {"incomplete", &v::incomplete},
           {"dated", &v::dated},
           {"regression", &v::regression},
           {"advice", &v::advice},
           {"search", &v::search}}) {
    if ((wanted == "all" || wanted == name) && repetitions >= 20) {
      known = true;
      std::printf("\n## %s\n\n", name);
      run(repetitions);
    }
  }
  if (!known) {
    std::fputs(
        "usage: validate [all|intervals|singles|large|approximations|power|variances|warnings|"
        "incomplete|dated|regression|advice|search [REPETITIONS >= 20]]\n",
        stderr);
  }
  return known ? 0 : 2;
}
