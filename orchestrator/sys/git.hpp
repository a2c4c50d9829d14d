#pragma once

#include <string>

#include "sys/files.hpp"

namespace oldgpu {

/// Checks out a commit, or a full reference such as refs/tags/v1, with all its submodules, fetching
/// no history where the server allows. Returns the commit. Throws a download error.
std::string git_checkout(const std::string& url, const std::string& revision,
                         const fs::path& folder);

/// Applies a git-format patch to `tree`: wholly and at its exact lines, or not at all.
/// The error names `name`, the file and the hunk.
void apply_patch(const std::string& patch, const std::string& name, const fs::path& tree);

}  // namespace oldgpu
