#include <algorithm>
#include <cmath>

#include "geometry/delta.hpp"
#include "geometry/pairing.hpp"
#include "geometry/plain_map.hpp"
#include "geometry/sorted_series.hpp"
#include "numerics/random.hpp"
#include "numerics/text.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// Fewer values than this say little of their own quantiles.
constexpr std::size_t short_series = 20;

/// FNV-1a, which unlike std::hash is the same everywhere.
std::uint64_t stream_of(std::string_view label) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : label) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
  return hash;
}

/// Gives the values in [first, end) an even place each in `share`, in a random order.
void spread_over(Window share, SortedSeries& series, std::size_t first, std::size_t end,
                 RandomStream& random, std::vector<Probability>& at) {
  const std::size_t count = end - first;
  for (std::size_t i = 0; i < count; ++i) {
    series.swap_places(first + i, first + random.bits() % (i + 1));
    at.push_back(share.at((static_cast<double>(i) + 0.5) / static_cast<double>(count)));
  }
}

}  // namespace

class Transport {
 public:
  Transport(const Distribution& from, const Distribution& to, const MapOptions& options,
            const Execution& execution)
      : from_(from), to_(to), options_(options) {
    if (holds_logs(from) || holds_logs(to)) {
      fail("a summary of logarithms cannot map the values themselves; make it without `log`");
    }
    const Form form = form_of(from);
    const LawPointer source = form.smooth.empty() ? law_of(form) : from.law();
    range_ = {source->quantile(impossible), source->quantile(certain)};
    target_can_be_negative_ = to.law()->quantile(impossible) < 0;
    plain_ = plain_map(from, to, options.split_ties, execution);
    for (const Tie& tie : plain_.ties) {
      if (!options.split_ties && tie.share.length() > unsplit_.share.length() &&
          to.law()->quantile(tie.share.at(1e-6)) < to.law()->quantile(tie.share.at(1 - 1e-6))) {
        unsplit_ = tie;
      }
    }
  }

  const MapOptions& options() const { return options_; }
  bool covers(double x) const { return std::isfinite(x) && x >= range_.lower && x <= range_.upper; }

  /// `label` keys the order of the ties.
  MapTally apply(std::span<const double> values, std::span<double> mapped, std::string_view label,
                 const Execution& execution) const {
    MapTally tally{.tie = unsplit_.value, .tie_share = unsplit_.share.length()};
    Vector kept;
    if (options_.needs_whole_series()) {
      kept.assign(values.begin(), values.end());
      values = kept;
    }
    RandomStream random(Purpose::permutation, options_.seed, stream_of(label));
    if (options_.delta) {
      keep_changes(values, mapped, random, tally, execution);
      count_images(values, mapped, tally);
      return tally;
    }
    std::vector<MapTally> parts(block_count(values.size()));
    for_each_block(
        values.size(), execution, [&](std::size_t i, std::size_t first, std::size_t end) {
          parts[i] =
              map_each(values.subspan(first, end - first), mapped.subspan(first, end - first));
        });
    for (const MapTally& part : parts) {
      tally += part;
    }
    if (options_.split_ties) {
      split_ties(values, mapped, random, execution);
    }
    return tally;
  }

 private:
  MapTally map_each(std::span<const double> given, std::span<double> mapped) const {
    const Vector values(given.begin(), given.end());
    std::ranges::copy(values, mapped.begin());
    plain_.apply(mapped);
    MapTally tally;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double x = values[i];
      if (x < range_.lower || x > range_.upper) {
        if (options_.extrapolate) {
          mapped[i] += x - std::clamp(x, range_.lower, range_.upper);
        } else {
          ++tally.clamped;
        }
      }
    }
    count_images(values, mapped, tally);
    return tally;
  }

  void count_images(std::span<const double> values, std::span<const double> images,
                    MapTally& tally) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
      tally.values += std::isnan(values[i]) ? 0 : 1;
      tally.infinite += std::isinf(images[i]) ? 1 : 0;
      tally.negative += images[i] < 0 && values[i] >= 0 && !target_can_be_negative_ ? 1 : 0;
    }
  }

  void split_ties(std::span<const double> values, std::span<double> mapped, RandomStream& random,
                  const Execution& execution) const {
    SortedSeries series(values);
    std::vector<Probability> at;
    std::vector<std::size_t> places;
    for_each_run(series.values(), [&](std::size_t first, std::size_t end) {
      const double x = series.values()[first];
      const auto tie = std::ranges::lower_bound(plain_.ties, x, {}, &Tie::value);
      if (tie != plain_.ties.end() && tie->value == x) {
        spread_over(tie->share, series, first, end, random, at);
        for (std::size_t i = first; i < end; ++i) {
          places.push_back(series.place(i));
        }
      }
    });
    const Vector images = quantiles_at(to_, at, execution);
    for (std::size_t i = 0; i < images.size(); ++i) {
      mapped[places[i]] = images[i];
    }
  }

  void keep_changes(std::span<const double> values, std::span<double> mapped, RandomStream& random,
                    MapTally& tally, const Execution& execution) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
      check_value(values[i], i, NanPolicy::omit);
      mapped[i] = values[i];
    }
    SortedSeries series(values);
    const std::size_t n = series.size();
    if (n == 0) {
      return;
    }
    std::vector<Probability> at;
    for_each_run(series.values(), [&](std::size_t first, std::size_t end) {
      const Window share{cell_edge(first, n), cell_edge(end, n)};
      if (options_.split_ties) {
        spread_over(share, series, first, end, random, at);
      } else {
        at.insert(at.end(), end - first, share.at(0.5));
      }
    });
    const Vector images = delta_images(series.values(), at, from_, to_, options_, tally, execution);
    for (std::size_t i = 0; i < n; ++i) {
      mapped[series.place(i)] = images[i];
    }
    tally.in_short_series = n < short_series ? n : 0;
  }

  Distribution from_;
  Distribution to_;
  MapOptions options_;
  Interval range_;
  bool target_can_be_negative_ = true;
  PlainMap plain_;
  Tie unsplit_;
};

}  // namespace detail

