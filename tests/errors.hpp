#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "wasserfit/error.hpp"

namespace wasserfit {

testing::AssertionResult throws_error(const auto& job, std::string_view part) {
  try {
    job();
  } catch (const Error& error) {
    return std::string_view(error.what()).find(part) != std::string_view::npos
               ? testing::AssertionSuccess()
               : testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace wasserfit

/// Expects an `Error` whose message holds `part`.
#define EXPECT_ERROR(expression, part) \
  EXPECT_TRUE(::wasserfit::throws_error([&] { static_cast<void>(expression); }, part))
