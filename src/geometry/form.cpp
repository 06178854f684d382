#include "geometry/form.hpp"

#include <algorithm>
#include <cmath>

#include "families/definition.hpp"
#include "geometry/form_law.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {

SamplePointer sample_of(const Distribution& distribution) {
  return std::dynamic_pointer_cast<const Observations>(distribution.law());
}

bool holds_logs(const Distribution& distribution) {
  const SamplePointer sample = sample_of(distribution);
  return sample && sample->holds_logs();
}

SamplePointer moved_sample(const SamplePointer& sample, double loc, double scale) {
  if (loc == 0 && scale == 1 && sample->blur() == nullptr) {
    return sample;
  }
  Observations::Parts parts{.values = Buffer(sample->size()),
                            .weights = {sample->weights().begin(), sample->weights().end()},
                            .weighting = sample->weighting()};
  const auto values = parts.values.span();
  std::ranges::transform(sample->values(), values.begin(),
                         [=](double x) { return loc + scale * x; });
  if (!std::isfinite(values.back() - values.front())) {
    fail("the values span more than a double can hold; use a larger unit");
  }
  return std::make_shared<const Observations>(std::move(parts));
}

std::optional<SharedShape> shared_shape(const std::vector<Distribution>& distributions) {
  std::optional<SharedShape> shared;
  for (const Distribution& distribution : distributions) {
    auto member = member_of(distribution);
    if (!member || member->log || family_of(member->model) == nullptr) {
      return std::nullopt;
    }
    const double loc = member->params["loc"];
    const double scale = member->params["scale"];
    member->params.set("loc", 0);
    member->params.set("scale", 1);
    if (!shared) {
      shared.emplace(SharedShape{*member, {}, {}});
    }
    if (family_of(member->model) != family_of(shared->standard.model) ||
        !std::ranges::equal(member->params, shared->standard.params)) {
      return std::nullopt;
    }
    shared->locs.push_back(loc);
    shared->scales.push_back(scale);
  }
  return shared;
}

Form form_of(const Distribution& distribution) {
  if (const SamplePointer sample = sample_of(distribution)) {
    return {.steps = moved_sample(sample, 0, 1)};
  }
  if (const auto* made = dynamic_cast<const FormLaw*>(distribution.law().get())) {
    return made->form();
  }
  const auto member = member_of(distribution);
  if (!member || member->log || family_of(member->model) == nullptr) {
    return {.smooth = {{distribution.law()}}};
  }
  Form form =
      form_of(Distribution(family_of(member->model)->standard(values_in_order(member->params))));
  const double scale = member->params["scale"];
  form.loc = member->params["loc"] + scale * form.loc;
  form.steps = form.steps ? moved_sample(form.steps, 0, scale) : nullptr;
  for (Term& term : form.smooth) {
    term.scale *= scale;
  }
  return form;
}

}  // namespace wasserfit::detail
