#pragma once

#include <cstdio>

namespace wasserfit::validation {

/// A figure outside its target is set in bold.
inline void print_share(const char* label, double share, double least, double most) {
  const char* const mark = share < least - 1e-9 || share > most + 1e-9 ? "**" : "";
  std::printf(" %s%s%.1f%s", label, mark, 100 * share, mark);
}

}  // namespace wasserfit::validation
