#pragma once

// The module only translates. The package checks and converts what users give it, and wraps the
// plain dictionaries that come back.
//
// One rule prevents deadlock: the GIL is released for every call that can reach a distribution.
// Such a call may wait on a thread, or on a mutex whose holder is waiting to call back into Python.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wasserfit/execution.hpp"
#include "wasserfit/named.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit::python {

namespace nb = nanobind;

template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Values = Vector<double>;
using OptionalValues = std::optional<Values>;
using Pairs = std::vector<std::pair<std::string, double>>;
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

/// Its `progress` runs Python's signal handlers, so that Ctrl-C ends the job.
Execution interruptible(unsigned threads);

/// Runs `job(execution)` without the GIL.
auto run(unsigned threads, const auto& job) {
  const nb::gil_scoped_release release;
  return job(interruptible(threads));
}

/// A NumPy array that takes over the vector's memory.
template <class T>
nb::object array_of(std::vector<T> values) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const nb::capsule owner(
      owned.get(), [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  std::vector<T>& kept = *owned.release();
  return nb::ndarray<nb::numpy, T, nb::ndim<1>>(kept.data(), {kept.size()}, owner).cast();
}

/// A value under a name, for `record`.
struct Field {
  Field(const char* label, nb::object object) : name(label), value(std::move(object)) {}
  Field(const char* label, nb::dict dict) : name(label), value(std::move(dict)) {}
  Field(const char* label, nb::list list) : name(label), value(std::move(list)) {}
  template <class T>
  Field(const char* label, const T& other)
      : name(label), value(nb::cast(other, nb::rv_policy::copy)) {}

  const char* name;
  nb::object value;
};

nb::dict record(std::initializer_list<Field> fields);

template <class T>
nb::dict dict_of(const Named<T>& named, const auto& convert) {
  nb::dict dict;
  for (const auto& [name, value] : named) {
    dict[nb::cast(name)] = convert(value);
  }
  return dict;
}

nb::dict dict_of(const Params& params);
Params params_of(const Pairs& pairs);

void bind_distributions(nb::module_& module);
void bind_fits(nb::module_& module);
void bind_geometry(nb::module_& module);
void bind_batch(nb::module_& module);

}  // namespace wasserfit::python
