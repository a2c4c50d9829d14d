#pragma once

#include <string>

#include "sys/files.hpp"

namespace oldgpu {

/// Applies a git-format patch to `tree`: wholly and at its exact lines, or not at all.
/// The error names `name`, the file and the hunk.
void apply_patch(const std::string& patch, const std::string& name, const fs::path& tree);

}  // namespace oldgpu
