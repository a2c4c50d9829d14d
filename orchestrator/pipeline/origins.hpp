#pragma once

#include <functional>

#include "pipeline/order.hpp"
#include "store/origin_failure.hpp"

namespace oldgpu {

/// Calls `work` with `plan`, which is the order's. Each time that it throws an OriginFailure, plans
/// again with the next origin, and calls it with that.
void with_working_origins(Order order, Plan plan, const std::function<void(const Plan&)>& work);

/// Says why `failure`'s origin is left, and removes the next from `others` and returns it. With
/// none to try, throws the failure on.
std::string next_origin(const OriginFailure& failure, Strings& others, bool offline);

}  // namespace oldgpu
