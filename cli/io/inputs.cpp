#include "io/inputs.hpp"

#include <algorithm>

#include "io/file_status.hpp"
#include "wasserfit/error.hpp"

namespace wasserfit::cli {

Input Inputs::open(const std::string& path) {
  if (std::ranges::count(paths_, path) < 2 || (path != "-" && is_regular(status_of(path)))) {
    return Input(path);
  }
  if (!kept_.contains(path)) {
    constexpr std::size_t max_kept = 200'000'000;
    Input input(path);
    const std::string_view bytes = input.peek(max_kept + 1);
    if (bytes.size() > max_kept) {
      throw Error(
          input.name() +
          " must be read twice, and is past the limit of 200 MB for a pipe; save it to a file");
    }
    kept_[path] = {input.name(), std::string(bytes)};
  }
  return Input::from_memory(kept_[path].name, kept_[path].bytes);
}

}  // namespace wasserfit::cli
