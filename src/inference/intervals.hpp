#pragma once

#include <span>

#include "inference/simulation.hpp"

namespace wasserfit::detail {

/// How many of the draws lie at or beyond each end of an interval; 0 if they are too few.
std::size_t draws_in_tail(std::size_t draws, double level);

/// Sets `corrected`, `lower` and `upper` of one quantity from the median and percentiles of draws.
void set_percentiles(const Chart& chart, const Quantities& quantities, std::size_t index,
                     std::span<const Draw> draws, double level, Estimate& estimate);

/// Sets `lower` and `upper` from the standard error, on a log scale if the quantity is positive.
void set_asymptotic_interval(bool positive, double level, Estimate& estimate);

}  // namespace wasserfit::detail
