#include "io/output_file.hpp"

#include <fcntl.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <utility>

#include "arguments/arguments.hpp"
#include "io/file_status.hpp"
#include "text/console.hpp"

namespace wasserfit::cli {
namespace {

std::atomic<const char*> unfinished_path = nullptr;

void remove_unfinished(int number) {
  if (const char* path = unfinished_path.load()) {
    unlink(path);
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void remove_on_interrupt(const char* path) {
  unfinished_path = path;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, remove_unfinished) == SIG_IGN) {
      std::signal(number, SIG_IGN);  // As under nohup.
    }
  }
}

}  // namespace

OutputFile::OutputFile(std::string path, const std::vector<std::string>& inputs)
    : path_(std::move(path)), target_(path_) {
  const FileStatus status = status_of(path_, STDOUT_FILENO);
  for (const std::string& input : inputs) {
    if (is_regular(status) && same_file(status, status_of(input))) {
      throw UsageError((path_ == "-" ? "standard output" : path_) +
                       " is also an input, which would be lost; write to another file");
    }
  }
  // Such as /dev/stdout, which may lead to a file that the shell has opened for appending.
  if (same_file(status, status_of("-", STDOUT_FILENO))) {
    path_ = "-";
  }
  if (path_ == "-") {
    return;
  }
  if (status && !is_regular(status)) {
    descriptor_ = open(path_.c_str(), O_WRONLY);
    if (descriptor_ < 0) {
      fail();
    }
    return;
  }
  if (status) {
    const std::unique_ptr<char, decltype(&std::free)> resolved(realpath(path_.c_str(), nullptr),
                                                               &std::free);
    if (!resolved || access(resolved.get(), W_OK) != 0) {
      fail();
    }
    target_ = resolved.get();
  }
  open_temporary();
  if (status) {
    fchmod(descriptor_, status->st_mode & 0777);
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
  if (!temporary_.empty()) {
    unlink(temporary_.c_str());
  }
  unfinished_path = nullptr;
}

void OutputFile::fail() const {
  const int code = errno;
  throw std::system_error(code, std::generic_category(), "cannot write " + path_);
}

// Beside the target, since only within one file system is a rename atomic.
void OutputFile::open_temporary() {
  const std::string stem =
      target_.substr(0, target_.rfind('/') + 1) + ".wasserfit-" + std::to_string(getpid()) + "-";
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = stem + std::to_string(attempt);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor_ < 0 && errno != EEXIST) {
      fail();
    }
  }
  remove_on_interrupt(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  written_ = true;
  if (path_ == "-") {
    print(bytes);
  } else {
    write_all(descriptor_, bytes, path_);
  }
}

void OutputFile::commit() {
  if (temporary_.empty()) {
    return;
  }
  if (fsync(descriptor_) != 0 || close(std::exchange(descriptor_, -1)) != 0 ||
      std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  unfinished_path = nullptr;
  temporary_.clear();
}

}  // namespace wasserfit::cli
