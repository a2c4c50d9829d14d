#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <future>
#include <vector>

namespace oldgpu {

/// Calls `work` for 0 to `count` - 1 on up to `threads` threads. After an exception no new call
/// starts, and the exception is thrown here once the running calls have ended.
inline void parallel_for(std::size_t count, std::size_t threads,
                         const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto worker = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  if (threads == 1) {
    worker();
    return;
  }
  std::vector<std::future<void>> workers(std::min(count, threads));
  for (auto& future : workers) future = std::async(std::launch::async, worker);
  for (auto& future : workers) future.get();
}

}  // namespace oldgpu
