#pragma once

#include <vector>

#include "sys/files.hpp"

namespace oldgpu {

/// Every regular file below `root`, through links too. Each folder is entered once. Files come
/// before the links to them, so that a library is first met under its own name.
/// Throws an input error if a folder cannot be read.
std::vector<fs::path> reachable_files(const fs::path& root);

}  // namespace oldgpu
