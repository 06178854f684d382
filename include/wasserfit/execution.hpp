#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>

namespace wasserfit {

/// How to run a job that may take long. It never changes the result.
struct Execution {
  /// The most threads to use; 0 means `usable_cores()`.
  unsigned threads = 0;
  /// Once a stop is requested, the job throws `Cancelled`.
  std::stop_token stop = {};
  /// Called now and then, on the calling thread, with the share of the current stage that is
  /// done. An exception from it ends the job and reaches the caller as itself.
  std::function<void(double)> progress = {};
};

/// The number of cores on which the calling thread may run, by its CPU affinity.
unsigned usable_cores();

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace wasserfit
