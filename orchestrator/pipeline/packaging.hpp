#pragma once

#include <string>
#include <vector>

#include "build/workspace.hpp"
#include "catalog/catalog.hpp"
#include "verify/report.hpp"

namespace oldgpu {

/// From what a build's steps left to an artifact that has passed its scan.

/// All in the plan that can change the artifact or its scan, given the same output of the steps.
std::string packaging_key(const Plan& plan, const Build& build);

/// These leave the artifact in `folder`, and return its path. `dependencies` are wheels.
fs::path package(const Plan& plan, const Build& build, const Workspace& workspace,
                 const std::vector<fs::path>& dependencies, const fs::path& folder);
fs::path package_probe(const Plan& plan, const Workspace& workspace, const fs::path& folder);

/// Throws a proof error unless the artifact is whole, and runs on each of the plan's targets.
Report scan_artifact(const fs::path& artifact, const Build& build, const Plan& plan,
                     const Catalog& catalog);

std::vector<Device> devices_of(const Plan& plan, const Catalog& catalog);

}  // namespace oldgpu
