#pragma once

#include <vector>

#include "cli/builder.hpp"
#include "package/outbox.hpp"

namespace oldgpu {

/// "demo-1.0+cu118.sm35": the start of the names of a build's files.
std::string result_stem(const Plan& plan, const Build& build);

Json manifest(const Plan& plan, const Proved& result, const Product& probe);

/// Fails now, not after the build, if a file that `deliver` will write is in the way.
void check_outbox(const Outbox& outbox, const Plan& plan);

fs::path write_lock(const Outbox& outbox, const Plan& plan);

/// Writes the artifacts with their manifests, the lock file and the probe. Prints what was proved
/// and what to do next, or with `as_json` the paths and manifests.
void deliver(const Outbox& outbox, const Plan& plan, const std::vector<Proved>& results,
             const Product& probe, bool as_json);

}  // namespace oldgpu
