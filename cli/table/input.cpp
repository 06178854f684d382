#include "table/input.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <utility>

#include "wasserfit/error.hpp"

namespace wasserfit::cli {

// zlib's own gzread would pass over whatever follows a member and is not gzip, such as added rows.
struct Input::Gzip {
  Input packed;
  z_stream stream = {};
  bool in_member = false;

  ~Gzip() { inflateEnd(&stream); }

  std::size_t read(char* out, std::size_t count) {
    stream.next_out = reinterpret_cast<Bytef*>(out);
    stream.avail_out = static_cast<uInt>(count);
    while (stream.avail_out > 0 && (in_member || !packed.peek(1).empty())) {
      const std::string_view bytes = packed.peek(1 << 16);
      stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
      stream.avail_in = static_cast<uInt>(bytes.size());
      const int status = inflate(&stream, Z_NO_FLUSH);
      packed.skip(bytes.size() - stream.avail_in);
      in_member = status != Z_STREAM_END;
      if ((in_member ? status : inflateReset(&stream)) != Z_OK) {
        throw Error("cannot read " + packed.name() + ", whose gzip is damaged: " +
                    (stream.msg != nullptr ? stream.msg : "unexpected end of file"));
      }
    }
    return count - stream.avail_out;
  }
};

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  std::FILE* opened = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (const int cause = errno; opened == nullptr) {
    throw Error("cannot open " + name_ + ": " + std::generic_category().message(cause));
  }
  const std::shared_ptr<std::FILE> file(opened, [](auto* f) { f == stdin ? 0 : std::fclose(f); });
  read_ = [file, name = name_](char* out, std::size_t count) {
    const std::size_t found = std::fread(out, 1, count, file.get());
    if (const int cause = errno; std::ferror(file.get()) != 0) {
      throw Error("cannot read " + name + ": " + std::generic_category().message(cause));
    }
    return found;
  };
  if (peek(2) == "\x1f\x8b") {
    const std::shared_ptr<Gzip> gzip(new Gzip{std::exchange(*this, from_memory(name_, ""))});
    inflateInit2(&gzip->stream, 16 + MAX_WBITS);
    read_ = std::bind_front(&Gzip::read, gzip);
    size_.reset();
    return;
  }
  std::error_code not_regular;
  const auto size = std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, not_regular);
  size_ = not_regular ? std::nullopt : std::optional(size);
}

Input Input::from_memory(std::string name, std::string bytes) {
  Input input;
  input.name_ = std::move(name);
  input.size_ = input.end_ = bytes.size();
  input.buffer_ = std::move(bytes);
  return input;
}

std::string_view Input::peek(std::size_t count) {
  while (read_ && end_ - start_ < count) {
    std::char_traits<char>::move(buffer_.data(), buffer_.data() + start_, end_ - start_);
    end_ -= std::exchange(start_, 0);
    const std::size_t wanted = std::min(count - end_, std::size_t{1} << 20);
    buffer_.resize(std::max(buffer_.size(), end_ + wanted));
    const std::size_t found = read_(buffer_.data() + end_, wanted);
    end_ += found;
    if (found < wanted) {
      read_ = nullptr;
    }
  }
  return std::string_view(buffer_).substr(start_, std::min(count, end_ - start_));
}

void Input::skip(std::size_t count) {
  start_ += count;
  bytes_read_ += count;
}

void Input::take(std::size_t count, std::string& bytes) {
  if (start_ > 0 || 2 * count < end_) {
    bytes = peek(count);
    return skip(count);
  }
  bytes.swap(buffer_);
  end_ -= count;
  buffer_.replace(0, end_, bytes, count, end_);
  bytes.resize(count);
  bytes_read_ += count;
}

}  // namespace wasserfit::cli
