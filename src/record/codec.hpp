#pragma once

#include <array>
#include <concepts>

#include "numerics/text.hpp"
#include "wasserfit/record.hpp"

// Turns any member of a result into a `Record` and back. A struct needs only a `table`.

namespace wasserfit::detail {

/// Specialised in tables.hpp.
template <class Struct>
inline constexpr auto table = nullptr;

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Pair =
    std::same_as<T, Trim> || std::same_as<T, ShapePrior> || std::same_as<T, std::array<double, 2>>;

/// Such a struct has the fields of an `Estimate` after those of its own table.
template <class T>
concept LabelledEstimate = std::derived_from<T, Estimate> && !std::same_as<T, Estimate>;

/// Adds the fields of `from`, which `to` must not have yet.
template <class Struct>
void add_fields(Record::Fields& to, const Struct& from) {
  // Unrolled, so that each row's name and function are constants.
#pragma GCC unroll 32
  for (const Field<Struct>& field : table<Struct>) {
    if (Record value = field.get(from); !field.sparse || !value.is_null()) {
      to.emplace_back(field.name, std::move(value));
    }
  }
  if constexpr (LabelledEstimate<Struct>) {
    add_fields<Estimate>(to, from);
  }
}

template <class T>
Record encode(const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
    return {value};
  } else if constexpr (std::is_enum_v<T>) {
    return {std::string(name_of(value))};
  } else if constexpr (is_a<T, std::optional>) {
    return value ? encode(*value) : Record();
  } else if constexpr (is_a<T, std::variant>) {
    return std::visit([](const auto& held) { return encode(held); }, value);
  } else if constexpr (Pair<T>) {
    const auto [low, high] = value;
    return {Record::List{{low}, {high}}};
  } else if constexpr (is_a<T, std::vector>) {
    Record::List list;
    list.reserve(value.size());
    for (const auto& item : value) {
      list.push_back(encode(item));
    }
    return {std::move(list)};
  } else {
    Record::Fields fields;
    if constexpr (is_a<T, Named>) {
      fields.reserve(value.size());
      for (const auto& [name, item] : value) {
        fields.emplace_back(name, encode(item));
      }
    } else {
      fields.reserve(table<T>.size());
      add_fields(fields, value);
    }
    return {std::move(fields)};
  }
}

/// Calls `read`, whose `Error` will then begin with the name of the field.
void in_field(std::string_view name, const auto& read) {
  try {
    read();
  } catch (const Error& error) {
    fail("'", name, "' ", error.what());
  }
}

/// The enumerator with that name, among those up to `last`.
template <class Enum>
Enum named(std::string_view name, Enum last) {
  std::vector<Enum> all;
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (name_of(all.emplace_back(static_cast<Enum>(i))) == name) {
      return all.back();
    }
  }
  fail("must be one of ", list_of(all, [](Enum each) { return name_of(each); }));
}

inline void decode(const Record& from, bool& to) { to = from.flag(); }
inline void decode(const Record& from, std::uint64_t& to) { to = from.whole(); }
inline void decode(const Record& from, double& to) { to = from.number(); }
inline void decode(const Record& from, std::string& to) { to = from.text(); }
inline void decode(const Record& from, Method& to) { to = parse_method(from.text()); }
inline void decode(const Record& from, IntervalMethod& to) {
  to = named(from.text(), IntervalMethod::profile_likelihood);
}
inline void decode(const Record& from, Delta& to) { to = named(from.text(), Delta::ratio); }
inline void decode(const Record& from, std::variant<double, std::string>& to) {
  if (from.kind() == Record::Kind::text) {
    to = from.text();
  } else {
    to = from.number();
  }
}
inline void decode(const Record& from, Transform& to) {
  to = named(from.text(), Transform::labels);
}
inline void decode(const Record& from, Tail& to) { to = named(from.text(), Tail::lower); }
inline void decode(const Record& from, Support& to) { to = named(from.text(), Support::real); }
inline void decode(const Record& from, Side& to) { to = named(from.text(), Side::upper); }

/// Null will do only for what can be empty or NaN.
template <class T>
T decoded(const Record& from) {
  T value = {};
  if constexpr (is_a<T, std::optional>) {
    return from.is_null() ? value : decoded<typename T::value_type>(from);
  } else if (from.is_null() && !std::same_as<T, double>) {
    fail("is missing");
  } else if constexpr (requires { decode(from, value); }) {
    decode(from, value);
  } else if constexpr (Pair<T>) {
    if (from.list().size() != 2) {
      fail("must be two numbers, ",
           std::same_as<T, ShapePrior> ? "a mean and an sd" : "a low and a high one");
    }
    value = {from.list()[0].number(), from.list()[1].number()};
  } else if constexpr (is_a<T, std::vector>) {
    for (const Record& item : from.list()) {
      value.push_back(decoded<typename T::value_type>(item));
    }
  } else if constexpr (is_a<T, Named>) {
    if (constexpr std::size_t most = 1000; from.fields().size() > most) {
      fail("has more than ", most, " names");
    }
    for (const auto& field : from.fields()) {
      using Item = typename T::Entry::second_type;
      in_field(field.first, [&] { value.set(field.first, decoded<Item>(field.second)); });
    }
  } else {
    for (const Field<T>& field : table<T>) {
      in_field(field.name, [&] { field.set(value, from[field.name]); });
    }
    if constexpr (LabelledEstimate<T>) {
      static_cast<Estimate&>(value) = decoded<Estimate>(from);
    }
  }
  return value;
}

/// What a pointer to a member points into.
template <class Struct, class Value>
Struct owner_of(Value Struct::*);

template <auto Pointer, class Struct = decltype(owner_of(Pointer))>
constexpr Field<Struct> row(std::string_view name, std::uint64_t since = 0, bool sparse = false) {
  using Value = std::remove_cvref_t<decltype(std::declval<Struct>().*Pointer)>;
  return {name, [](const Struct& from) { return encode(from.*Pointer); },
          [](Struct& to, const Record& from) { to.*Pointer = decoded<Value>(from); }, since,
          sparse};
}

/// A flag that is written only where it is true.
template <auto Pointer, class Struct = decltype(owner_of(Pointer))>
constexpr Field<Struct> flag_row(std::string_view name) {
  return {name, [](const Struct& from) { return from.*Pointer ? Record{true} : Record(); },
          [](Struct& to, const Record& from) { to.*Pointer = from.flag(); }, 0, true};
}

}  // namespace wasserfit::detail
