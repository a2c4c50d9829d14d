#pragma once

#include <functional>

#include "cli/context.hpp"
#include "store/origin_failure.hpp"

namespace oldgpu {

/// Calls `work` with the plan for `request`, and returns its exit code. Each time that it throws
/// an OriginFailure, plans again with the next origin. With no plan, prints why and returns No.
int with_working_origins(const Context& context, Request request, bool offline,
                         const std::function<int(const Plan&)>& work);

/// Says why `failure`'s origin is left, and removes the next from `others` and returns it. With
/// none to try, throws the failure on.
std::string next_origin(const OriginFailure& failure, Strings& others, bool offline);

}  // namespace oldgpu
