#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wasserfit::cli {

/// A file that appears in full or not at all: it is written under another name and then renamed.
/// Standard output ("-"), a pipe and a device are written directly. Only one may be open at a time.
class OutputFile {
 public:
  /// Throws at once if `path` cannot be written, or if it is one of `inputs`.
  OutputFile(std::string path, const std::vector<std::string>& inputs);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Without this call, a file that had the name stays as it was.
  void commit();

  /// Whether some of what was written can no longer be taken back.
  bool exposed() const { return written_ && temporary_.empty(); }

 private:
  [[noreturn]] void fail() const;
  void open_temporary();

  std::string path_;
  std::string target_;  // `path_` with its links followed.
  std::string temporary_;
  int descriptor_ = -1;
  bool written_ = false;
};

}  // namespace wasserfit::cli
