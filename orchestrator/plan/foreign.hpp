#pragma once

#include "plan/plan.hpp"

namespace oldgpu {

/// The parts of a locked plan that could run code and that the catalog's own plan does not have.
/// `ours` is null if the catalog has none. Packages from conda-forge and the user's own folders
/// do not count.
Strings foreign_parts(const Plan& locked, const Plan* ours);

}  // namespace oldgpu
