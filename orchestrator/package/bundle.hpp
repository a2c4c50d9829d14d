#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"
#include "base/version.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// The script of an install bundle. It expects wheels/, tarballs/ and the probe beside it.
std::string install_script(const std::optional<Version>& python, const std::string& probe);

/// The script of a build bundle. It expects oldgpu/, downloads/ and plan.lock.json beside it.
/// Each of `folder_flags` is a flag and the folder of the bundle that is its value.
std::string build_script(const std::vector<std::pair<std::string, std::string>>& folder_flags);

/// Adds checksums to `folder` and packs it beside itself, with the script first. Returns the file.
fs::path seal_bundle(const fs::path& folder);

}  // namespace oldgpu
