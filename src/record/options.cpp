#include <algorithm>

#include "record/tables.hpp"

namespace wasserfit {

template <class Options>
std::span<const Field<Options>> OptionTable<Options>::rows() {
  return detail::table<Options>;
}

template <class Options>
Record OptionTable<Options>::get(const Options& options) {
  Record record;
  for (const Field<Options>& row : rows()) {
    record.set(row.name, row.get(options));
  }
  return record;
}

template <class Options>
void OptionTable<Options>::set(Options& options, std::string_view name, const Record& value) {
  const auto found = std::ranges::find(rows(), name, &Field<Options>::name);
  if (found == rows().end()) {
    detail::fail("there is no option '", name, "'; choose from ",
                 detail::list_of(rows(), [](const auto& row) { return row.name; }));
  }
  try {
    found->set(options, value);
  } catch (const Error& error) {
    const std::string option = detail::join("`", name, "` ");
    const bool named = std::string_view(error.what()).find(option) != std::string_view::npos;
    detail::fail(named ? "" : option, error.what());
  }
}

template struct OptionTable<FitOptions>;
template struct OptionTable<InferenceOptions>;
template struct OptionTable<CompareOptions>;
template struct OptionTable<MapOptions>;
template struct OptionTable<StudyOptions>;

}  // namespace wasserfit
