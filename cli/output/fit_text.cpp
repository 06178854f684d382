#include "output/fit_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "output/aligned.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

struct Line {
  std::string name;
  Estimate estimate;
  double resolution = 0;
  bool fixed = false;
};

bool is_rejected(const Inference& inference) { return inference.p_value.value_or(1) <= 0.05; }

/// The fitted model's spread, which is finite even where its sd is not.
double spread_of(const Record& record) {
  const Estimate* scale = record.inference.params.find("scale");
  const double sd = record.inference.sd.estimate;
  return std::isfinite(sd) || scale == nullptr ? sd : scale->estimate;
}

/// The standard error, or else a stand-in for it: `spread` over the root of n.
double resolution_from(const Estimate& estimate, double spread, std::uint64_t n) {
  const double error = estimate.standard_error.value_or(0);
  const double guess = spread / std::sqrt(static_cast<double>(n));
  return error > 0 && std::isfinite(error) ? error : guess;
}

std::vector<Line> lines_of(const Record& record, const InferenceOptions& options) {
  const Inference& inference = record.inference;
  std::vector<Line> lines;
  const auto add = [&](const std::string& name, const Estimate& estimate) {
    lines.push_back({name, estimate, resolution_of(record, name, estimate),
                     record.options.fixed.contains(name)});
  };
  for (const auto& [name, estimate] : inference.params) {
    add(name, estimate);
  }
  add("mean", inference.mean);
  add("sd", inference.sd);
  const std::vector<std::string> names = quantile_names(options);
  for (std::size_t i = 0; i < inference.quantiles.size(); ++i) {
    const QuantileEstimate& quantile = inference.quantiles[i];
    lines.push_back({names.at(i), quantile, resolution_of(record, quantile)});
  }
  return lines;
}

/// A column that would be empty is left out.
std::string table_of(const std::vector<Line>& lines, const Record& record, bool corrected,
                     bool robust) {
  const bool intervals = record.inference.interval_method != IntervalMethod::none;
  const bool errors = std::ranges::any_of(
      lines, [](const Line& line) { return line.estimate.standard_error && !line.fixed; });
  Aligned table("<>>>>");
  const auto add = [&](const std::array<std::string, 5>& cells) {
    std::vector<std::string> shown = {cells[0], cells[corrected ? 1 : 3]};
    if (intervals) {
      shown.push_back(cells[2]);
    }
    if (corrected) {
      shown.push_back(cells[3]);
    }
    if (errors) {
      shown.push_back(cells[4]);
    }
    table.add(std::move(shown));
  };
  add({"", "corrected", interval_title(record.inference.level), "estimate",
       robust ? "robust std. error" : "std. error"});
  for (const auto& [name, estimate, resolution, fixed] : lines) {
    if (fixed) {
      table.add({name + " (fixed)", exact_text(estimate.estimate)});
    } else if (!std::isnan(estimate.estimate)) {
      add({name, number_text(estimate.corrected, resolution), interval_text(estimate, resolution),
           number_text(estimate.estimate, resolution),
           number_text(estimate.standard_error, resolution)});
    }
  }
  return table.take();
}

std::string quality_of(const Record& record, const InferenceOptions& options) {
  const Inference& inference = record.inference;
  Aligned table("<");
  const std::string meaning = std::isinf(record.distance) ? "the model has no finite variance"
                                                          : percent_text(record.unexplained) +
                                                                " of the variance unexplained";
  table.add({"distance"}, fmt::format("{} ({})", number_text(record.distance), meaning));
  if (inference.p_value) {
    // The smallest p-value is 1 / (1 + draws).
    const char* const verdict = is_rejected(inference) ? "rejected"
                                : options.draws < 19   ? "too few draws to reject"
                                                       : "not rejected";
    table.add({"test of fit"},
              fmt::format("p = {} ({} at 5%)", p_value_text(inference.p_value), verdict));
  }
  if (record.excluded > 0) {
    table.add({"excluded"}, counted(record.excluded, "value") + " impossible under this fit");
  }
  if (inference.interval_method != IntervalMethod::none) {
    table.add({"intervals"}, interval_method_text(inference.interval_method, options));
  }
  if (record.summary_distance) {
    table.add({"summary"}, fmt::format("within a distance of {} of the values",
                                       number_text(record.summary_distance)));
  }
  if (record.sd_bounds) {
    const auto [low, high] = *record.sd_bounds;
    const double resolution = std::max(10 * (high - low), 1e-9 * high);
    table.add({"sd bounds"},
              fmt::format("{} to {} for a fit of the values themselves",
                          number_text(low, resolution), number_text(high, resolution)));
  }
  return table.take();
}

}  // namespace

