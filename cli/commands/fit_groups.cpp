#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/dataset.hpp"
#include "output/fit_text.hpp"
#include "output/group_writer.hpp"
#include "wasserfit/batch.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {
namespace {

/// Only so many results are held at a time.
constexpr std::size_t groups_a_block = 2048;

BatchOptions batch_options(const Arguments& arguments, bool plain) {
  BatchOptions options{.fit = arguments.fit,
                       .warning_messages = true,
                       .distributions = arguments.format == Format::json};
  // Standard errors cost far more than the fits, and the text does not show them.
  if (plain && arguments.format == Format::text && arguments.inference.draws == 0 &&
      arguments.inference.at.empty()) {
    options.quantiles = arguments.inference.quantiles;
    options.return_periods = arguments.inference.return_periods;
    options.tail = arguments.inference.tail;
    options.per_year = arguments.inference.per_year;
  } else {
    options.inference = arguments.inference;
  }
  return options;
}

Batch fit_plain(const Dataset& dataset, std::size_t first, std::size_t count, const Family& model,
                BatchOptions options, const Execution& execution) {
  std::vector<std::size_t> offsets(count + 1);
  for (std::size_t i = 0; i <= count; ++i) {
    offsets[i] = dataset.offsets()[first + i] - dataset.offsets()[first];
  }
  const SampleOptions weighted = dataset.sample_options(first, count);
  options.counts = weighted.counts;
  options.weights = weighted.weights;
  return fit_many(dataset.values(first, count), RaggedLayout{offsets}, model, options, execution);
}

/// All groups share the table's titles, so their rows are judged together.
Wording wording_of(const Dataset& dataset, const Family& model, const Arguments& arguments) {
  if (arguments.format != Format::text || arguments.has_any(dated_options)) {
    return {};
  }
  const std::size_t all = dataset.groups().size();
  const Sample rows = about(dataset.origin().name, [&] {
    return Sample(dataset.values(0, all), dataset.sample_options(0, all),
                  {.threads = arguments.threads});
  });
  return is_life_study(rows, arguments.inference, &model)
             ? Wording::of_lives(model, arguments.fit.log, arguments.inference)
             : Wording();
}

}  // namespace

void fit_groups(Input& input, const Family& model, const Arguments& arguments) {
  const Dataset dataset(input, arguments);
  const std::vector<Group>& groups = dataset.groups();
  const bool plain = dataset.plain();
  Origin subject = dataset.origin();
  subject.taken = description_of(arguments.rows.extremes);
  const bool incomplete = !dataset.sample_options(0, groups.size()).upper.empty() ||
                          arguments.has_any(incomplete_options);
  GroupWriter writer(
      model, arguments,
      fmt::format("{} fitted to {}: {}", fitted_name(arguments),
                  subject_text(subject, arguments.fit), counted(groups.size(), "group")),
      incomplete, incomplete ? wording_of(dataset, model, arguments) : Wording());
  const BatchOptions options = batch_options(arguments, plain);
  Provenance provenance = subject.provenance();
  for (std::size_t first = 0; first < groups.size(); first += groups_a_block) {
    const std::size_t count = std::min(groups_a_block, groups.size() - first);
    const Execution execution{
        .threads = arguments.threads, .progress = [&](double share) {
          const auto done = first + static_cast<std::size_t>(share * static_cast<double>(count));
          show_progress(fmt::format("fitting: {} of {} groups", done, groups.size()));
        }};
    std::vector<Origin> origins(count);
    const auto sample_of = [&](std::size_t i) {
      origins[i] = dataset.origin_of_group(first + i);
      return dataset.sample(first + i, origins[i], 1);
    };
    const Batch batch = plain ? fit_plain(dataset, first, count, model, options, execution)
                              : fit_many(count, sample_of, model, options, execution);
    for (std::size_t i = 0; i < count; ++i) {
      provenance.group = groups[first + i].label;
      provenance.missing = groups[first + i].missing;
      writer.add(with_flags(origins[i].added_to(record_of(batch, i, model, options, provenance))));
    }
    writer.flush();
  }
  writer.finish();
  if (writer.fitted() == 0) {
    throw Error(input.name() + ": no group could be fitted");
  }
}

}  // namespace wasserfit::cli
