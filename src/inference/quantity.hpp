#pragma once

#include "estimation/local_model.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::detail {

/// A figure of a model that inference reports on.
struct Quantity {
  /// Every parameter of a general model is a shape.
  enum class Kind : std::uint8_t { shape, loc, scale, mean, sd, quantile, probability };

  Kind kind = Kind::quantile;
  /// Where a parameter stands among the model's.
  std::size_t parameter = 0;
  Probability p = {};
  /// Whose probability it is. Draws give that as its logit.
  double value = 0;
  /// If it is not empty, each draw has its own `p`.
  std::span<const Probability> each = {};

  bool is_parameter() const { return kind <= Kind::scale; }
  /// All but a shape and a probability are loc + scale * `of(Q0)`, or the same without loc if they
  /// do not shift.
  bool shifts() const { return kind != Kind::scale && kind != Kind::sd; }
  double of(const Law& base) const;
  /// Its change with each part of a move.
  Column gradient(const LocalModel& local) const;
};

/// Those of the quantiles, and then of the return periods.
std::vector<Probability> probabilities_of(const InferenceOptions& options);

/// The parameters, then the mean and sd.
std::vector<Quantity> parameters_and_moments(const Model& model);

}  // namespace wasserfit::detail
