#include <cmath>

#include "numerics/text.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit {

MapTally& MapTally::operator+=(const MapTally& other) {
  values += other.values;
  clamped += other.clamped;
  infinite += other.infinite;
  negative += other.negative;
  over_traces += other.over_traces;
  in_short_series += other.in_short_series;
  if (other.tie_share > tie_share) {
    tie = other.tie;
    tie_share = other.tie_share;
  }
  unmapped_groups.insert(unmapped_groups.end(), other.unmapped_groups.begin(),
                         other.unmapped_groups.end());
  unmapped += other.unmapped;
  return *this;
}

std::vector<Warning> MapTally::warnings() const {
  using detail::join;
  constexpr double large_tie = 0.05 + 1e-12;
  constexpr std::size_t most_named = 5;
  std::vector<Warning> all;
  const auto add = [&](const char* code, std::uint64_t count, std::string_view fate) {
    if (count > 0) {
      all.push_back(
          {code, join(count, " of ", values, values == 1 ? " value " : " values ", fate)});
    }
  };
  const auto named = std::span(unmapped_groups).first(std::min(unmapped_groups.size(), most_named));
  const std::size_t unnamed = unmapped_groups.size() - named.size();
  add("missing_group", unmapped,
      join("got no image, since the source or the target has no values for ",
           detail::list_of(named, [](const std::string& label) { return join("'", label, "'"); }),
           unnamed > 0 ? join(" and ", unnamed, " more") : ""));
  if (tie_share > large_tie) {
    all.push_back({"large_tie",
                   join("a tie at ", tie, " holds ", std::round(1000 * tie_share) / 10,
                        "% of a source, and all such values get one image, so the result will not "
                        "have the target's distribution; `split_ties` spreads them")});
  }
  add("outside_range", clamped,
      "lay outside the range of the source, and went where its nearer end goes; `extrapolate` "
      "carries that end's shift beyond it");
  add("infinite_image", infinite,
      "went to infinity, from the end of the source's support or beyond; map from a sample, or "
      "from a model that allows them");
  add("negative_image", negative,
      "became negative, which the target never is; `delta` ratio keeps the sign");
  add("ratio_to_trace", over_traces,
      "stood where the source is zero or a trace, and got the change of the mean in place of a "
      "ratio to that");
  add("short_series", in_short_series,
      "had too few others to be ranked among; `delta` needs the whole series at once");
  return all;
}

}  // namespace wasserfit
