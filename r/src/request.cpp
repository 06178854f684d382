#include "request.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::r {
namespace {

using cpp11::safe;

R_xlen_t length_of(const auto& items) { return static_cast<R_xlen_t>(items.size()); }

/// Calls `make`, which may use R's API freely but must hold no C++ object that needs destroying.
cpp11::sexp made_by(const auto& make) {
  return cpp11::unwind_protect([&]() -> SEXP { return make(); });
}

SEXP text_of(std::string_view text) {
  return Rf_mkCharLenCE(text.data(), static_cast<int>(text.size()), CE_UTF8);
}

SEXP list_of(const auto& items, const auto& value_of) {
  SEXP list = PROTECT(Rf_allocVector(VECSXP, length_of(items)));
  for (R_xlen_t i = 0; const auto& item : items) {
    SET_VECTOR_ELT(list, i++, value_of(item));
  }
  UNPROTECT(1);
  return list;
}

SEXP named_list_of(const auto& fields, const auto& value_of) {
  SEXP list = PROTECT(list_of(fields, [&](const auto& field) { return value_of(field.second); }));
  SEXP names = PROTECT(Rf_allocVector(STRSXP, length_of(fields)));
  for (R_xlen_t i = 0; const auto& field : fields) {
    SET_STRING_ELT(names, i++, text_of(field.first));
  }
  Rf_setAttrib(list, R_NamesSymbol, names);
  UNPROTECT(2);
  return list;
}

double with_na(double number) { return std::isnan(number) ? NA_REAL : number; }

SEXP tree_of(const Record& record) {
  switch (record.kind()) {
    case Record::Kind::null:
      return Rf_ScalarLogical(NA_LOGICAL);
    case Record::Kind::flag:
      return Rf_ScalarLogical(static_cast<int>(record.flag()));
    case Record::Kind::text:
      return Rf_ScalarString(text_of(record.text()));
    case Record::Kind::list:
      return list_of(record.list(), tree_of);
    case Record::Kind::fields:
      return named_list_of(record.fields(), tree_of);
    default:
      return Rf_ScalarReal(with_na(record.number()));
  }
}

SEXP held_in(const Reply& reply) { return reply.value; }

}  // namespace

Request Request::operator[](std::string_view name) const {
  const std::vector<std::string> all = names();
  const auto found = std::ranges::find(all, name);
  return Request(found == all.end() ? R_NilValue : safe[VECTOR_ELT](value_, found - all.begin()));
}

std::vector<Request> Request::items() const {
  std::vector<Request> all;
  all.reserve(static_cast<std::size_t>(Rf_xlength(value_)));
  for (R_xlen_t i = 0; i < Rf_xlength(value_); ++i) {
    all.emplace_back(safe[VECTOR_ELT](value_, i));
  }
  return all;
}

std::vector<std::string> Request::names() const {
  return Request(safe[Rf_getAttrib](value_, R_NamesSymbol)).texts();
}

std::span<const double> Request::numbers() const {
  return is_null() ? std::span<const double>()
                   : std::span(safe[REAL_RO](value_), static_cast<std::size_t>(Rf_xlength(value_)));
}

std::vector<std::string> Request::texts() const {
  std::vector<std::string> all;
  for (R_xlen_t i = 0; i < Rf_xlength(value_); ++i) {
    SEXP text = safe[STRING_ELT](value_, i);
    all.emplace_back(text == NA_STRING ? "" : safe[Rf_translateCharUTF8](text));
  }
  return all;
}

std::optional<double> Request::number() const {
  return is_null() ? std::nullopt : std::optional(record().number());
}

std::vector<std::size_t> Request::places() const {
  const std::span<const double> indices = numbers();
  std::vector<std::size_t> all(indices.size());
  std::ranges::transform(indices, all.begin(),
                         [](double index) { return static_cast<std::size_t>(index) - 1; });
  return all;
}

Record Request::record() const {
  switch (TYPEOF(value_)) {
    case NILSXP:
      return {};
    case LGLSXP:
      return {safe[Rf_asLogical](value_) == 1};
    case STRSXP:
      return {text()};
    case VECSXP:
      break;
    default:
      return {safe[Rf_asReal](value_)};
  }
  const std::vector<std::string> keys = names();
  Record::List list;
  Record::Fields named;
  for (const Request& item : items()) {
    (keys.empty() ? list.emplace_back() : named.emplace_back(keys[named.size()], Record()).second) =
        item.record();
  }
  return !list.empty() ? Record{list} : !named.empty() ? Record{named} : Record();
}

Execution Request::execution() const {
  return {.threads = static_cast<unsigned>((*this)["options"]["threads"].record().whole()),
          .progress = [](double) {
            try {
              cpp11::check_user_interrupt();
            } catch (const cpp11::unwind_exception& jump) {
              throw Interrupt{jump.token};
            }
          }};
}

Reply::Reply(const Record& record) : value(made_by([&] { return tree_of(record); })) {}

Reply::Reply(const std::vector<double>& numbers)
    : value(safe[Rf_allocVector](REALSXP, length_of(numbers))) {
  std::ranges::transform(numbers, REAL(value), with_na);
}

Reply::Reply(const std::vector<std::string>& texts)
    : value(safe[Rf_allocVector](STRSXP, length_of(texts))) {
  cpp11::unwind_protect([&] {
    for (R_xlen_t i = 0; const std::string& text : texts) {
      SET_STRING_ELT(value, i++, text_of(text));
    }
  });
}

Reply::Reply(const std::vector<Reply>& items)
    : value(made_by([&] { return list_of(items, held_in); })) {}

Reply::Reply(std::initializer_list<Field> fields)
    : value(made_by([&] { return named_list_of(fields, held_in); })) {}

}  // namespace wasserfit::r
