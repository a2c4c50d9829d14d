#pragma once

#include <string>
#include <string_view>

namespace oldgpu {

/// Leaves of each URL in `text` only its scheme, host and path.
std::string redact(std::string_view text);

}  // namespace oldgpu
