#pragma once

// `Record` and `Params` cross as plain dictionaries, lists and scalars, and an `Execution` comes as
// a number of threads.

#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>

#include "wasserfit/record.hpp"

namespace wasserfit::python {

/// A message may quote a name that was cut in the middle of a character.
nanobind::object object_of(std::string_view text);
nanobind::object object_of(const Record& record);
nanobind::object object_of(const Params& params);
/// Each throws for a type that has no place in it.
void read(nanobind::handle from, Record& to);
void read(nanobind::handle from, Params& to);
/// Its `progress` runs Python's signal handlers, so that Ctrl-C ends the job.
void read(nanobind::handle from, Execution& to);

template <class Plain>
inline constexpr std::nullptr_t python_type = nullptr;
template <>
inline constexpr auto python_type<Record> = nanobind::detail::const_name("typing.Any");
template <>
inline constexpr auto python_type<Params> = nanobind::detail::const_name("dict[str, float]");
template <>
inline constexpr auto python_type<Execution> = nanobind::detail::const_name("int");

}  // namespace wasserfit::python

namespace nanobind::detail {

template <class Plain>
  requires requires { wasserfit::python::python_type<Plain>.text; }
struct type_caster<Plain> {
  NB_TYPE_CASTER(Plain, wasserfit::python::python_type<Plain>)

  bool from_python(handle from, std::uint32_t, cleanup_list*) noexcept try {
    wasserfit::python::read(from, value);
    return true;
  } catch (const std::exception&) {
    return false;
  }

  static handle from_cpp(const Plain& from, rv_policy, cleanup_list*) noexcept try {
    return wasserfit::python::object_of(from).release();
  } catch (const std::exception&) {
    return {};
  }
};

}  // namespace nanobind::detail
