#pragma once

#include <stdexcept>

namespace wasserfit {

/// Bad input of any kind. The message names the cause and, where there is one, the cure.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace wasserfit
