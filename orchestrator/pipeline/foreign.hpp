#pragma once

#include "plan/plan.hpp"
#include "store/store.hpp"

namespace oldgpu {

/// Makes `store` run a foreign plan's scripts in the sandbox. Throws an input error if this machine
/// has no sandbox, or if the plan would have pip run code outside it.
void confine_foreign_plan(const Plan& plan, Store& store);

}  // namespace oldgpu
