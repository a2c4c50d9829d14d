#pragma once

#include <optional>
#include <string>

#include "pipeline/order.hpp"

namespace oldgpu {

/// Finds what a lock file names by hash, wherever this machine has it now.

/// A patch or script from a catalog or the cache, or a word of `ours`, which may be null.
std::optional<std::string> text_by_hash(const std::string& name, const std::string& hash,
                                        const Order& order, const Plan* ours);

/// Gives each of the plan's pieces the catalog's address for the same bytes, and each folder the
/// one here that has its hash. Returns the folders that are nowhere.
std::vector<Rejection> locate_pieces(Plan& plan, const Order& order);

}  // namespace oldgpu
