#pragma once

#include <functional>
#include <string>

#include "find/lookup.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// Like `find_release`, for a package with no table: fetches some of its wheels through pip, one
/// at a time into `scratch`, and scans them. `progress` gets a line before and after each.
ReleaseAnswer scan_releases(const std::string& package, const ReleaseQuery& query,
                            const Catalog& hardware, const CatalogFolders& folders,
                            const fs::path& scratch,
                            const std::function<void(const std::string&)>& progress);

}  // namespace oldgpu
