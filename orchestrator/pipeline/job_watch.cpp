#include "pipeline/job_watch.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace oldgpu {

void watch(std::vector<QueuedJob>& jobs, bool to_the_end) {
  using namespace std::chrono_literals;
  // The controller serves a whole cluster, so ask less often as time goes by.
  for (auto pause = 1000ms;; pause = std::min(pause * 11 / 10, 30000ms)) {
    for (QueuedJob& job : jobs) {
      const auto status = job.status.has_ended() ? std::nullopt : slurm::status(job.id);
      if (!status || *status == job.status) continue;
      job.status = *status;
      spdlog::info("{}: {}{}", job.title(), lower(status->state),
                   status->reason.empty() ? "" : " (" + status->reason + ")");
    }
    const auto has_ended = [](const QueuedJob& job) { return job.status.has_ended(); };
    if (!to_the_end || std::ranges::all_of(jobs, has_ended)) return;
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace oldgpu
