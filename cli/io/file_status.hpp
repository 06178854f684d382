#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <string>

namespace wasserfit::cli {

using FileStatus = std::optional<struct stat>;

/// Empty if there is no such file. The path "-" stands for the descriptor `dash`.
inline FileStatus status_of(const std::string& path, int dash = STDIN_FILENO) {
  struct stat status = {};
  const int result = path == "-" ? fstat(dash, &status) : stat(path.c_str(), &status);
  return result == 0 ? FileStatus(status) : std::nullopt;
}

inline bool is_regular(const FileStatus& status) { return status && S_ISREG(status->st_mode); }

inline bool same_file(const FileStatus& a, const FileStatus& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

}  // namespace wasserfit::cli
