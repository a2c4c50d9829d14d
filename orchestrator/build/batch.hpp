#pragma once

#include "build/slurm.hpp"
#include "plan/plan.hpp"

namespace oldgpu {

/// What a batch job asks its scheduler for.
struct Allocation {
  int cores = 1;
  std::uint64_t memory_mib = 0;
  long minutes = 0;

  Strings sbatch_flags() const;
};

/// What the plan's recipes need, cut to the best of `nodes`, which must not be empty.
/// With `cores` 0, longer builds get more. Throws an environment error if no node has the memory.
Allocation allocation_for(const Plan& plan, const std::vector<slurm::Nodes>& nodes, int cores);

/// A batch script that runs `commands` in turn on the cache at `home`, until one fails.
/// If it `resumes`, it queues its job again on SIGUSR1, which `resume_flags` has Slurm send.
std::string batch_script(const std::vector<Strings>& commands, const fs::path& home, bool resumes);
Strings resume_flags();

}  // namespace oldgpu
