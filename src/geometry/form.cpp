#include "geometry/form.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/numeric_law.hpp"
#include "families/definition.hpp"
#include "geometry/spread.hpp"
#include "observations/sample_checks.hpp"

namespace wasserfit::detail {
namespace {

/// The law of a form that has smooth terms.
class FormLaw final : public NumericLaw {
 public:
  explicit FormLaw(Form form) : form_(std::move(form)), terms_(form_.smooth) {
    if (form_.steps) {
      terms_.push_back({form_.steps});
    }
  }

  const Form& form() const { return form_; }

  double quantile(Probability p) const override { return form_.loc + sum(&Law::quantile, p); }
  double mean() const override { return form_.loc + sum(&Law::mean); }
  double sd() const override {
    return sd_.get([this] { return moments_between(form_, {}, {.threads = 1}).sd; });
  }
  double integral(Probability p) const override { return sum(&Law::integral, p); }
  std::vector<Probability> breakpoints() const override { return breakpoints_of(terms_); }
  double upper_resolution() const override { return resolution_of(terms_); }
  bool slow() const override { return true; }

  // 1 / density is Q', the sum of the terms' slopes. A step of the sample is a gap in the support.
  double log_density(double x) const override {
    const Probability p = cdf(x);
    if (p.tail() == 0 && x != quantile(p)) {
      return -infinity;
    }
    if (form_.steps && p.tail() > 0) {
      const auto before = Probability::from_logit(p.logit() - 1e-12);
      const auto after = Probability::from_logit(p.logit() + 1e-12);
      if (form_.steps->quantile(before) < form_.steps->quantile(after) && quantile(before) < x &&
          x < quantile(after)) {
        return -infinity;
      }
    }
    double slope = 0;
    for (const auto& [law, scale] : form_.smooth) {
      const double at = law->quantile(p);
      slope += std::isinf(at) ? infinity : scale * std::exp(-law->log_density(at));
    }
    return -std::log(slope);
  }

 private:
  double sum(auto part, auto... arguments) const {
    double total = 0;
    for (const auto& [law, scale] : terms_) {
      total += scale * std::invoke(part, *law, arguments...);
    }
    return total;
  }

  Form form_;
  /// The smooth terms and the steps.
  std::vector<Term> terms_;
  Lazy<double> sd_;
};

/// Empty unless the distribution is loc + scale * the standard law of a family.
std::optional<Member> placed_member(const Distribution& distribution) {
  const auto member = member_of(distribution);
  return member && !member->log && family_of(member->model) != nullptr ? member : std::nullopt;
}

}  // namespace

void require_complete(const Distribution& distribution) {
  if (const auto* sample = dynamic_cast<const Observations*>(distribution.law().get())) {
    sample->require_complete("transport");
  }
}

SamplePointer sample_of(const Distribution& distribution) {
  require_complete(distribution);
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
  std::ranges::transform(sample->values(), parts.values.span().begin(),
                         [=](double x) { return loc + scale * x; });
  return std::make_shared<const Observations>(checked_span(std::move(parts)));
}

std::optional<SharedShape> shared_shape(const std::vector<Distribution>& distributions) {
  std::optional<SharedShape> shared;
  for (const Distribution& distribution : distributions) {
    auto member = placed_member(distribution);
    if (!member) {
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
  const auto member = placed_member(distribution);
  if (!member) {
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

LawPointer law_of(Form form) {
  if (form.smooth.empty()) {
    return moved_sample(form.steps, form.loc, 1);
  }
  return std::make_shared<const FormLaw>(std::move(form));
}

}  // namespace wasserfit::detail