std::string fit_text(const Record& record, const InferenceOptions& options) {
  const std::vector<Line> lines = lines_of(record, options);
  const bool corrected = std::ranges::any_of(
      lines, [](const Line& line) { return line.estimate.corrected && !line.fixed; });
  std::string text = table_of(lines, record, corrected, options.robust) + "\n";
  std::string advice;
  if (corrected) {
    advice += "Use the corrected values: each is as likely to be too low as too high.\n";
  } else if (options.draws == 0 && record.options.method == Method::wasserstein) {
    advice += "These are plain estimates: --draws 0 gives no corrected values or intervals.\n";
  }
  if (is_rejected(record.inference)) {
    advice +=
        "The test rejects this model, which every figure assumes; 'wasserfit rank' tries others.\n";
  }
  if (record.options.log) {
    advice += log_advice(options);
  }
  return text + quality_of(record, options) + (advice.empty() ? "" : "\n" + advice);
}

std::string subject_text(const Origin& origin, const FitOptions& options) {
  std::string text = options.log ? "the logarithms of " : "";
  text += printable(origin.title());
  if (options.method != Method::wasserstein) {
    text += fmt::format(" by {}", name_of(options.method));
  }
  const auto [low, high] = options.trim;
  std::vector<std::string> cuts;
  if (low > 0) {
    cuts.push_back("lowest " + exact_percent_text(low));
  }
  if (high > 0) {
    cuts.push_back("highest " + exact_percent_text(high));
  }
  return cuts.empty() ? text : fmt::format("{}, {} trimmed", text, joined(cuts, " and "));
}

std::vector<std::string> quantile_names(const InferenceOptions& options) {
  std::vector<std::string> names;
  names.reserve(options.quantiles.size() + options.return_periods.size());
  for (const double probability : options.quantiles) {
    names.push_back("quantile " + exact_text(probability));
  }
  for (const double period : options.return_periods) {
    names.push_back("return period " + exact_text(period));
  }
  return names;
}

double resolution_of(const Record& record, const std::string& name, const Estimate& estimate) {
  const bool placed = name == "loc" || name == "mean";
  const bool spread = name == "scale" || name == "sd";
  return resolution_from(estimate,
                         placed   ? spread_of(record)
                         : spread ? estimate.estimate
                                  : 1,
                         record.n);
}

double resolution_of(const Record& record, const QuantileEstimate& quantile) {
  return resolution_from(quantile, spread_of(record) * (record.options.log ? quantile.estimate : 1),
                         record.n);
}

std::string interval_text(const Estimate& estimate, double resolution) {
  if (!estimate.lower && !estimate.upper) {
    return "-";
  }
  // A bound very far from the estimate needs none of its fine digits, but keeps its own size.
  const auto bound = [&](const std::optional<double>& value) {
    const double reach = value ? std::abs(*value - estimate.estimate) : 0;
    const double step = reach > 1000 * resolution ? reach / 10 : resolution;
    return number_text(value, std::min(step, 1e8 * std::abs(value.value_or(0))));
  };
  return bound(estimate.lower) + " to " + bound(estimate.upper);
}

std::string interval_title(double level) { return exact_percent_text(level) + " interval"; }

std::string interval_method_text(IntervalMethod method, const InferenceOptions& options) {
  return method == IntervalMethod::implicit_bootstrap
             ? "implicit bootstrap, " + counted(options.draws, "draw")
             : "asymptotic, from the standard errors";
}

std::string figure_text(const Estimate& estimate, double resolution, bool corrected) {
  return std::string(corrected && !estimate.corrected ? "*" : "") +
         number_text(estimate.corrected.value_or(estimate.estimate), resolution);
}

bool has_star(const std::vector<std::string>& cells) {
  return std::any_of(cells.begin() + 1, cells.end(),
                     [](const std::string& cell) { return cell.starts_with('*'); });
}

std::string corrected_advice(const std::string& figures, bool starred) {
  return (starred ? "A * marks a plain estimate.\n" + figures + " without one" : figures) +
         " are corrected values: as likely to be too low as too high.\n";
}

std::string log_advice(const InferenceOptions& options) {
  return std::string("Parameters, mean, sd and distance describe the natural logarithms.\n") +
         (quantile_names(options).empty()
              ? ""
              : "Quantiles and return levels are in the data's own unit.\n");
}

void add_quantile_titles(std::vector<std::string>& cells, const InferenceOptions& options,
                         bool intervals) {
  for (const std::string& name : quantile_names(options)) {
    cells.push_back(name);
    if (intervals) {
      cells.push_back(interval_title(options.level));
    }
  }
}

void add_quantile_cells(std::vector<std::string>& cells, const Record& record, bool intervals,
                        bool corrected) {
  for (const QuantileEstimate& quantile : record.inference.quantiles) {
    const double resolution = resolution_of(record, quantile);
    cells.push_back(figure_text(quantile, resolution, corrected));
    if (intervals) {
      cells.push_back(interval_text(quantile, resolution));
    }
  }
}

}  // namespace wasserfit::cli
