#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "distribution/law.hpp"
#include "numerics/buffer.hpp"
#include "numerics/lazy.hpp"
#include "observations/cells.hpp"
#include "wasserfit/execution.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit::detail {

class Rule;
struct Marks;
struct Buckets;

enum class Weighting : std::uint8_t { none, counts, weights };

inline constexpr double max_total_count = 1e15;

/// Each throws if the item at `index` of the caller's input is not allowed.
void check_value(double value, std::size_t index, NanPolicy policy);
void check_weight(double weight, std::size_t index, Weighting weighting);

/// The mean is held as centre + offset, so that a large offset in the data costs no digits.
struct Moments {
  double centre = 0;
  double offset = 0;
  double sd = 0;

  double mean() const { return centre + offset; }
  double mean_less(double x) const { return (centre - x) + offset; }
};

/// Indices from `first` to `last`, both included.
struct Ranks {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Whatever is fitted: sorted values as a step quantile function, in which value i holds on
/// (edge(i), edge(i + 1)]. This class is the values themselves; a kind that knows less overrides
/// the virtual members, and no other code asks which kind it has.
class Observations : public Law {
 public:
  struct Parts {
    /// Finite, ascending, not empty, and with a finite range.
    Buffer values;
    /// Positive; empty if `weighting` is none.
    std::vector<double> weights = {};
    Weighting weighting = Weighting::none;
    std::uint64_t missing = 0;
    bool from_logs = false;
  };

  explicit Observations(Parts parts);

  std::span<const double> values() const { return parts_.values.span(); }
  std::span<const double> weights() const { return parts_.weights; }
  Weighting weighting() const { return parts_.weighting; }
  std::uint64_t missing() const { return parts_.missing; }
  std::size_t size() const { return values().size(); }
  virtual std::uint64_t n() const;
  virtual double effective_n() const { return effective_n_; }
  /// Whether `values()` are the logarithms of what was observed.
  virtual bool holds_logs() const { return false; }
  /// One of `values()`, or a bound of it, as it was observed.
  double as_observed(double x) const { return holds_logs() ? std::exp(x) : x; }
  /// `holds_logs`, or made by `logs()`: any rounding was then done on another scale.
  bool is_logarithmic() const { return parts_.from_logs || holds_logs(); }
  /// The logarithms. Throws if they cannot be had.
  virtual const Observations& logs(const Execution& execution) const;
  /// Those above zero. Throws if there are none, or if any is negative.
  virtual const Observations& positives() const;

  /// Throws unless `values()` were themselves observed, which `job` needs.
  virtual void require_values(std::string_view /*job*/) const {}
  /// Why the observations cannot be listed one by one, to be simulated or permuted; or empty.
  virtual std::string why_not_listed() const;
  /// What the variance of a mean takes from value i, given the share of the probability it has.
  virtual double variance_weight(double share) const;
  /// If each value stands for others near it: how far they lie from it, and their W2 distance.
  virtual const Buckets* blur() const { return nullptr; }
  virtual std::optional<double> distance_from_values() const { return std::nullopt; }

  /// Whether none is censored or truncated. The next throws unless so, which `job` needs.
  virtual bool complete() const { return true; }
  void require_complete(std::string_view job) const;
  virtual std::uint64_t censored() const { return 0; }
  /// Whether some value could have gone unseen.
  virtual bool truncated() const { return false; }
  /// Outside it, no value could have been seen.
  virtual Interval truncation() const { return {-infinity, infinity}; }
  /// What is known of value i.
  virtual Interval bounds(std::size_t i) const { return {values()[i], values()[i]}; }
  bool is_exact(std::size_t i) const { return bounds(i).lower == bounds(i).upper; }
  /// The probabilities whose quantiles are known on both sides.
  virtual Window identified() const { return {}; }
  /// No more parameters than this can be told from the data.
  virtual std::size_t informative() const { return size(); }
  /// The terms of a likelihood.
  virtual Cells cells(Detail detail) const;

  /// The probability below value i, for i up to `size()`.
  Probability edge(std::size_t i) const;
  /// The probability that value i has inside the window.
  double share(std::size_t i, Window window = {}) const {
    return window.clamp(edge(i + 1)) - window.clamp(edge(i));
  }
  /// `edge(i).lower` or `.upper` for every i; empty without weights.
  std::span<const double> edges(bool upper) const { return upper ? above_ : below_; }
  /// The first i whose edge is above p, or not below it.
  std::size_t first_edge_above(Probability p) const;
  std::size_t first_edge_from(Probability p) const;
  /// The values that have probability inside the window.
  Ranks ranks(Window window) const;
  /// How many observations the values in [first, end) stand for.
  std::uint64_t observations(std::size_t first, std::size_t end) const;

  /// Each is computed once, and kept until another window is asked for.
  Moments moments(Window window, const Execution& execution = {.threads = 1}) const;
  std::shared_ptr<const Rule> rule(Window window, const Execution& execution) const;
  /// Null if the ranks have no known law, for the reason in `why_not_listed`.
  std::shared_ptr<const Marks> marks(Window window) const;

  double quantile(Probability p) const override;
  Probability cdf(double x) const override;
  double log_density(double x) const override;
  double density_at(Probability /*p*/) const override { return infinity; }
  double mean() const override { return moments({}).mean(); }
  double sd() const override { return moments({}).sd; }
  double skewness() const override { return standardised_sum(3); }
  double kurtosis() const override { return standardised_sum(4); }
  double integral(Probability p) const override;
  std::vector<Probability> breakpoints() const override;
  Restriction restricted(Window window) const override;

 protected:
  /// The same kind of observations, from value `first` on.
  virtual std::shared_ptr<const Observations> from(std::size_t first) const;
  virtual std::shared_ptr<const Marks> make_marks(Window window) const;
  Parts parts_from(std::size_t first) const;
  virtual Moments compute_moments(Window window, const Execution& execution) const;
  /// From the sums, over the window, of d and d^2 for d = (x - centre) * factor.
  static Moments moments_from(double first, double second, Window window, double centre,
                              double factor);

 private:
  double standardised_sum(int power) const;

  Parts parts_;
  double total_weight_ = 0;
  double effective_n_ = 0;
  std::vector<double> below_;
  std::vector<double> above_;

  Latest<Window, Moments> moments_;
  Latest<Window, std::shared_ptr<const Rule>> rule_;
  Latest<Window, std::shared_ptr<const Marks>> marks_;
  Lazy<std::shared_ptr<const Observations>> logs_;
  Lazy<std::shared_ptr<const Observations>> positives_;
  Lazy<Restriction> whole_;
};

}  // namespace wasserfit::detail
