#pragma once

#include "pipeline/order.hpp"

namespace oldgpu {

/// The plan in the order's lock file, whatever the catalog would choose today. There is none if one
/// of its files cannot be found, or the order's driver cannot run it.
Resolution resolve_locked(const Order& order);

}  // namespace oldgpu