std::string_view name_of(Delta delta) { return delta == Delta::ratio ? "ratio" : "difference"; }

TransportMap::TransportMap(const Distribution& from, const Distribution& to,
                           const Execution& execution)
    : TransportMap(from, to, {}, execution) {}

TransportMap::TransportMap(const Distribution& from, const Distribution& to,
                           const MapOptions& options, const Execution& execution)
    : transport_(std::make_shared<detail::Transport>(from, to, options, execution)) {}

double TransportMap::operator()(double x) const {
  if (transport_->options().delta) {
    detail::fail("`delta` ranks a value among the others, so give the whole series to apply");
  }
  apply({&x, 1}, {&x, 1});
  return x;
}

MapTally TransportMap::apply(std::span<const double> values, std::span<double> mapped,
                             const Execution& execution) const {
  detail::check_room(values.size(), mapped.size());
  return transport_->apply(values, mapped, {}, execution);
}

bool TransportMap::covers(double x) const { return transport_->covers(x); }

MapTally map_groups(std::span<const double> values, std::span<const std::size_t> places,
                    const std::vector<MapGroup>& groups, std::span<double> mapped,
                    const MapOptions& options, const Execution& execution) {
  using namespace detail;
  check_room(values.size(), mapped.size());
  if (places.size() != values.size()) {
    fail("there are ", values.size(), " values but ", places.size(), " labels");
  }
  std::vector<std::vector<std::size_t>> members(groups.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (places[i] >= groups.size()) {
      fail("the value at index ", i, " is in group ", places[i], ", of ", groups.size());
    }
    mapped[i] = values[i];
    if (!std::isnan(values[i])) {
      members[places[i]].push_back(i);
    }
  }
  std::vector<MapTally> tallies(groups.size());
  parallel_for(groups.size(), execution, [&](std::size_t g, const Execution& inner) {
    const auto& [label, from, to] = groups[g];
    const std::size_t count = members[g].size();
    Vector series(count, not_a_number);
    if (count > 0 && from && to) {
      std::ranges::transform(members[g], series.begin(), [&](std::size_t i) { return values[i]; });
      try {
        tallies[g] = Transport(*from, *to, options, inner).apply(series, series, label, inner);
      } catch (const Error& error) {
        fail("in group '", label, "', ", error.what());
      }
    } else if (count > 0) {
      tallies[g] = {.values = count, .unmapped_groups = {label}, .unmapped = count};
    }
    for (std::size_t i = 0; i < count; ++i) {
      mapped[members[g][i]] = series[i];
    }
  });
  MapTally tally;
  for (const MapTally& each : tallies) {
    tally += each;
  }
  if (tally.unmapped > 0 && tally.unmapped == tally.values) {
    fail("no group, such as '", tally.unmapped_groups.front(),
         "', has values in both the source and the target; labels must be written alike in all");
  }
  return tally;
}

std::vector<Move> transport_plan(const Sample& from, const Sample& to) {
  std::vector<Move> plan;
  detail::for_each_pair(*detail::sample_of(from), *detail::sample_of(to),
                        [&](double x, double y, double mass) {
                          if (plan.empty() || plan.back().from != x || plan.back().to != y) {
                            plan.push_back({x, y, 0});
                          }
                          plan.back().mass += mass;
                        });
  return plan;
}

}  // namespace wasserfit
