#include "arguments/values.hpp"
#include "commands/commands.hpp"

namespace wasserfit::cli {
namespace {

OptionGroup group_of(std::string title, std::initializer_list<const char*> first,
                     std::initializer_list<const char*> rest = {}) {
  OptionGroup group{std::move(title), {}};
  for (const auto& names : {first, rest}) {
    for (const char* name : names) {
      group.options.push_back(option(name));
    }
  }
  return group;
}

OptionGroup reading(std::initializer_list<const char*> columns) {
  return group_of("Reading", columns,
                  {"--where", "--keep", "--counts", "--weights", "--missing", "--separator",
                   "--decimal", "--skip"});
}

OptionGroup group_of(std::string title, std::span<const std::string_view> names) {
  OptionGroup group{std::move(title), {}};
  for (const std::string_view name : names) {
    group.options.push_back(option(name));
  }
  return group;
}

OptionGroup incomplete() {
  return group_of("Censored and truncated data (cells such as <0.5 and 500+ need no option)",
                  incomplete_options);
}

OptionGroup dated() { return group_of("Dated records", dated_options); }

OptionGroup fitting(std::initializer_list<const char*> families) {
  return group_of("Fitting", families,
                  {"--fix", "--trim", "--log", "--zeros", "--support", "--method"});
}

OptionGroup figures() {
  return group_of("Figures to give",
                  {"--quantile", "--return-period", "--tail", "--per-year", "--at"});
}

OptionGroup inferring(std::string_view draws_help, std::initializer_list<const char*> more = {}) {
  OptionGroup group =
      group_of("Intervals", {"--level", "--side", "--intervals", "--robust", "--seed"}, more);
  group.options.push_back(option("--draws", draws_help));
  return group;
}

OptionGroup reporting() {
  return group_of("Output", {"--format", "--report", "--title", "--unit", "--threads"});
}

Command fit_command() {
  return {"fit",
          "Fit one family, with corrected values, intervals and a test of fit",
          run_fit,
          {option("FILE")},
          {fitting({"--family", "--family-from", "--family-column"}), figures(),
           inferring("Simulated samples; 0 for no intervals (default: 9999, with --by 0)",
                     {"--shape-prior"}),
           reading({"--column", "--by", "--stream"}), incomplete(), dated(), reporting()},
          R"(  wasserfit fit peaks.csv --column peak_cfs --family gev --return-period 100
  wasserfit fit peaks.csv --column peak_cfs --family pearson3 --log --report peaks.html
  wasserfit fit fans.csv --column hours --failed failed --family weibull2 --quantile 0.1
  wasserfit fit daily.csv --time date --block year --family gev --return-period 100
  wasserfit fit stations.csv --column peak_cfs --by station --family gev --format csv
  zcat latency.gz | wasserfit fit - --stream --family lognormal --trim 0,0.01)"};
}

Command rank_command() {
  return {"rank",
          "Fit every family, and give the figures across those that suit the data",
          run_rank,
          {option("FILE")},
          {fitting({"--families"}), figures(),
           inferring("Simulated samples; 0 for no tests or intervals (default: 1999)"),
           reading({"--column", "--stream"}), incomplete(), dated(), reporting()},
          R"(  wasserfit rank peaks.csv --column peak_cfs
  wasserfit rank peaks.csv --column peak_cfs --families gev,gumbel --return-period 100
  wasserfit rank stations.csv --column peak_cfs --where station=01515000
  wasserfit rank lifetimes.csv --quantile 0.1 --report lifetimes.html)"};
}

Command extremes_command() {
  OptionGroup taking = dated();
  taking.options.push_back(option("--tail", "upper (default) for maxima, or lower for minima"));
  taking.options.push_back(
      option("--per-year", "For peaks: the rows in a year (default: from the times)"));
  return {"extremes",
          "Take the annual or monthly extremes of a dated series, or its peaks",
          run_extremes,
          {option("FILE", "A table; - for standard input")},
          {taking,
           group_of("Reading", {"--column", "--by", "--where", "--keep", "--missing", "--separator",
                                "--decimal", "--skip"}),
           group_of("Output", {"--format", "--threads"})},
          R"(  wasserfit extremes daily.csv --time date --block year --year-start oct --format csv
  wasserfit extremes daily.csv --time date --block year --window 7 --tail lower
  wasserfit extremes daily.csv --time date --threshold 30 --separation 3d)"};
}

Command regress_command() {
  OptionGroup asked = figures();
  asked.options.insert(asked.options.begin(), option("--given"));
  OptionGroup censoring = incomplete();
  std::erase_if(censoring.options, [](const Option& each) { return each.name == "--also-below"; });
  return {"regress",
          "Fit a family whose loc and scale follow covariates, such as a year or a stress",
          run_regress,
          {option("FILE", "A table; - for standard input")},
          {group_of("Fitting", {"--family", "--loc", "--scale", "--fix", "--log"}),
           asked,
           {"Intervals",
            {option("--level"), option("--side"),
             option("--draws", "0 for no intervals; they are not simulated")}},
           group_of("Reading", {"--column", "--where", "--keep", "--counts", "--missing",
                                "--separator", "--decimal", "--skip"}),
           censoring,
           {"Dated records",
            {option("--time", "With --block: a column of dates, which gives the covariate year"),
             option("--time-format"), option("--block"), option("--year-start"),
             option("--min-coverage"), option("--window")}},
           reporting()},
          R"(  wasserfit regress sea.csv --column level --family gev --loc year \
      --given year=2050 --return-period 100
  wasserfit regress motors.csv --column hours --failed failed --family lognormal2 \
      --scale 'arrhenius(celsius)' --given celsius=130 --quantile 0.1
  wasserfit regress lives.csv --column cycles --family weibull2 --scale design)"};
}

Command compare_command() {
  Option second = option("B", "Another of those; leave it out with --by");
  second.times = Option::optional;
  return {"compare",
          "Measure how far apart two samples or models are, and in what way",
          run_compare,
          {option("A"), second},
          {{"Comparing",
            {option("--by", "Compare the two groups that this column of A names"),
             option("--log", "Compare the natural logarithms"),
             option("--quantile", "Give B less A at this quantile, such as 0.99 (repeatable)"),
             option("--level"),
             option("--draws", "Permutations for the p-values; 0 for none (default: 999)"),
             option("--seed")}},
           reading({"--column", "--column-a", "--column-b"}),
           reporting()},
          R"(  wasserfit compare before.csv after.csv --column ms --log --quantile 0.5,0.99
  wasserfit compare runs.csv --column ms --by version
  wasserfit compare runs.csv runs.csv --column-a old --column-b new
  wasserfit compare peaks.csv 'gumbel(loc=90000,scale=50000)' --column peak_cfs)"};
}

Command map_command() {
  Option format =
      option("--format", "text or csv, which are the same: the table keeps its separator");
  format.store = [](auto&, auto& text) {
    if (parse_format(text) == Format::json) {
      throw Error("map writes a table like the one that it reads, and no JSON");
    }
  };
  return {
      "map",
      "Copy a table, adding its values as moved from one distribution to another",
      run_map,
      {option("FILE", "The table; - for standard input")},
      {group_of("Mapping", {"--from", "--to", "--from-column", "--to-column"}),
       {"Bias correction",
        {option("--by", "Map each group that this column names, or several, on its own"),
         option("--split-ties"), option("--seed", "The seed of the ties' order (default: 0)"),
         option("--extrapolate"), option("--delta")}},
       reading({"--column"}),
       {"Output",
        {option("--output", "Write here, in full or not at all (default: standard output)"), format,
         option("--threads")}}},
      R"(  wasserfit map future.csv --column rain --from model.csv --to observed.csv --output fixed.csv
  wasserfit map future.csv --column rain --from model.csv --to observed.csv \
      --by month --split-ties --delta ratio
  wasserfit map scores.csv --column score --from scores.csv --to 'normal(loc=100,scale=15)')"};
}

Command quantize_command() {
  Option source = option("A");
  source.name = "FILE";
  return {"quantize",
          "Find the K levels that lose the least: exact k-means in one dimension",
          run_quantize,
          {source},
          {group_of("Quantising", {"--levels"}),
           reading({"--column"}),
           {"Output",
            {option("--output", "Also write the table with each value's level; - for only that"),
             option("--codes"), option("--format"), option("--threads")}}},
          R"(  wasserfit quantize incomes.csv --column income --levels 5
  wasserfit quantize weights.csv --levels 16 --output coded.csv --codes
  wasserfit quantize normal --levels 4)"};
}

Command study_command() {
  const Option methods{"--method", "A,B",
                       "Any of wasserstein, efficient, score, mle, lmoments (default: all offered)",
                       [](auto& to, auto& text) {
                         for (const std::string_view name : parse_list(text)) {
                           to.study.methods.push_back(parse_method(name));
                         }
                       },
                       Option::repeatable};
  return {"study",
          "Set the estimators side by side on simulated data",
          run_study,
          {option("MODEL")},
          {group_of("Simulation", {"--n", "--repetitions", "--seed"}),
           {"Fitting",
            {option("--family", "The family to fit (default: that of MODEL)"), methods,
             option("--fix"), option("--trim")}},
           {"Inference",
            {option("--quantile", "The quantile whose error is measured (default: 0.99)"),
             option("--level"),
             option("--draws", "For each interval; 0 for no coverage (default: 199)")}},
           group_of("Output", {"--format", "--threads"})},
          R"(  wasserfit study 'gev(xi=0.1)' --n 30,100
  wasserfit study logistic --family normal --n 1000 --draws 0)"};
}

Command summarize_command() {
  Option tables = option("FILE", "Tables; - for standard input");
  tables.times = Option::repeatable;
  return {"summarize",
          "Reduce tables of any length to a summary that fit, rank and compare accept",
          run_summarize,
          {tables},
          {{"Output",
            {option("--output"), option("--log", "Hold the natural logarithms of the values"),
             option("--threads")}},
           reading({"--column"})},
          R"(  wasserfit summarize monday.csv tuesday.csv --column ms --output week.wfs
  wasserfit fit week.wfs --family lognormal --quantile 0.999)"};
}

Command merge_command() {
  return {"merge",
          "Join summaries into one",
          run_merge,
          {option("SUMMARY")},
          {group_of("Output", {"--output", "--threads"})},
          R"(  wasserfit merge east.wfs west.wfs --output all.wfs
  wasserfit merge all.wfs today.wfs --output all.wfs)"};
}

Command families_command() {
  return {"families",
          "List the families, their parameters and their names in SciPy",
          run_families,
          {},
          {group_of("Output", {"--format"})},
          "  wasserfit families --format json"};
}

}  // namespace

std::vector<Command> grammar() {
  return {fit_command(),       rank_command(),  extremes_command(), regress_command(),
          compare_command(),   map_command(),   quantize_command(), study_command(),
          summarize_command(), merge_command(), families_command()};
}

}  // namespace wasserfit::cli
