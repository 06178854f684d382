#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "commands/commands.hpp"
#include "text/console.hpp"
#include "text/text.hpp"

int main(int argc, char** argv) {
  using namespace wasserfit::cli;
  // A closed pipe or a limit on file size then fails the write, which is checked.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A file opened later must not take the number of a closed stream, and so get its messages.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) {
      return 1;
    }
  }
  try {
    const Arguments arguments = parse_arguments(grammar(), argc, argv);
    if (arguments.run != nullptr) {
      arguments.run(arguments);
    }
    return 0;
  } catch (const UsageError& error) {
    tell("error", with_flags(error.what()));
    return 2;
  } catch (const ClosedPipe&) {
    // As after `| head`: not a success, but nothing that the user needs to be told.
    return 1;
  } catch (const std::bad_alloc&) {
    tell("error", "there is not enough memory; --stream and summarize read any number of rows");
    return 1;
  } catch (const std::exception& error) {
    tell("error", with_flags(error.what()));
    return 1;
  }
}
