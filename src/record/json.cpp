#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "numerics/text.hpp"
#include "wasserfit/record.hpp"

namespace wasserfit {
namespace {

using Written = nlohmann::ordered_json;
// An ordered object would take quadratic time to read.
using Parsed = nlohmann::json;

constexpr int deepest_json = 32;

bool is_utf8(const std::string& text) {
  using Handler = Written::error_handler_t;
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }) ||
         Written(text).dump(-1, ' ', false, Handler::replace) ==
             Written(text).dump(-1, ' ', false, Handler::ignore);
}

// JSON cannot hold other bytes, and one replacement character for all would merge labels.
std::string with_escaped_bytes(const std::string& text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    escaped +=
        byte < 0x80 ? std::string{c} : std::string{'\\', 'x', digits[byte / 16], digits[byte % 16]};
  }
  return escaped;
}

struct JsonWriter {
  Written operator()(std::monostate) const { return nullptr; }
  Written operator()(const auto& value) const { return value; }
  Written operator()(const std::string& text) const {
    return is_utf8(text) ? text : with_escaped_bytes(text);
  }
  Written operator()(double value) const {
    return std::isinf(value) ? Written(value > 0 ? "inf" : "-inf") : Written(value);
  }
  Written operator()(const Record::List& list) const {
    Written::array_t items;
    items.reserve(list.size());
    for (const Record& item : list) {
      items.push_back(std::visit(*this, item.value));
    }
    return items;
  }
  Written operator()(const Record::Fields& fields) const {
    Written::object_t object;
    object.reserve(fields.size());
    for (const auto& [name, field] : fields) {
      object.emplace_back(name, std::visit(*this, field.value));
    }
    return object;
  }
};

Record tree_of(const Parsed& json, int depth) {
  if (depth > deepest_json) {
    detail::fail("the JSON is nested more than ", deepest_json, " deep, which no saved fit is");
  }
  if (json.is_structured()) {
    Record::List list;
    Record::Fields fields;
    for (auto item = json.begin(); item != json.end(); ++item) {
      (json.is_array() ? list.emplace_back() : fields.emplace_back(item.key(), Record()).second) =
          tree_of(*item, depth + 1);
    }
    return json.is_array() ? Record{std::move(list)} : Record{std::move(fields)};
  }
  return json.is_number_unsigned() ? Record{json.get<std::uint64_t>()}
         : json.is_number()        ? Record{json.get<double>()}
         : json.is_string()        ? Record{json.get<std::string>()}
         : json.is_boolean()       ? Record{json.get<bool>()}
                                   : Record();
}

}  // namespace

std::string to_json(const Record& record, bool indented) {
  return std::visit(JsonWriter(), record.value)
      .dump(indented ? 2 : -1, ' ', true, Written::error_handler_t::replace);
}

Record parse_json(std::string_view json) {
  try {
    return tree_of(Parsed::parse(json), 0);
  } catch (const Parsed::parse_error& error) {
    detail::fail("the JSON is damaged or cut short at byte ", std::min(error.byte, json.size()),
                 "; save the fit again");
  } catch (const Parsed::out_of_range&) {
    detail::fail("the JSON is damaged: a number in it is too large; save the fit again");
  }
}

}  // namespace wasserfit
