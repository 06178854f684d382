#include "text/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <set>
#include <system_error>

#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// The passing line on a terminal, which is erased before anything else is written.
struct ProgressLine {
  bool terminal = isatty(STDERR_FILENO) == 1;
  bool shown = false;
  Clock::time_point due = Clock::now() + std::chrono::milliseconds(500);

  ~ProgressLine() { erase(); }

  void erase() {
    if (shown) {
      std::fputs("\r\033[K", stderr);
      shown = false;
    }
  }
} progress_line;

}  // namespace

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EPIPE) {
      throw ClosedPipe();
    } else if (const int code = errno; code != EINTR) {
      throw std::system_error(code, std::generic_category(), fmt::format("cannot write {}", name));
    }
  }
}

void print(std::string_view text) {
  static const bool terminal = isatty(STDOUT_FILENO) == 1;
  if (terminal) {
    progress_line.erase();
    write_all(STDOUT_FILENO, printable(text, "\t\n"), "standard output");
  } else {
    write_all(STDOUT_FILENO, text, "standard output");
  }
}

void tell(std::string_view kind, std::string_view message) noexcept {
  progress_line.erase();
  try {
    std::fputs(fmt::format("{}: {}\n", kind, printable(message)).c_str(), stderr);
  } catch (const std::exception&) {
    std::fputs("error: there is not enough memory\n", stderr);
  }
}

void note(const std::string& message) {
  static std::set<std::string> given;
  if (given.insert(message).second) {
    tell("note", message);
  }
}

void show_progress(std::string_view line) {
  if (progress_line.terminal && Clock::now() >= progress_line.due) {
    progress_line.due = Clock::now() + std::chrono::milliseconds(100);
    progress_line.shown = true;
    std::fputs(fmt::format("\r{}\033[K", line).c_str(), stderr);
  }
}

Execution execution_for(std::string activity, unsigned threads) {
  Execution execution{.threads = threads};
  if (progress_line.terminal) {
    execution.progress = [activity = std::move(activity)](double share) {
      show_progress(fmt::format("{} {:.0f}%", activity, 100 * share));
    };
  }
  return execution;
}

}  // namespace wasserfit::cli
