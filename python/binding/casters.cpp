#include <chrono>

#include "binding.hpp"

namespace wasserfit::python {
namespace {

struct ObjectMaker {
  nb::object operator()(std::monostate) const { return nb::none(); }
  nb::object operator()(const std::string& text) const { return object_of(text); }
  nb::object operator()(const auto& other) const { return nb::cast(other); }
  nb::object operator()(const Record::Fields& fields) const {
    nb::dict dict;
    for (const auto& [name, field] : fields) {
      dict[object_of(name)] = object_of(field);
    }
    return dict;
  }
};

}  // namespace

nb::object object_of(std::string_view text) {
  return nb::steal(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

nb::object object_of(const Record& record) { return std::visit(ObjectMaker(), record.value); }

nb::object object_of(const Params& params) {
  nb::dict dict;
  for (const auto& [name, value] : params) {
    dict[object_of(name)] = value;
  }
  return dict;
}

void read(nb::handle from, Record& to) {
  if (nb::isinstance<nb::dict>(from)) {
    auto& fields = to.value.emplace<Record::Fields>();
    for (const auto& [name, field] : nb::borrow<nb::dict>(from)) {
      read(field, fields.emplace_back(nb::cast<std::string>(name), Record()).second);
    }
  } else if (nb::isinstance<nb::bool_>(from)) {
    to.value = nb::cast<bool>(from);
  } else if (nb::isinstance<nb::int_>(from)) {
    to.value = nb::cast<std::uint64_t>(from);
  } else if (nb::isinstance<nb::float_>(from)) {
    to.value = nb::cast<double>(from);
  } else if (nb::isinstance<nb::str>(from)) {
    to.value = nb::cast<std::string>(from);
  } else if (!from.is_none()) {
    auto& list = to.value.emplace<Record::List>();
    for (const nb::handle item : from) {
      read(item, list.emplace_back());
    }
  }
}

void read(nb::handle from, Params& to) {
  for (const auto& [name, value] : nb::cast<nb::dict>(from)) {
    to.set(nb::cast<std::string_view>(name), nb::cast<double>(value));
  }
}

void read(nb::handle from, Execution& to) {
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread costs its whole switch interval, so it is done seldom.
  constexpr std::chrono::milliseconds interval(50);
  to.threads = nb::cast<unsigned>(from);
  to.progress = [interval](double) {
    thread_local Clock::time_point next;
    if (Clock::now() >= next) {
      const nb::gil_scoped_acquire acquire;
      next = Clock::now() + interval;
      if (acquire.is_valid() && PyErr_CheckSignals() != 0) {
        throw nb::python_error();
      }
    }
  };
}

WarningPairs pairs_of(const std::vector<Warning>& warnings) {
  WarningPairs pairs;
  pairs.reserve(warnings.size());
  for (const Warning& warning : warnings) {
    pairs.emplace_back(warning.code, warning.message);
  }
  return pairs;
}

nb::dict dict_of(std::initializer_list<Item> items) {
  nb::dict dict;
  for (const auto& [name, value] : items) {
    dict[name] = value;
  }
  return dict;
}

}  // namespace wasserfit::python
