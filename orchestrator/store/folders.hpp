#pragma once

#include <string>

#include "plan/plan.hpp"
#include "store/cache.hpp"
#include "store/folder_listing.hpp"

namespace oldgpu {

/// A folder on this machine can change at any time, so builds use a copy in the cache, which is
/// named by the hash of the copy itself.

/// Where the copy with that hash is or would be.
fs::path folder_copy(const Cache& cache, const std::string& sha256);

/// Copies the plan's folders, and gives their pieces the copies' hashes. The user's own toolkit is
/// only hashed. Throws an input error if a piece has a hash already and its folder has another.
void pin_folders(Plan& plan, const FolderRules& rules, const Cache& cache);

/// The hash of all that a toolkit holds. It is read only if some file's size or date is new.
std::string hash_of_toolkit(const fs::path& root, const Cache& cache);

}  // namespace oldgpu
