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
                  {"level", all.level},
                  {"log", all.log},
                  {"trim", std::pair(all.trim.low, all.trim.high)}});
}

}  // namespace wasserfit::python
