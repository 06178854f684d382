#include "pictures.hpp"

namespace wasserfit::python {
namespace {

nb::dict histogram_numbers(const Histogram& bars) {
  return dict_of({{"edges", bars.edges},
                  {"density", bars.density},
                  {"below", bars.below},
                  {"above", bars.above},
                  {"x_axis", numbers_of(bars.x_axis)},
                  {"y_axis", numbers_of(bars.y_axis)}});
}

nb::dict level_numbers(const ReturnLevels& levels) {
  return dict_of({{"period", levels.period},
                  {"estimate", levels.estimate},
                  {"corrected", levels.corrected},
                  {"lower", levels.lower},
                  {"upper", levels.upper},
                  {"observed_period", levels.observed_period},
                  {"observed", levels.observed},
                  {"meaning", levels.meaning},
                  {"tail", name_of(levels.tail)},
                  {"trimmed", levels.trimmed},
                  {"chance", levels.chance},
                  {"chance_period", levels.chance_period},
                  {"chance_meaning", levels.chance_meaning},
                  {"x_axis", numbers_of(levels.x_axis)},
                  {"y_axis", numbers_of(levels.y_axis)}});
}

nb::dict paper_numbers(const Paper& paper) {
  return dict_of({{"y", paper.y},
                  {"observed_y", paper.observed_y},
                  {"tick_probability", paper.tick_probability},
                  {"tick_y", paper.tick_y},
                  {"x_axis", numbers_of(paper.x_axis)},
                  {"y_axis", numbers_of(paper.y_axis)}});
}

nb::object life_numbers(const LifePlot& life) {
  if (life.probability.empty()) {
    return nb::none();
  }
  nb::dict papers;
  for (const Paper& paper : life.papers) {
    papers[object_of(paper.name)] = paper_numbers(paper);
  }
  return dict_of({{"probability", life.probability},
                  {"estimate", life.estimate},
                  {"lower", life.lower},
                  {"upper", life.upper},
                  {"params", life.params},
                  {"observed_probability", life.observed_probability},
                  {"observed", life.observed},
                  {"step_x", life.step_x},
                  {"step_survival", life.step_survival},
                  {"value_axis", numbers_of(life.value_axis)},
                  {"survival_axis", numbers_of(life.survival_axis)},
                  {"papers", papers}});
}

}  // namespace

nb::dict numbers_of(const AxisRange& range) {
  return dict_of({{"low", range.low}, {"high", range.high}, {"log", range.log}});
}

nb::dict numbers_of(const QuantilePlot& qq) {
  return dict_of({{"probability", qq.probability},
                  {"model", qq.model},
                  {"observed", qq.observed},
                  {"lower", qq.lower},
                  {"upper", qq.upper},
                  {"trimmed", qq.trimmed},
                  {"x_axis", numbers_of(qq.x_axis)},
                  {"y_axis", numbers_of(qq.y_axis)}});
}

nb::dict numbers_of(const Diagnostics& all) {
  return dict_of({{"histogram", histogram_numbers(all.histogram)},
                  {"curve", dict_of({{"x", all.curve.x}, {"density", all.curve.density}})},
                  {"qq", numbers_of(all.qq)},
                  {"return_levels", level_numbers(all.return_levels)},
                  {"transport", dict_of({{"edges", all.transport.edges},
                                         {"model", all.transport.model},
                                         {"observed", all.transport.observed}})},
                  {"complete", all.complete},
                  {"life_study", all.life_study},
                  {"life", life_numbers(all.life)},
                  {"level", all.level},
                  {"log", all.log},
                  {"trim", std::pair(all.trim.low, all.trim.high)}});
}

}  // namespace wasserfit::python
