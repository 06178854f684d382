#include "arguments/grammar.hpp"

#include "arguments/options.hpp"
#include "arguments/values.hpp"
#include "commands/commands.hpp"

namespace wasserfit::cli {
namespace {

constexpr const char* data_help = "A table or a summary; - for standard input";
constexpr const char* side_help = "A table, a summary, or a model such as 'gumbel(loc=10,scale=2)'";
constexpr const char* summary_help = "The summary to write (required); - for standard output";

void store_a(Arguments& to, const std::string& text) { to.a.text = text; }
void store_b(Arguments& to, const std::string& text) { to.b.text = text; }
void store_column_a(Arguments& to, const std::string& text) { to.a.column = text; }
void store_column_b(Arguments& to, const std::string& text) { to.b.column = text; }

Command fit_command() {
  return {"fit",
          "Fit one family, with corrected values, intervals and a test of fit",
          run_fit,
          {file_operand("FILE", data_help)},
          {fitting_options(
               {family_option("The family to fit; 'wasserfit families' lists them"),
                {"--family-from", "FILE", "Or take the family's shape from this sample",
                 [](auto& to, auto& text) { to.reference.text = text; }},
                {"--family-column", "NAME", "The column of that sample (default: as --column)",
                 [](auto& to, auto& text) { to.reference.column = text; }}}),
           inference_options("Simulated samples; 0 for no intervals (default: 999, with --by 0)"),
           reading_options({{"--by", "NAME", "Fit each group that this column names",
                             [](auto& to, auto& text) { to.table.by = text; }},
                            stream_option()}),
           output_options({report_option()})},
          R"(  wasserfit fit peaks.csv --column peak_cfs --family gev --return-period 100
  wasserfit fit peaks.csv --column peak_cfs --family pearson3 --log --report peaks.html
  wasserfit fit lifetimes.csv --family weibull --fix loc=0 --quantile 0.1
  wasserfit fit stations.csv --column peak_cfs --by station --family gev --format csv
  zcat latency.gz | wasserfit fit - --stream --family lognormal --trim 0,0.01)"};
}

Command rank_command() {
  return {"rank",
          "Fit every family, and say which to use",
          run_rank,
          {file_operand("FILE", data_help)},
          {fitting_options({{"--families", "A,B", "The families to try (default: all)",
                             [](auto& to, auto& text) {
                               for (const std::string_view name : parse_list(text)) {
                                 to.families.push_back(family(name));
                               }
                             },
                             Option::repeatable}}),
           inference_options("Simulated samples; 0 for no tests or intervals (default: 999)"),
           reading_options({stream_option()}), output_options({report_option()})},
          R"(  wasserfit rank peaks.csv --column peak_cfs
  wasserfit rank peaks.csv --column peak_cfs --families gev,gumbel --return-period 100
  wasserfit rank stations.csv --column peak_cfs --where station=01515000
  wasserfit rank lifetimes.csv --fix loc=0 --report lifetimes.html)"};
}

Command compare_command() {
  return {
      "compare",
      "Measure how far apart two samples or models are, and in what way",
      run_compare,
      {{"A", "", side_help, store_a}, {"B", "", "Another of those", store_b}},
      {reading_options({{"--column-a", "NAME", "In place of --column, for A", store_column_a},
                        {"--column-b", "NAME", "In place of --column, for B", store_column_b}}),
       {"Inference",
        {draws_option("Permutations for the p-value; 0 for none (default: 999)"), seed_option()}},
       output_options({report_option()})},
      R"(  wasserfit compare before.csv after.csv --column ms
  wasserfit compare runs.csv runs.csv --column-a old --column-b new
  wasserfit compare peaks.csv 'gumbel(loc=90000,scale=50000)' --column peak_cfs)"};
}

Command map_command() {
  return {
      "map",
      "Copy a table, adding its values as moved from one distribution to another",
      run_map,
      {file_operand("FILE", "The table; - for standard input")},
      {{"Mapping",
        {{"--from", "A", side_help, store_a},
         {"--to", "B", "Another of those; both are required", store_b},
         {"--from-column", "NAME", "In place of --column, for A", store_column_a},
         {"--to-column", "NAME", "In place of --column, for B", store_column_b}}},
       reading_options(),
       {"Output",
        {output_option("Write here, in full or not at all (default: standard output)"),
         {"--format", "NAME", "text or csv, which are the same: the table keeps its separator",
          [](auto&, auto& text) {
            if (parse_format(text) == Format::json) {
              throw Error("map writes a table like the one that it reads, and no JSON");
            }
          }},
         threads_option()}}},
      R"(  wasserfit map future.csv --column rain --from model.csv --to observed.csv --output fixed.csv
  wasserfit map scores.csv --column score --from scores.csv --to 'normal(loc=100,scale=15)')"};
}

Command study_command() {
  return {"study",
          "Set the estimators side by side on simulated data",
          run_study,
          {{"MODEL", "", "The model to draw from, such as 'gev(xi=0.1)'", store_a}},
          {{"Simulation",
            {{"--n", "N,N", "The sample sizes (default: 30,100)",
              [](auto& to, auto& text) {
                for (const std::string_view size : parse_list(text)) {
                  to.sizes.push_back(parse_whole(size));
                }
              },
              Option::repeatable},
             {"--repetitions", "R", "Samples of each size (default: 1000)",
              [](auto& to, auto& text) { to.repetitions = parse_whole(text); }},
             seed_option()}},
           {"Fitting",
            {family_option("The family to fit (default: that of MODEL)"),
             {"--method", "A,B", "Any of wasserstein, score, mle, lmoments (default: all offered)",
              [](auto& to, auto& text) {
                for (const std::string_view name : parse_list(text)) {
                  to.methods.push_back(parse_method(name));
                }
              },
              Option::repeatable},
             fix_option(),
             trim_option()}},
           {"Inference",
            {quantile_option("The quantile whose error is measured (default: 0.99)"),
             level_option(), draws_option("For each interval; 0 for no coverage (default: 199)")}},
           output_options()},
          R"(  wasserfit study 'gev(xi=0.1)' --n 30,100
  wasserfit study logistic --family normal --n 1000 --draws 0)"};
}

Command summarize_command() {
  return {"summarize",
          "Reduce tables of any length to a summary that fit, rank and compare accept",
          run_summarize,
          {file_operand("FILE", "Tables; - for standard input", Option::repeatable)},
          {{"Output",
            {output_option(summary_help), log_option("Hold the natural logarithms of the values"),
             threads_option()}},
           reading_options()},
          R"(  wasserfit summarize monday.csv tuesday.csv --column ms --output week.wfs
  wasserfit fit week.wfs --family lognormal --quantile 0.999)"};
}

Command merge_command() {
  return {"merge",
          "Join summaries into one",
          run_merge,
          {file_operand("SUMMARY", "Summaries; - for standard input", Option::repeatable)},
          {{"Output", {output_option(summary_help), threads_option()}}},
          R"(  wasserfit merge east.wfs west.wfs --output all.wfs
  wasserfit merge all.wfs today.wfs --output all.wfs)"};
}

Command families_command() {
  return {"families",
          "List the families, their parameters and their names in SciPy",
          run_families,
          {},
          {{"Output", {format_option()}}},
          "  wasserfit families --format json"};
}

}  // namespace

std::vector<Command> grammar() {
  return {fit_command(),   rank_command(),      compare_command(), map_command(),
          study_command(), summarize_command(), merge_command(),   families_command()};
}

}  // namespace wasserfit::cli
