#pragma once

#include <string>

#include "pipeline/order.hpp"

namespace oldgpu {

/// Lines that name the ready-made releases which would do in place of the order; often none.
std::string ready_made_notice(const Order& order);

}  // namespace oldgpu
