#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"
#include "base/version.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// The script of an install bundle. `files` are those that it has in wheels/ and tarballs/; it
/// expects the probe beside it.
std::string install_script(const std::optional<Version>& python, const std::string& probe,
                           const std::vector<fs::path>& files);

/// The script of a build bundle. It expects oldgpu/, downloads/, folders/ and plan.lock.json
/// beside it. `flags` go to `oldgpu build`.
std::string build_script(const Strings& flags);

/// Adds checksums to `folder` and packs it beside itself, with the script first. Returns the file.
fs::path seal_bundle(const fs::path& folder);

}  // namespace oldgpu
