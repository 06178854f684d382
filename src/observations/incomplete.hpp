#pragma once

#include "observations/bounds.hpp"
#include "observations/observations.hpp"

namespace wasserfit::detail {

/// Censored, binned or truncated observations. Their values are those of `likeliest_steps`: a bin
/// stands at its middle, and an open cell just past its limit.
class Incomplete final : public Observations {
 public:
  explicit Incomplete(Bounds bounds) : Incomplete(Stepped(std::move(bounds))) {}

  std::uint64_t n() const override { return static_cast<std::uint64_t>(bounds_.n); }
  const Observations& logs(const Execution& execution) const override;
  const Observations& positives() const override;
  std::string why_not_listed() const override;

  bool complete() const override { return false; }
  std::uint64_t censored() const override;
  bool truncated() const override { return bounds_.truncated(); }
  Interval truncation() const override;
  Interval bounds(std::size_t i) const override { return {steps_[i].lower, steps_[i].upper}; }
  Window known() const override;
  Window identified() const override;
  std::size_t informative() const override;
  Cells cells(Detail detail) const override { return bounds_.cells(detail); }

 private:
  struct Stepped {
    explicit Stepped(Bounds record);

    Bounds bounds;
    Cells steps;
  };

  explicit Incomplete(Stepped stepped);
  std::shared_ptr<const Observations> from(std::size_t first) const override;
  std::shared_ptr<const Marks> make_marks(Window window) const override;

  Bounds bounds_;
  Cells steps_;
  Lazy<std::shared_ptr<const Observations>> logs_;
};

/// Plain observations if the bounds are complete. They must be sorted.
std::shared_ptr<const Observations> observations_of(Bounds bounds);

}  // namespace wasserfit::detail
