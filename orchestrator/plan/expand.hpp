#pragma once

#include "plan/candidate.hpp"
#include "plan/plan.hpp"

namespace oldgpu {

/// Writes a complete candidate out as a plan: selects by `when`, and binds what is known by now.
Plan expand(const Candidate& candidate, const Request& request, const Catalog& catalog,
            const HostFacts& host);

}  // namespace oldgpu
