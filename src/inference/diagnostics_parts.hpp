#pragma once

#include "observations/observations.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::detail {

Histogram histogram_of(const Observations& sample);

/// Over [low, high] and a margin. Empty if there is no density.
DensityCurve curve_of(const Distribution& distribution, double low, double high);

/// With the probabilities of its curve, which reach those asked for, and its papers' ordinates.
/// `seen` is where the data lie in the fitted law.
LifePlot observed_lives(const Observations& data, Window seen, std::span<const double> asked);

/// Once the quantiles are known: puts first the paper on which they lie straighter.
void order_papers(LifePlot& life);

/// `is_life_study`, given whether some value is only known to be exceeded. The model may be null.
bool studies_lives(const InferenceOptions& options, const Model* model, bool outlasted);

/// Sets every `AxisRange`, and `qq.trimmed`, from the other members.
void set_axes(QuantilePlot& qq, Trim trim);
void set_axes(Diagnostics& diagnostics);
void set_axes(ComparisonDiagnostics& diagnostics);

/// Sets `chance` and its like, once the axis of the periods is known.
void set_chances(ReturnLevels& levels, const Sampling& sampling, const InferenceOptions& options);

}  // namespace wasserfit::detail
