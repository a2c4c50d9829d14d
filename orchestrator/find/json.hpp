#pragma once

#include "find/lookup.hpp"
#include "plan/json.hpp"

namespace oldgpu {

/// What `find --json` prints.
Json to_json(const ReleaseAnswer& answer);

}  // namespace oldgpu
