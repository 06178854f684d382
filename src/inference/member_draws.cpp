#include "inference/member_draws.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "numerics/interpolant.hpp"

namespace wasserfit::detail {
namespace {

/// The quantile function of a first-order move. It may turn back far from the middle, and is held
/// level from there on.
class LinearQuantiles {
 public:
  explicit LinearQuantiles(const LocalModel& local)
      : middle_(std::lround((std::clamp(local.window().at(0.5).logit(), -reach, reach) + reach) /
                            spacing)) {
    const Column logits = Column::LinSpaced(nodes, -reach, reach);
    const auto view = [&](const auto& q) {
      return column_of(logits, [&](double z) { return q(Probability::from_logit(z)); });
    };
    const auto [loc, scale] = local.placement();
    values_ = loc + scale * view(Deviation(*local.base(), {})).array();
    slopes_ = scale * local.tangents(view);
  }

  /// The first and last node between which it rises, a node short of any turn.
  std::pair<Index, Index> rising(const Column& move) const {
    const auto end = [&](Index step) {
      Index node = middle_;
      while (node + step >= 0 && node + step < nodes &&
             (at(node + step, move) - at(node, move)) * static_cast<double>(step) >= 0) {
        node += step;
      }
      return node == middle_ || node == 0 || node == nodes - 1 ? node : node - step;
    };
    return {end(-1), end(1)};
  }

  /// `linear` is the move's own quantile at that logit.
  double quantile(double logit, double linear, const Column& move,
                  std::pair<Index, Index> ends) const {
    const auto [first, last] = ends;
    return first > 0 && logit < logit_at(first)         ? at(first, move)
           : last < nodes - 1 && logit > logit_at(last) ? at(last, move)
                                                        : linear;
  }

  double between_nodes(double logit, const Column& move, std::pair<Index, Index> ends) const {
    const double place =
        (std::clamp(logit, logit_at(ends.first), logit_at(ends.second)) + reach) / spacing;
    const Index node = std::min(static_cast<Index>(place), nodes - 2);
    return std::lerp(at(node, move), at(node + 1, move), place - static_cast<double>(node));
  }

  double logit_of(double x, const Column& move, std::pair<Index, Index> ends) const {
    auto [low, high] = ends;
    if (x < at(low, move) || x >= at(high, move)) {
      return x < at(low, move) ? -infinity : infinity;
    }
    while (high - low > 1) {
      const Index middle = std::midpoint(low, high);
      (at(middle, move) <= x ? low : high) = middle;
    }
    return logit_at(low) + spacing * (x - at(low, move)) / (at(high, move) - at(low, move));
  }

 private:
  static constexpr double reach = 20;
  static constexpr Index nodes = 201;
  static constexpr double spacing = 2 * reach / (nodes - 1);

  static double logit_at(Index node) { return spacing * static_cast<double>(node) - reach; }
  double at(Index node, const Column& move) const {
    return values_[node] + slopes_.row(node).dot(move);
  }

  Index middle_;
  Column values_;
  Matrix slopes_;
};

/// How many interquartile ranges each far tail lies from the median.
Interval tail_lengths(const Law& law) {
  const Deviation q(law, one_half);
  const double unit = q(Probability::from_upper(0.25)) - q(Probability::from_lower(0.25));
  return {-q(Probability::from_lower(1e-6)) / unit, q(Probability::from_upper(1e-6)) / unit};
}

class MemberDraws final : public Draws {
 public:
  MemberDraws(LocalModel local, std::vector<Draw> draws, std::uint64_t n)
      : local_(std::move(local)),
        space_(local_.space().widest()),
        draws_(std::move(draws)),
        first_order_(draws_[0].move.size() > 0) {
    const auto extreme = Probability::from_lower(1 / (static_cast<double>(n) + 1));
    const Interval seen{local_.window().clamp(extreme).logit(),
                        local_.window().clamp(extreme.mirrored()).logit()};
    for (const Draw& draw : draws_) {
      if (is_linear(draw)) {
        const LinearQuantiles& linear = linear_ ? *linear_ : linear_.emplace(local_);
        rising_.resize(draws_.size());
        rising_[static_cast<std::size_t>(&draw - draws_.data())] = linear.rising(draw.move);
      } else if (is_unsettled(draw) && !settled_logits_.contains(draw.limit)) {
        const Interval drawn = tail_lengths(*base_of(draw));
        const Interval fitted = tail_lengths(*local_.base());
        // An estimate at this same end has tails as long, and its longer one runs off.
        const auto runs_off = [](double length, double other, double estimated) {
          return length > other && length >= 0.999 * estimated;
        };
        settled_logits_[draw.limit] = {
            runs_off(drawn.lower, drawn.upper * 0.999, fitted.lower) ? seen.lower : -infinity,
            runs_off(drawn.upper, drawn.lower * 0.999, fitted.upper) ? seen.upper : infinity};
      }
    }
  }

  std::size_t size() const override { return draws_.size(); }
  bool slow() const override {
    return first_order_ && space_.family() != nullptr && local_.base()->slow();
  }

