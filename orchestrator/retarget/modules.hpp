#pragma once

#include <string>
#include <vector>

#include "cuda/coverage.hpp"
#include "retarget/knowledge.hpp"

namespace oldgpu {

/// The GPUs that a wheel is for, oldest first, and what to beware of on the way there.
struct RetargetGoal {
  std::vector<Device> devices;
  std::vector<HostTuning> tunings;
};

struct ModuleCounts {
  int relabelled = 0;
  int lowered = 0;
  std::string obstacle;  ///< Why a module could not be made; then the bytes are of no use.

  void add(const ModuleCounts& more);
};

/// Rewrites in place each whole fatbin in `bytes` that can serve the goal, and drops the code that
/// the goal does not need. Other bytes stay. Throws an input error if such a fatbin's code is
/// damaged.
ModuleCounts rewrite_modules(std::string& bytes, const RetargetGoal& goal);

}  // namespace oldgpu
