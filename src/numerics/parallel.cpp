#include "numerics/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

unsigned wasserfit::usable_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

namespace wasserfit::detail {
namespace {

constexpr unsigned max_threads = 256;

/// Hands out the indices of a loop, and keeps the failure of the lowest.
class Schedule {
 public:
  explicit Schedule(std::size_t count) : count_(count), end_(count) {}

  void work(const std::function<void(std::size_t, const Execution&)>& task,
            const Execution& inner) {
    for (std::size_t i = next_++; i < end_; i = next_++) {
      try {
        checkpoint(inner, 0);
        task(i, inner);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (i < end_) {
          end_ = i;
          failure_ = std::current_exception();
        }
      }
    }
  }

  double share_done() const {
    return static_cast<double>(std::clamp<std::size_t>(next_, 1, count_) - 1) /
           static_cast<double>(count_);
  }
  const std::exception_ptr& failure() const { return failure_; }

 private:
  std::size_t count_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> end_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

unsigned thread_count(const Execution& execution) {
  return std::min(execution.threads == 0 ? usable_cores() : execution.threads, max_threads);
}

void checkpoint(const Execution& execution, double share_done) {
  if (execution.stop.stop_requested()) {
    throw Cancelled();
  }
  if (execution.progress) {
    execution.progress(share_done);
  }
}

void parallel_for(std::size_t count, const Execution& execution,
                  const std::function<void(std::size_t, const Execution&)>& task) {
  Schedule schedule(count);
  std::stop_source stop;
  const std::stop_callback forward(execution.stop, [&] { stop.request_stop(); });
  const Execution for_helpers{.threads = 1, .stop = stop.get_token()};
  Execution for_caller = for_helpers;
  std::exception_ptr interruption;
  if (execution.progress) {
    for_caller.progress = [&](double) {
      try {
        execution.progress(schedule.share_done());
      } catch (...) {
        interruption = std::current_exception();
        stop.request_stop();
        throw;
      }
    };
  }
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(thread_count(execution), count)) {
      try {
        helpers.emplace_back([&] { schedule.work(task, for_helpers); });
      } catch (const std::system_error&) {
        break;  // The system has no more threads to give; those that run do all the work.
      }
    }
    schedule.work(task, for_caller);
  }
  if (const auto& failure = interruption ? interruption : schedule.failure()) {
    std::rethrow_exception(failure);
  }
}

void for_each_block(std::size_t size, const Execution& execution,
                    const std::function<void(std::size_t, std::size_t, std::size_t)>& task) {
  const auto run = [&](std::size_t block, const Execution&) {
    task(block, block * block_size, std::min((block + 1) * block_size, size));
  };
  constexpr std::size_t worth_a_thread = 8;
  if (block_count(size) >= worth_a_thread) {
    parallel_for(block_count(size), execution, run);
    return;
  }
  for (std::size_t block = 0; block < block_count(size); ++block) {
    run(block, execution);
  }
}

}  // namespace wasserfit::detail
