// Prints the tables of docs/validation.md.  Usage: validate [PART [REPETITIONS]]
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "calibration.hpp"
#include "search.hpp"

namespace wasserfit::validation {
namespace {

constexpr std::uint64_t default_draws = 999;

/// A figure outside its target is set in bold.
void print_share(const char* label, double share, double least, double most) {
  const char* const mark = share < least - 1e-9 || share > most + 1e-9 ? "**" : "";
  std::printf(" %s%s%.1f%s", label, mark, 100 * share, mark);
}

std::vector<Setting> interval_settings() {
  std::vector<Setting> settings;
  for (const char* model : {"normal", "gumbel", "exponential"}) {
    settings.insert(settings.end(), {{model, 10}, {model, 100}});
  }
  for (const char* model : {"gev(xi=-0.2)", "gev(xi=0.1)", "gev(xi=0.3)"}) {
    settings.insert(settings.end(), {{model, 30}, {model, 100}});
  }
  settings.push_back({"gpd(xi=0.1)", 50});
  for (const char* model : {"weibull(c=1.5)", "gamma(a=2)", "lognormal(s=0.5)"}) {
    settings.insert(settings.end(), {{model, 50}, {model, 50, {.fixed = {{"loc", 0}}}}});
  }
  settings.push_back({"gev(xi=0.1)", 100, {.trim = {0.05, 0.05}}});
  settings.push_back({"pearson3(skew=0.4)", 50, {.log = true}});
  return settings;
}

void intervals(std::uint64_t repetitions) {
  std::puts(
      "| model | n | options | coverage, % | plain q99 low, % | corrected q99 low, % | rejected, % "
      "|\n| --- | --- | --- | --- | --- | --- | --- |");
  for (const Setting& setting : interval_settings()) {
    const Calibration found = calibrate(setting, repetitions, default_draws);
    const FitOptions& options = setting.options;
    std::printf("| %s | %zu | %s%s%s |", setting.model.c_str(), setting.n,
                options.fixed.empty() ? "" : "loc fixed", options.trim.low > 0 ? "5% trimmed" : "",
                options.log ? "log" : "");
    for (const auto& [name, share] : found.coverage) {
      print_share((name + " ").c_str(), share, 0.93, 0.97);
    }
    print_share("| ", found.plain_below, 0, 1);
    print_share("| ", found.corrected_below, 0.44, 0.56);
    print_share("| ", found.rejected, 0.03, 0.07);
    std::puts(" |");
  }
  std::printf("\nRejected, of normal samples of 1,000 rounded to 0.25 sd:");
  print_share("", calibrate({"normal", 1000, {}, 0.25}, repetitions, 199).rejected, 0, 0.07);
  std::puts("%");
}

void approximations(std::uint64_t repetitions) {
  std::puts("| model | n | coverage, % | rejected, % |\n| --- | --- | --- | --- |");
  for (const Setting& setting : {Setting{"gev(xi=0.1)", 20'000}, Setting{"beta(a=2,b=3)", 100},
                                 Setting{"beta(a=2,b=3)", 1000}, Setting{"beta(a=1,b=30)", 100}}) {
    const Calibration found = calibrate(setting, repetitions / 4, 199);
    std::printf("| %s | %zu |", setting.model.c_str(), setting.n);
    for (const auto& [name, share] : found.coverage) {
      print_share((name + " ").c_str(), share, 0, 1);
    }
    if (setting.n <= max_simulated_n) {
      print_share("| ", found.rejected, 0, 1);
    } else {
      std::printf(" | no test");
    }
    std::puts(" |");
  }
}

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

void recommendations(std::uint64_t repetitions) {
  std::puts("| drawn from | recommended, % |\n| --- | --- |");
  for (const Family& truth : families()) {
    if (!shapes_of(truth).empty() || truth.name() == "cauchy") {
      continue;
    }
    const auto recommended = [&](const Sample& sample, std::uint64_t seed) {
      return rank(sample, {.inference = {.draws = 199, .seed = seed}}).recommended == truth.name();
    };
    std::printf("| %s", truth.name().c_str());
    print_share("| ", frequency(truth.distribution(), 1000, repetitions / 20, recommended), 0.85,
                1);
    std::puts(" |");
  }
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
           {"approximations", &v::approximations},
           {"variances", &v::variances},
           {"warnings", &v::warnings},
           {"recommendations", &v::recommendations},
           {"search", &v::search}}) {
    if ((wanted == "all" || wanted == name) && repetitions >= 20) {
      known = true;
      std::printf("\n## %s\n\n", name);
      run(repetitions);
    }
  }
  if (!known) {
    std::fputs(
        "usage: validate [all|intervals|approximations|variances|warnings|recommendations|search "
        "[REPETITIONS >= 20]]\n",
        stderr);
  }
  return known ? 0 : 2;
}
