#pragma once

#include "catalog/catalog.hpp"
#include "plan/plan.hpp"

namespace oldgpu {

/// Lock files of release 0.1 hold only what decides the bytes. These supply the rest.

/// `plan` is the lock's own so far, and `ours` the catalog's for the same request, or null.
void complete_short_lock(Build& build, const Plan& plan, const Plan* ours);

/// `requirements` are the lock's pins of NVIDIA's wheels.
void complete_short_lock(Toolchain& toolchain, const Strings& requirements, const Catalog& catalog);

}  // namespace oldgpu