  std::vector<Outcome> outcomes(const Quantity& quantity, std::size_t count) const override {
    std::vector<Outcome> all(count);
    const auto fill = [&](auto outcome_of) {
      for (std::size_t i = 0; i < count; ++i) {
        all[i] = outcome_of(draws_[i], i);
      }
      return std::move(all);
    };
    if (quantity.kind == Quantity::Kind::shape) {
      const Axis& axis = *std::ranges::find(space_.axes(), quantity.parameter, &Axis::parameter);
      return fill([&](const Draw& draw, std::size_t) { return shape_outcome(axis, draw); });
    }
    if (quantity.kind == Quantity::Kind::probability) {
      return fill([&](const Draw& draw, std::size_t i) {
        return Outcome{logit_of(quantity.value, draw, i)};
      });
    }
    if (!quantity.each.empty()) {
      return fill([&](const Draw& draw, std::size_t i) {
        const Quantity own{.p = quantity.each[i]};
        return is_linear(draw)
                   ? Outcome{linear_->between_nodes(own.p.logit(), draw.move, rising_[i])}
                   : member_outcome(own, own.of(*base_of(draw)), draw);
      });
    }
    const double standard = quantity.of(*local_.base());
    const double estimate =
        member_outcome(quantity, standard, {.placement = local_.placement()}).value;
    const Column gradient = linear_ ? quantity.gradient(local_) : Column();
    const Interpolant along_shape(
        [&](double t) { return quantity.of(*space_.base_at({&t, 1})); },
        first_order_ || space_.axes().empty() ? Interval() : space_.box()[0]);
    return fill([&](const Draw& draw, std::size_t i) {
      if (!is_linear(draw) || quantity.is_parameter()) {
        return member_outcome(quantity,
                              draw.base               ? quantity.of(*draw.base)
                              : space_.axes().empty() ? standard
                                                      : along_shape(draw.t),
                              draw);
      }
      const double value = estimate + gradient.dot(draw.move);
      return Outcome{quantity.kind == Quantity::Kind::quantile
                         ? linear_->quantile(quantity.p.logit(), value, draw.move, rising_[i])
                     : quantity.shifts() ? value
                                         : std::max(value, 0.0)};
    });
  }

 private:
  /// Towards a limiting family the distribution settles, though loc and scale may not.
  static bool is_unsettled(const Draw& draw) {
    return draw.limit != nullptr && draw.limit->family.empty();
  }

  /// A shape held at a limiting family no longer offsets the other, and would lighten the tail.
  bool is_linear(const Draw& draw) const {
    return first_order_ && (!draw.base || (draw.limit != nullptr && !is_unsettled(draw)));
  }

  LawPointer base_of(const Draw& draw) const {
    return draw.base ? draw.base : space_.base_at({&draw.t, 1});
  }

  Outcome shape_outcome(const Axis& axis, const Draw& draw) const {
    const double shape = first_order_ ? draw.shapes[axis.parameter()] : axis.shape_at(draw.t);
    const double allowed = std::clamp(shape, axis.range().lower, axis.range().upper);
    return {.value = allowed,
            .cut_short = allowed != shape || (draw.limit != nullptr && axis.at_limit(shape))};
  }

  Outcome member_outcome(const Quantity& quantity, double standard, const Draw& draw) const {
    const auto [loc, scale] = draw.placement;
    const double stretched = standard == 0 ? 0 : scale * standard;
    const double value = quantity.shifts()       ? loc + stretched
                         : std::isnan(stretched) ? infinity
                                                 : stretched;
    if (quantity.kind != Quantity::Kind::quantile) {
      return {.value = value,
              .cut_short = is_unsettled(draw) || (draw.limit != nullptr && draw.limit->diverges &&
                                                  quantity.is_parameter())};
    }
    if (!is_unsettled(draw)) {
      return {value};
    }
    const auto [lowest, highest] = settled_logits_.at(draw.limit);
    return {quantity.p.logit() < lowest    ? -infinity
            : quantity.p.logit() > highest ? infinity
                                           : value};
  }

  double logit_of(double x, const Draw& draw, std::size_t i) const {
    if (is_linear(draw)) {
      return linear_->logit_of(x, draw.move, rising_[i]);
    }
    const double z = (x - draw.placement.loc) / draw.placement.scale;
    const double logit = std::isnan(z) ? z : base_of(draw)->cdf(z).logit();
    const Interval settled =
        is_unsettled(draw) ? settled_logits_.at(draw.limit) : Interval{-infinity, infinity};
    return std::clamp(logit, settled.lower, settled.upper);
  }

  LocalModel local_;
  ShapeSpace space_;
  std::vector<Draw> draws_;
  bool first_order_;
  std::optional<LinearQuantiles> linear_;
  std::vector<std::pair<Index, Index>> rising_;
  /// The data pin the quantiles that they span. Beyond those, a draw without a root has no bound
  /// on the side where the end of the range leaves its tail longest.
  std::map<const Limit*, Interval> settled_logits_;
};

}  // namespace

DrawsPointer member_draws(LocalModel local, std::vector<Draw> draws, std::uint64_t n) {
  return std::make_shared<MemberDraws>(std::move(local), std::move(draws), n);
}

}  // namespace wasserfit::detail
