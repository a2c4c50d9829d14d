#pragma once

#include "pipeline/order.hpp"

namespace oldgpu {

/// Writes one file beside the log of a failed step or check, with all that a maintainer would ask
/// for and no secret, home folder or path of the cache. Returns its path.
fs::path write_bug_report(const Error& error, const Plan& plan, const Order& order);

}  // namespace oldgpu
