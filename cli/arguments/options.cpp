#include <algorithm>

#include "arguments/parser.hpp"
#include "arguments/values.hpp"
#include "text/console.hpp"
#include "wasserfit/record.hpp"

namespace wasserfit::cli {
namespace {

constexpr std::uint64_t max_threads = 1024;
constexpr std::uint64_t max_window = 1'000'000'000;

void add_each(std::string_view list, auto& values, const auto& parse) {
  for (const std::string_view item : parse_list(list)) {
    values.push_back(parse(item));
  }
}

void add_reals(std::string_view list, std::vector<double>& values) {
  std::ranges::copy(parse_reals(list), std::back_inserter(values));
}

/// The values are in the data's unit, where a comma may well be meant as part of a number.
void add_at(Arguments& to, const std::string& list) {
  add_reals(list, to.inference.at);
  if (resembles_one_number(list)) {
    tell("warning", "--at " + list +
                        " is read as a list; if it is one number, drop the comma or write a point");
  }
}

void set_flag(Arguments& to, FlagColumn flag) {
  if (to.rows.flag) {
    throw Error("give one column of flags, and " + to.rows.flag->option + " names one");
  }
  to.rows.flag = std::move(flag);
}

void add_terms(std::string_view list, std::vector<std::string>& terms) {
  add_each(list, terms, [](std::string_view term) { return std::string(term); });
}

void add_given(Arguments& to, const std::string& list) {
  add_each(list, to.settings, [](std::string_view item) {
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) {
      throw Error("write each as NAME=VALUE, as in year=2000,year=2050");
    }
    return std::pair(std::string(item.substr(0, equals)), std::string(item.substr(equals + 1)));
  });
}

/// Stores a word in the inference's option of that name.
void set_by_name(Arguments& to, const char* name, const std::string& text) {
  OptionTable<InferenceOptions>::set(to.inference, name, {text});
}

/// Every operand and option. One whose help is empty gets it from each command that takes it.
std::vector<Option> all_options() {
  constexpr auto repeatable = Option::repeatable;
  const auto file = [](auto& to, auto& text) { to.files.push_back(text); };
  const auto side_a = [](auto& to, auto& text) { to.a.text = text; };
  const auto side_b = [](auto& to, auto& text) { to.b.text = text; };
  const auto column_a = [](auto& to, auto& text) { to.a.column = text; };
  const auto column_b = [](auto& to, auto& text) { to.b.column = text; };
  const char* const side_help =
      "A table, summary, saved fit, or a model such as 'gumbel(loc=10,scale=2)'";
  return {
      {"FILE", "", "A table or a summary; - for standard input", file},
      {"SUMMARY", "", "Summaries; - for standard input", file, repeatable},
      {"MODEL", "", "The model to draw from, such as 'gev(xi=0.1)'", side_a},
      {"A", "", side_help, side_a},
      {"B", "", "Another of those", side_b},
      {"--from", "A", side_help, side_a},
      {"--to", "B", "Another of those; both are required", side_b},

      {"--column", "NAME", "The values' column, by name or from 1; needless if the only one",
       [](auto& to, auto& text) { to.table.column = text; }},
      {"--column-a", "NAME", "In place of --column, for A", column_a},
      {"--column-b", "NAME", "In place of --column, for B", column_b},
      {"--from-column", "NAME", "In place of --column, for A", column_a},
      {"--to-column", "NAME", "In place of --column, for B", column_b},
      {"--by", "NAME", "Take each group that this column names, or several as in A,B",
       [](auto& to, auto& text) { to.table.by = text; }},
      {"--stream", "", "Read any number of rows in bounded memory",
       [](auto& to, auto&) { to.stream = true; }},
      {"--where", "NAME=TEXT",
       "Read only the rows with this cell; with != only the others (repeatable)",
       [](auto& to, auto& text) { to.table.where.push_back(parse_condition(text)); }, repeatable},
      {"--keep", "NAME=TEXT",
       "Rows with this cell are data, even if they look like totals (repeatable)",
       [](auto& to, auto& text) { to.table.keep.push_back(parse_condition(text)); }, repeatable},
      {"--counts", "NAME", "A column that says how often each value occurs",
       [](auto& to, auto& text) { to.table.counts = text; }},
      {"--weights", "NAME", "A column of relative weights",
       [](auto& to, auto& text) { to.table.weights = text; }},
      {"--missing", "TEXT", "A further mark of a missing value, such as -999 (repeatable)",
       [](auto& to, auto& text) { to.table.missing.push_back(text); }, repeatable},
      {"--separator", "MARK", "comma, semicolon, tab, bar, space, or the mark (default: detected)",
       [](auto& to, auto& text) { to.table.separator = parse_separator(text); }},
      {"--decimal", "MARK", "point or comma (default: detected)",
       [](auto& to, auto& text) { to.table.decimal = parse_decimal(text); }},
      {"--skip", "N", "Lines to pass over at the top (default: detected)",
       [](auto& to, auto& text) { to.table.skip = parse_whole(text); }},

      {"--censored", "NAME", "A column of flags (1/0, yes/no): true if the unit is still running",
       [](auto& to, auto& text) { set_flag(to, {"--censored", text}); }},
      {"--failed", "NAME", "Or flags that are true if it failed",
       [](auto& to, auto& text) { set_flag(to, {"--failed", text, false}); }},
      {"--nondetect", "NAME", "Or flags that are true if the value is a limit that was not reached",
       [](auto& to, auto& text) { set_flag(to, {"--nondetect", text, true, false}); }},
      {"--lower", "NAME", "In place of --column: lower bounds; an empty cell is an open side",
       [](auto& to, auto& text) { to.rows.lower = text; }},
      {"--upper", "NAME", "The upper bounds; equal bounds are an exact value",
       [](auto& to, auto& text) { to.rows.upper = text; }},
      {"--censor-below", "X", "Of each value under X, use only that it is under X",
       [](auto& to, auto& text) { to.rows.limits.censor_below = parse_real(text); }},
      {"--censor-above", "X", "The same over X",
       [](auto& to, auto& text) { to.rows.limits.censor_above = parse_real(text); }},
      {"--also-below", "X,N", "N more values, known only to lie under X (repeatable)",
       [](auto& to, auto& text) {
         const auto [limit, count] = parse_pair(text, "the limit and the count, as in 29700,107");
         to.rows.limits.also_below.push_back({limit, count});
       },
       repeatable},
      {"--truncated", "LOW,HIGH", "Values outside could not have been seen; an open side is inf",
       [](auto& to, auto& text) { to.rows.limits.truncated = parse_range(text); }},
      {"--entry", "NAME", "A column of each unit's age when its record began",
       [](auto& to, auto& text) { to.rows.entry = text; }},

      {"--time", "NAME", "A column of dates, times or years; checks for trend and dependence",
       [](auto& to, auto& text) { to.rows.time = text; }},
      {"--time-format", "F", "How they are written, such as '%d/%m/%y' (default: detected)",
       [](auto& to, auto& text) { to.rows.time_reader = TimeReader(text); }},
      {"--block", "NAME", "year or month: take the maximum of each; with --tail lower, the minimum",
       [](auto& to, auto& text) { to.rows.extremes.block = parse_period(text); }},
      {"--year-start", "MONTH", "The month in which a year starts, such as 10 or oct",
       [](auto& to, auto& text) { to.rows.extremes.year_start = parse_month(text); }},
      {"--min-coverage", "P", "Leave out a block that is less complete (default: 0.9)",
       [](auto& to, auto& text) { to.rows.extremes.min_coverage = parse_real(text); }},
      {"--window", "N", "First take the trailing mean of N time steps",
       [](auto& to, auto& text) { to.rows.extremes.window = parse_whole(text, 1, max_window); }},
      {"--threshold", "X", "Or take the peaks over X",
       [](auto& to, auto& text) { to.rows.extremes.threshold = parse_real(text); }},
      {"--separation", "TIME",
       "Exceedances no further apart, as in 3d, are one event (default: a run)",
       [](auto& to, auto& text) { to.rows.extremes.separation = parse_duration(text); }},

      {"--family", "NAME", "The family to fit; 'wasserfit families' lists them",
       [](auto& to, auto& text) { to.family = family(text); }},
      {"--families", "A,B", "The families to try (default: all)",
       [](auto& to, auto& text) { add_each(text, to.families, family); }, repeatable},
      {"--family-from", "FILE", "Or take the family's shape from this sample",
       [](auto& to, auto& text) { to.reference.text = text; }},
      {"--family-column", "NAME", "The column of that sample (default: as --column)",
       [](auto& to, auto& text) { to.reference.column = text; }},
      {"--fix", "NAME=VALUE", "Hold a parameter, as in loc=0 (repeatable)",
       [](auto& to, auto& text) { add_fixed(text, to.fit.fixed); }, repeatable},
      {"--trim", "LOW,HIGH", "The share to leave out at each end, as in 0,0.02",
       [](auto& to, auto& text) {
         const auto [low, high] =
             parse_pair(text, "the shares to cut from the low and the high end, as in 0,0.02");
         to.fit.trim = {low, high};
       }},
      {"--log", "", "Fit the natural logarithms; quantiles stay in the data's unit",
       [](auto& to, auto&) { to.fit.log = true; }},
      {"--zeros", "", "Give the zeros a mass of their own, and fit the other values",
       [](auto& to, auto&) { to.fit.zeros = true; }},
      {"--support", "NAME", "positive or real (default: positive if no value is negative)",
       [](auto& to, auto& text) { OptionTable<FitOptions>::set(to.fit, "support", {text}); }},
      {"--method", "NAME", "wasserstein (default if complete), efficient, score, mle or lmoments",
       [](auto& to, auto& text) {
         to.fit.method = parse_method(text);
         to.fit.method_named = true;
       }},

      {"--loc", "TERMS", "loc is linear in these: COL, log(COL), arrhenius(COL) or labels(COL)",
       [](auto& to, auto& text) { add_terms(text, to.loc); }, repeatable},
      {"--scale", "TERMS", "The logarithm of scale is linear in these",
       [](auto& to, auto& text) { add_terms(text, to.scale); }, repeatable},
      {"--given", "COL=V", "The covariates at which to give figures (repeatable)", add_given,
       repeatable},

      {"--quantile", "P", "The value with a share P below it, such as 0.99 (repeatable)",
       [](auto& to, auto& text) { add_reals(text, to.inference.quantiles); }, repeatable},
      {"--return-period", "T",
       "The level passed once in T values, or years with --per-year (repeatable)",
       [](auto& to, auto& text) { add_reals(text, to.inference.return_periods); }, repeatable},
      {"--tail", "NAME", "upper (default) or lower: the end that a return period means",
       [](auto& to, auto& text) { set_by_name(to, "tail", text); }},
      {"--per-year", "R", "The values in a year, so that return periods are in years",
       [](auto& to, auto& text) { to.inference.per_year = parse_real(text); }},
      {"--at", "X", "The probability of not exceeding X, and its return period (repeatable)",
       add_at, repeatable},
      {"--side", "NAME", "lower or upper, for a one-sided bound (default: both)",
       [](auto& to, auto& text) { set_by_name(to, "side", text); }},
      {"--intervals", "NAME",
       "What intervals and the test rest on: efficient (default) or wasserstein",
       [](auto& to, auto& text) { set_by_name(to, "intervals", text); }},
      {"--shape-prior", "MEAN,SD", "A normal prior on the one free shape, such as a regional skew",
       [](auto& to, auto& text) {
         const auto [mean, sd] = parse_pair(text, "the mean and the sd, as in 0.1,0.15");
         to.inference.shape_prior = {mean, sd};
       }},
      {"--level", "P", "The level of the intervals (default: 0.95)",
       [](auto& to, auto& text) { to.inference.level = parse_real(text); }},
      {"--draws", "N", "",
       [](auto& to, auto& text) { to.inference.draws = parse_whole(text, 0, max_draws); }},
      {"--robust", "", "Standard errors that hold when the family is wrong",
       [](auto& to, auto&) { to.inference.robust = true; }},
      {"--seed", "N", "The seed of the simulation (default: 0)",
       [](auto& to, auto& text) { to.inference.seed = parse_whole(text); }},
      {"--split-ties", "", "Spread equal values, such as dry days, over their share of B",
       [](auto& to, auto&) { to.map.split_ties = true; }},
      {"--extrapolate", "", "Beyond the range of A, shift values as its nearer end is shifted",
       [](auto& to, auto&) { to.map.extrapolate = true; }},
      {"--delta", "NAME", "difference or ratio: keep FILE's change from A at every quantile",
       [](auto& to, auto& text) { OptionTable<MapOptions>::set(to.map, "delta", {text}); }},
      {"--levels", "K", "The number of levels (required)",
       [](auto& to, auto& text) { to.levels = parse_whole(text, 1, max_levels); }},
      {"--codes", "", "With --output: add each level's index, from 0, in place of the level",
       [](auto& to, auto&) { to.codes = true; }},
      {"--n", "N,N", "The sample sizes (default: 30,100)",
       [](auto& to, auto& text) {
         add_each(text, to.study.n, [](std::string_view size) { return parse_whole(size); });
       },
       repeatable},
      {"--repetitions", "R", "Samples of each size (default: 1000)",
       [](auto& to, auto& text) { to.study.repetitions = parse_whole(text); }},

      {"--format", "NAME", "text (default), json or csv",
       [](auto& to, auto& text) { to.format = parse_format(text); }},
      {"--report", "FILE.html", "Also write a page with the result and its figures",
       [](auto& to, auto& text) { to.report = text; }},
      {"--title", "TEXT", "The heading of that page",
       [](auto& to, auto& text) { to.cover.title = text; }},
      {"--unit", "TEXT", "The unit of the values on that page, such as m3/s",
       [](auto& to, auto& text) { to.cover.unit = text; }},
      {"--output", "FILE", "The summary to write (required); - for standard output",
       [](auto& to, auto& text) { to.output = text; }},
      {"--threads", "N", "The most threads to use (default: 0, one for each usable core)",
       [](auto& to, auto& text) {
         to.threads = static_cast<unsigned>(parse_whole(text, 0, max_threads));
       }}};
}

}  // namespace

Option option(std::string_view name, std::string_view help) {
  static const std::vector<Option> all = all_options();
  Option found =
      all.at(static_cast<std::size_t>(std::ranges::find(all, name, &Option::name) - all.begin()));
  found.help = help.empty() ? found.help : help;
  return found;
}

}  // namespace wasserfit::cli
