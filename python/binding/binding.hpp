#pragma once

// The module only translates. The package checks and converts what users give it, and wraps the
// records that come back.
//
// One rule prevents deadlock: the GIL is released for every call that can reach a distribution.
// Such a call may wait on a thread, or on a mutex whose holder is waiting to call back into Python.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "casters.hpp"
#include "wasserfit/record.hpp"

namespace wasserfit::python {

namespace nb = nanobind;

template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Values = Vector<double>;
using OptionalValues = std::optional<Values>;
template <class T>
using Array = nb::ndarray<nb::numpy, T, nb::ndim<1>>;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

template <class T>
std::span<const T> span_of(const Vector<T>& vector) {
  return {vector.data(), vector.size()};
}

inline std::span<const double> span_of(const OptionalValues& values) {
  return values ? span_of(*values) : std::span<const double>();
}

inline SampleOptions sample_options(const OptionalValues& counts, const OptionalValues& weights,
                                    bool omit) {
  return {span_of(counts), span_of(weights), omit ? NanPolicy::omit : NanPolicy::raise};
}

/// A Python exception in a form that the library's `catch (const std::exception&)` lets through.
struct Escaping {
  std::shared_ptr<nb::python_error> error;
};

auto without_gil(const auto& job) {
  const nb::gil_scoped_release release;
  return job();
}

/// A NumPy array that takes over the vector's memory.
template <class T>
Array<T> array_of(std::vector<T> values) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const nb::capsule owner(
      owned.get(), [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  std::vector<T>& kept = *owned.release();
  return {kept.data(), {kept.size()}, owner};
}

/// Takes the options that `Options` has, and leaves the others for another table.
template <class Options>
Options options_of(const Record& named) {
  Options options;
  for (const auto& [name, value] : named.fields()) {
    if (std::ranges::count(OptionTable<Options>::rows(), name, &Field<Options>::name) > 0) {
      OptionTable<Options>::set(options, name, value);
    }
  }
  return options;
}

/// A value under a name, for results that hold arrays and so have no `Record`.
struct Item {
  Item(const char* label, auto&& any)
      : name(label), value(nb::cast(std::forward<decltype(any)>(any))) {}

  const char* name;
  nb::object value;
};

nb::dict dict_of(std::initializer_list<Item> items);

using WarningPairs = std::vector<std::pair<std::string, std::string>>;
WarningPairs pairs_of(const std::vector<Warning>& warnings);

void bind_distributions(nb::module_& module);
void bind_fits(nb::module_& module);
void bind_geometry(nb::module_& module);
void bind_batch(nb::module_& module);
void bind_extremes(nb::module_& module);
void bind_regress(nb::module_& module);

}  // namespace wasserfit::python
