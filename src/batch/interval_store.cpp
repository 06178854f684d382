#include "batch/interval_store.hpp"

#include "numerics/text.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr std::size_t parts = 5;

}  // namespace

const IntervalTable* IntervalStore::add_table(std::size_t length,
                                              std::unique_ptr<const IntervalTable> table) {
  entries_.resize(table ? series_ : entries_.size());
  return (tables_[length] = std::move(table)).get();
}

void IntervalStore::add(std::size_t series, const Inference& inference) {
  Vector figures;
  figures.reserve(parts * quantities_);
  const auto append = [&](const Estimate& each) {
    for (const std::optional<double>& part : {std::optional(each.estimate), each.standard_error,
                                              each.corrected, each.lower, each.upper}) {
      figures.push_back(part.value_or(not_a_number));
    }
  };
  std::ranges::for_each(inference.params, append, &Named<Estimate>::Entry::second);
  std::ranges::for_each(std::array{inference.mean, inference.sd}, append);
  std::ranges::for_each(inference.quantiles, append);
  std::ranges::for_each(inference.probabilities, append);
  const std::scoped_lock lock(mutex_);
  singles_.emplace(series, std::move(figures));
}

Vector IntervalStore::figures(std::size_t quantity, BatchIntervals::Part part) const {
  if (quantity >= quantities_) {
    fail("this batch has ", quantities_, " quantities, and no number ", quantity);
  }
  Vector values(series_, not_a_number);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].length > 0) {
      values[i] = tables_.at(entries_[i].length)->figure(entries_[i], quantity, part);
    }
  }
  for (const auto& [series, all] : singles_) {
    values[series] = all[parts * quantity + static_cast<std::size_t>(part)];
  }
  return values;
}

}  // namespace detail

std::vector<double> BatchIntervals::figures(std::size_t quantity, Part part) const {
  return store_->figures(quantity, part);
}

}  // namespace wasserfit
