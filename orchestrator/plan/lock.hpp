#pragma once

#include <functional>
#include <optional>
#include <string>

#include "plan/json.hpp"

namespace oldgpu {

/// Reads lock files. Everything here throws an input error for one that is malformed, or that
/// names a path outside its build.

/// Takes a manifest too, which holds its plan.
Json parse_lock(const std::string& text);

/// The request that a lock file's plan answers.
Request request_from_lock(const Json& lock);

/// Supplies the text with that SHA-256, for what a lock file names but does not carry. `name` is
/// the file's place in the catalog, or the redacted word.
using TextByHash =
    std::function<std::optional<std::string>(const std::string& name, const std::string& sha256)>;

struct LockedPlan {
  Plan plan;
  std::vector<Rejection> missing;  ///< What could not be found, and where to get it.
};

/// The lock file's own plan. Release 0.1 left out what does not change the bytes, such as checks.
/// That comes from `ours`, the catalog's plan for the same request, if there is one.
LockedPlan read_lock(const Json& lock, const Catalog& catalog, const Plan* ours,
                     const TextByHash& find);

}  // namespace oldgpu
