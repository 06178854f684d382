#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "numerics/text.hpp"
#include "wasserfit/record.hpp"

namespace wasserfit {
namespace {

template <class Value>
[[gnu::noinline]] const Value& empty_for(const Record& other) {
  static constexpr std::array kinds{"null", "true or false", "a whole number", "a number",
                                    "text", "a list",        "named values"};
  static const Value empty = {};
  if (!other.is_null()) {
    detail::fail("must be ", kinds.at(Record{empty}.value.index()), ", not ",
                 kinds.at(other.value.index()));
  }
  return empty;
}

template <class Value>
const Value& held_by(const Record& record) {
  const Value* value = std::get_if<Value>(&record.value);
  return value != nullptr ? *value : empty_for<Value>(record);
}

}  // namespace

bool Record::flag() const { return held_by<bool>(*this); }
const std::string& Record::text() const { return held_by<std::string>(*this); }
const Record::List& Record::list() const { return held_by<List>(*this); }
const Record::Fields& Record::fields() const { return held_by<Fields>(*this); }

std::uint64_t Record::whole() const {
  if (kind() != Kind::number) {
    return held_by<std::uint64_t>(*this);
  }
  if (!(number() >= 0 && number() < 0x1p64 && number() == std::floor(number()))) {
    detail::fail("must be a whole number from 0 to 2**64 - 1, not ", number());
  }
  return static_cast<std::uint64_t>(number());
}

double Record::number() const {
  using Double = std::numeric_limits<double>;
  if (kind() == Kind::text && (text() == "inf" || text() == "-inf")) {
    return text() == "inf" ? Double::infinity() : -Double::infinity();
  }
  if (kind() == Kind::whole) {
    return static_cast<double>(whole());
  }
  return is_null() ? Double::quiet_NaN() : held_by<double>(*this);
}

const Record& Record::operator[](std::string_view name) const {
  static constinit const Record null;
  for (const auto& [key, field] : fields()) {
    // The first letter settles most comparisons without a call.
    if (key.size() == name.size() && (name.empty() || key[0] == name[0]) && key == name) {
      return field;
    }
  }
  return null;
}

void Record::set(std::string_view name, Record field) {
  Fields& all = is_null() ? value.emplace<Fields>() : std::get<Fields>(value);
  if (const auto found = std::ranges::find(all, name, &Fields::value_type::first);
      found != all.end()) {
    found->second = std::move(field);
  } else {
    all.emplace_back(name, std::move(field));
  }
}

}  // namespace wasserfit
