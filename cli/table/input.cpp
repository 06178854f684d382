#include "table/input.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "wasserfit/error.hpp"

namespace wasserfit::cli {

void Input::FileCloser::operator()(std::FILE* file) const {
  if (file != stdin) {
    std::fclose(file);
  }
}

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  file_.reset(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file_) {
    const int cause = errno;
    throw Error("cannot open " + name_ + ": " + std::generic_category().message(cause));
  }
  struct stat status = {};
  if (fstat(fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode)) {
    size_ = static_cast<std::uint64_t>(status.st_size);
  }
}

Input Input::from_memory(std::string name, std::string bytes) {
  Input input;
  input.name_ = std::move(name);
  input.size_ = bytes.size();
  input.peeked_ = std::move(bytes);
  return input;
}

std::string_view Input::peek(std::size_t count) {
  constexpr std::size_t step = std::size_t{1} << 16;
  while (file_ && peeked_.size() - peeked_consumed_ < count) {
    peeked_.erase(0, std::exchange(peeked_consumed_, 0));
    const std::size_t held = peeked_.size();
    peeked_.resize(held + std::min(step, count - held));
    peeked_.resize(held + read_file(std::span(peeked_).subspan(held)));
  }
  return std::string_view(peeked_).substr(peeked_consumed_, count);
}

std::size_t Input::read(std::span<char> buffer) {
  std::size_t count = peeked_.copy(buffer.data(), buffer.size(), peeked_consumed_);
  peeked_consumed_ += count;
  count += read_file(buffer.subspan(count));
  bytes_read_ += count;
  return count;
}

std::size_t Input::read_file(std::span<char> buffer) {
  if (!file_ || buffer.empty()) {
    return 0;
  }
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_.get());
  if (count < buffer.size()) {
    const int cause = errno;
    if (std::ferror(file_.get()) != 0) {
      throw Error("cannot read " + name_ + ": " + std::generic_category().message(cause));
    }
    file_.reset();
  }
  return count;
}

}  // namespace wasserfit::cli
