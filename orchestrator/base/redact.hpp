#pragma once

#include <string>
#include <string_view>

namespace oldgpu {

/// Hides the passwords and tokens of any URL in `text`.
std::string redact(std::string_view text);

}  // namespace oldgpu
