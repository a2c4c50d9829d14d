#pragma once

#include <string>
#include <vector>

#include "build/slurm.hpp"

namespace oldgpu {

/// A job of `build --slurm`.
struct QueuedJob {
  std::string id;
  std::string label;  ///< Its plan, as in demo-1.0+cu118.sm35.
  bool is_probe = false;
  fs::path folder;
  slurm::Status status;

  const char* kind() const { return is_probe ? "probe" : "build"; }
  std::string title() const { return fmt::format("job {} ({} of {})", id, kind(), label); }
};

/// Asks Slurm for the jobs' states and logs each change: once, or until all have ended.
void watch(std::vector<QueuedJob>& jobs, bool to_the_end);

}  // namespace oldgpu
