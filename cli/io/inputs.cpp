#include "io/inputs.hpp"

#include <algorithm>
#include <limits>

#include "io/file_status.hpp"

namespace wasserfit::cli {

Input Inputs::open(const std::string& path) {
  if (std::ranges::count(paths_, path) < 2 || (path != "-" && is_regular(status_of(path)))) {
    return Input(path);
  }
  if (!kept_.contains(path)) {
    Input input(path);
    kept_[path] = {input.name(), std::string(input.peek(std::numeric_limits<std::size_t>::max()))};
  }
  return Input::from_memory(kept_[path].name, kept_[path].bytes);
}

}  // namespace wasserfit::cli
