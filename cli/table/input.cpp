#include "table/input.hpp"

#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <utility>

#include "wasserfit/error.hpp"

namespace wasserfit::cli {

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  gzFile file = path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb");
  if (const int cause = errno; file == nullptr) {
    throw Error("cannot open " + name_ + ": " + std::generic_category().message(cause));
  }
  file_.reset(file, gzclose);
  std::error_code not_regular;
  const auto size = std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, not_regular);
  if (!not_regular && gzdirect(file) == 1) {
    size_ = size;
  }
}

Input Input::from_memory(std::string name, std::string bytes) {
  Input input;
  input.name_ = std::move(name);
  input.size_ = input.end_ = bytes.size();
  input.buffer_ = std::move(bytes);
  return input;
}

std::string_view Input::peek(std::size_t count) {
  while (file_ && end_ - start_ < count) {
    std::char_traits<char>::move(buffer_.data(), buffer_.data() + start_, end_ - start_);
    end_ -= std::exchange(start_, 0);
    const std::size_t wanted = std::min(count - end_, std::size_t{1} << 20);
    buffer_.resize(std::max(buffer_.size(), end_ + wanted));
    const std::size_t found = gzfread(buffer_.data() + end_, 1, wanted, file_.get());
    end_ += found;
    int status = Z_OK;
    if (const std::string cause = gzerror(file_.get(), &status); status != Z_OK) {
      throw Error("cannot read " + name_ + (status == Z_ERRNO ? "" : ", whose gzip is damaged") +
                  cause.substr(std::min(cause.rfind(": "), cause.size())));
    }
    if (found < wanted) {
      file_.reset();
    }
  }
  return std::string_view(buffer_).substr(start_, std::min(count, end_ - start_));
}

void Input::skip(std::size_t count) {
  start_ += count;
  bytes_read_ += count;
}

}  // namespace wasserfit::cli
