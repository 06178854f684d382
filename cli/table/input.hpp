#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace wasserfit::cli {

/// The bytes of a file or a pipe, unpacked if they are gzip, and read once from start to end.
/// Whatever cannot be opened or read throws `Error`.
class Input {
 public:
  /// The path "-" stands for standard input.
  explicit Input(const std::string& path);
  static Input from_memory(std::string name, std::string bytes);

  /// What messages call this input: its path, or "standard input".
  const std::string& name() const { return name_; }

  /// The next `count` bytes, without consuming them; fewer only at the end of the input. Memory
  /// grows with the bytes found, not with `count`. The view lasts until the next call.
  std::string_view peek(std::size_t count);
  /// Consumes bytes that were peeked at.
  void skip(std::size_t count);
  /// The same, and puts them in `bytes`: without a copy, if they are most of those at hand.
  void take(std::size_t count, std::string& bytes);

  std::uint64_t bytes_read() const { return bytes_read_; }
  /// Unknown for a pipe and for gzip.
  std::optional<std::uint64_t> size() const { return size_; }

 private:
  struct Gzip;

  Input() = default;

  std::string name_;
  std::function<std::size_t(char*, std::size_t)> read_;  // Empty once the end is reached.
  std::string buffer_;
  std::size_t start_ = 0;  // The bytes from here to `end_` are not yet consumed.
  std::size_t end_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::optional<std::uint64_t> size_;
};

}  // namespace wasserfit::cli
