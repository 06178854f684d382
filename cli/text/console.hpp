#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "wasserfit/execution.hpp"

namespace wasserfit::cli {

/// The reader of our output has gone.
class ClosedPipe : public std::exception {};

/// Writes every byte, or throws. `name` is what the error calls the file.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

/// Writes to standard output, unbuffered. A terminal gets no control character but tab and newline.
void print(std::string_view text);

/// Writes the line "KIND: MESSAGE" to standard error.
void tell(std::string_view kind, std::string_view message) noexcept;

/// The same for a note, unless it was given before.
void note(const std::string& message);

/// Shows one passing line on standard error, if that is a terminal and the run is not short.
void show_progress(std::string_view line);

/// For a job of the library, with its progress shown as "ACTIVITY 45%".
Execution execution_for(std::string activity, unsigned threads);

}  // namespace wasserfit::cli
