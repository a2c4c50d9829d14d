#pragma once

#include "pipeline/delivery.hpp"

namespace oldgpu {

/// Prints what was proved and what to do next, or with `as_json` the paths and the proof.
void report(const Delivery& delivery, bool as_json);

}  // namespace oldgpu
