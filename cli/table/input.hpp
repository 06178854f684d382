#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wasserfit::cli {

/// The bytes of a file or of standard input, read once from start to end, so that a pipe serves as
/// well as a file. Whatever cannot be opened or read throws `Error`.
class Input {
 public:
  /// The path "-" stands for standard input.
  explicit Input(const std::string& path);
  static Input from_memory(std::string name, std::string bytes);

  /// What messages call this input: its path, or "standard input".
  const std::string& name() const { return name_; }

  /// The next `count` bytes, without consuming them; fewer only at the end of the input. Memory
  /// grows with the bytes found, not with `count`. The view lasts until the next `peek` or `read`.
  std::string_view peek(std::size_t count);

  /// Fills `buffer` and returns the number of bytes, which falls short only at the end.
  std::size_t read(std::span<char> buffer);

  /// The bytes that `read` has returned so far.
  std::uint64_t bytes_read() const { return bytes_read_; }
  /// Unknown for a pipe.
  std::optional<std::uint64_t> size() const { return size_; }

 private:
  struct FileCloser {
    void operator()(std::FILE* file) const;
  };

  Input() = default;
  std::size_t read_file(std::span<char> buffer);

  std::string name_;
  std::unique_ptr<std::FILE, FileCloser> file_;  // Null once its end is reached.
  std::string peeked_;
  std::size_t peeked_consumed_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::optional<std::uint64_t> size_;
};

}  // namespace wasserfit::cli
