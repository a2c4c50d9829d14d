#pragma once

#include <optional>
#include <string>
#include <vector>

#include "find/lookup.hpp"
#include "plan/gpu_names.hpp"
#include "plan/request.hpp"

namespace oldgpu {

/// The GPUs, driver, toolkit and Python of a request, on that system.
ReleaseQuery query_for(const Request& request, System system);

/// The driver at which Windows leaves these GPUs behind, if that is sooner than Linux does.
std::optional<Version> last_windows_driver(const std::vector<Gpu>& gpus,
                                           const CatalogFolders& folders);

/// The table for what the user typed. One of a table's distributions has only its own releases.
std::optional<ReleaseTable> table_for(const std::string& package, const CatalogFolders& folders);

/// For each recipe of the request, a ready-made release that would do in its place, if one would.
std::vector<ReleaseOffer> instead_of_building(const Request& request, const Catalog& hardware,
                                              const CatalogFolders& folders);

}  // namespace oldgpu
