#include <fast_float/fast_float.h>
#include <algorithm>
#include <cmath>

#include "families/definition.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

using detail::fail;

constexpr std::size_t max_length = 1000;

std::string_view stripped(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

Params parse_params(std::string_view text) {
  if (text.size() > max_length) {
    fail("a list of parameters may have at most ", max_length, " characters");
  }
  Params params;
  for (text = stripped(text); !text.empty();) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::string_view item = stripped(text.substr(0, comma));
    text.remove_prefix(std::min(comma + 1, text.size()));
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) {
      fail("'", item, "' is not of the form name=value, such as loc=0.5");
    }
    const std::string_view name = stripped(item.substr(0, equals));
    std::string_view digits = stripped(item.substr(equals + 1));
    digits.remove_prefix(digits.starts_with('+') && !digits.starts_with("+-") ? 1 : 0);
    double value = 0;
    const auto [end, error] =
        fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    // Older versions of fast_float give an infinity for an overflow, and no error.
    const bool overflows =
        std::isinf(value) && digits.find_first_of("123456789") != std::string_view::npos;
    if (error != std::errc() || overflows || end != digits.data() + digits.size()) {
      fail("the value of ", name, ", '", digits, "', is not a number");
    }
    if (params.contains(name)) {
      fail(name, " is given twice");
    }
    params.set(name, value);
  }
  return params;
}

Member parse_model(std::string_view expression) {
  expression = stripped(expression);
  const std::size_t open = std::min(expression.find('('), expression.size());
  const Family& named = family(stripped(expression.substr(0, open)));
  std::string_view arguments = expression.substr(open);
  if (!arguments.empty()) {
    if (!arguments.ends_with(')')) {
      fail("a model must end with ')', as in gumbel(loc=10,scale=2)");
    }
    arguments = arguments.substr(1, arguments.size() - 2);
  }
  return member_of(named.distribution(parse_params(arguments))).value();
}

}  // namespace wasserfit
