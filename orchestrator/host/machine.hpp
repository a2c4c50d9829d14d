#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "plan/request.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// What this process may use, within any limits that a scheduler or container sets.
struct Capacity {
  int cores = 1;
  std::uint64_t memory_bytes = 0;

  static Capacity of_this_machine();
  /// As many as there are cores and memory for, and at least one.
  int jobs(double memory_per_job_gib) const;
};

/// Nothing unless `root` has bin/nvcc and include/cuda.h.
std::optional<InstalledToolkit> toolkit_at(const fs::path& root);

/// The toolkits in the usual places. $CUDA_HOME and the PATH have no say.
std::vector<InstalledToolkit> installed_toolkits();

}  // namespace oldgpu
