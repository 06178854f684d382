#pragma once

#include <cstdio>
#include <cstdlib>

namespace wasserfit::fuzz {

inline void check(bool holds, const char* promise) {
  if (!holds) {
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
  }
}

}  // namespace wasserfit::fuzz
