#pragma once

#include <vector>

#include "pipeline/job_watch.hpp"

namespace oldgpu {

/// Prints what each job gave, and the end of a failed job's log. Returns the exit code.
int report(const std::vector<QueuedJob>& jobs, bool as_json);

}  // namespace oldgpu
