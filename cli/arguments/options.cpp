#include "arguments/options.hpp"

#include <utility>

#include "arguments/values.hpp"

namespace wasserfit::cli {
namespace {

constexpr std::uint64_t max_threads = 1024;

OptionGroup group_of(std::string title, std::vector<Option> first,
                     const std::vector<Option>& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return {std::move(title), std::move(first)};
}

void add_reals(std::string_view text, std::vector<double>& values) {
  for (const std::string_view item : parse_list(text)) {
    values.push_back(parse_real(item));
  }
}

}  // namespace

OptionGroup reading_options(std::vector<Option> more) {
  more.insert(more.begin(), {"--column", "NAME",
                             "The values' column, by name or from 1; needless if the only one",
                             [](auto& to, auto& text) { to.table.column = text; }});
  return group_of(
      "Reading", std::move(more),
      {{"--where", "NAME=TEXT",
        "Read only the rows with this cell, as in station=01515000 (repeatable)",
        [](auto& to, auto& text) { to.table.where.push_back(parse_condition(text)); },
        Option::repeatable},
       {"--counts", "NAME", "A column that says how often each value occurs",
        [](auto& to, auto& text) { to.table.counts = text; }},
       {"--weights", "NAME", "A column of relative weights",
        [](auto& to, auto& text) { to.table.weights = text; }},
       {"--missing", "TEXT", "A further mark of a missing value, such as -999 (repeatable)",
        [](auto& to, auto& text) { to.table.missing.push_back(text); }, Option::repeatable},
       {"--separator", "MARK", "comma, semicolon, tab, bar, space, or the mark (default: detected)",
        [](auto& to, auto& text) { to.table.separator = parse_separator(text); }},
       {"--decimal", "MARK", "point or comma (default: detected)",
        [](auto& to, auto& text) { to.table.decimal = parse_decimal(text); }},
       {"--skip", "N", "Lines to pass over at the top (default: detected)",
        [](auto& to, auto& text) { to.table.skip = parse_whole(text); }}});
}

OptionGroup fitting_options(std::vector<Option> first) {
  return group_of("Fitting", std::move(first),
                  {fix_option(),
                   trim_option(),
                   log_option("Fit the natural logarithms; quantiles stay in the data's unit"),
                   {"--method", "NAME", "wasserstein (default), score, mle or lmoments",
                    [](auto& to, auto& text) { to.fit.method = parse_method(text); }}});
}

OptionGroup inference_options(const std::string& draws_help) {
  return {"Inference",
          {quantile_option("The value with a share P below it, such as 0.99 (repeatable)"),
           return_period_option("The value exceeded once in T observations (repeatable)"),
           level_option(),
           draws_option(draws_help),
           {"--robust", "", "Standard errors that hold when the family is wrong",
            [](auto& to, auto&) { to.inference.robust = true; }},
           seed_option()}};
}

OptionGroup output_options(std::vector<Option> more) {
  more.insert(more.begin(), format_option());
  return group_of("Output", std::move(more), {threads_option()});
}

Option file_operand(std::string name, std::string help, Option::Times times) {
  return {std::move(name), "", std::move(help),
          [](auto& to, auto& text) { to.files.push_back(text); }, times};
}

Option stream_option() {
  return {"--stream", "", "Read any number of rows in bounded memory",
          [](auto& to, auto&) { to.stream = true; }};
}

Option family_option(std::string help) {
  return {"--family", "NAME", std::move(help),
          [](auto& to, auto& text) { to.family = family(text); }};
}

Option fix_option() {
  return {"--fix", "NAME=VALUE", "Hold a parameter, as in loc=0 (repeatable)",
          [](auto& to, auto& text) { add_fixed(text, to.fit.fixed); }, Option::repeatable};
}

Option trim_option() {
  return {"--trim", "LOW,HIGH", "The share to leave out at each end, as in 0,0.02",
          [](auto& to, auto& text) { to.fit.trim = parse_trim(text); }};
}

Option log_option(std::string help) {
  return {"--log", "", std::move(help), [](auto& to, auto&) { to.fit.log = true; }};
}

Option quantile_option(std::string help) {
  return {"--quantile", "P", std::move(help),
          [](auto& to, auto& text) { add_reals(text, to.inference.quantiles); },
          Option::repeatable};
}

Option return_period_option(std::string help) {
  return {"--return-period", "T", std::move(help),
          [](auto& to, auto& text) { add_reals(text, to.inference.return_periods); },
          Option::repeatable};
}

Option level_option() {
  return {"--level", "P", "The level of the intervals (default: 0.95)",
          [](auto& to, auto& text) { to.inference.level = parse_real(text); }};
}

Option draws_option(std::string help) {
  return {"--draws", "N", std::move(help),
          [](auto& to, auto& text) { to.inference.draws = parse_whole(text, 0, max_draws); }};
}

Option seed_option() {
  return {"--seed", "N", "The seed of the simulation (default: 0)",
          [](auto& to, auto& text) { to.inference.seed = parse_whole(text); }};
}

Option format_option() {
  return {"--format", "NAME", "text (default), json or csv",
          [](auto& to, auto& text) { to.format = parse_format(text); }};
}

Option report_option() {
  return {"--report", "FILE.html", "Also write a page with the result and its figures",
          [](auto& to, auto& text) { to.report = text; }};
}

Option output_option(std::string help) {
  return {"--output", "FILE", std::move(help), [](auto& to, auto& text) { to.output = text; }};
}

Option threads_option() {
  return {"--threads", "N", "The most threads to use (default: 0, one for each core)",
          [](auto& to, auto& text) {
            to.threads = static_cast<unsigned>(parse_whole(text, 0, max_threads));
            to.table.two_threads = to.threads != 1;
          }};
}

}  // namespace wasserfit::cli
