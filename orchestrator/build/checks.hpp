#pragma once

#include <vector>

#include "build/steps.hpp"

namespace oldgpu {

/// Installs a finished artifact afresh, as a user would, and runs `checks` on it with the toolchain
/// and the build folder out of sight. `artifacts` ends with it; before it come the wheels that it
/// depends on. Throws an environment error at the first check that fails.
void run_checks(const Plan& plan, const Build& build, const std::vector<Check>& checks,
                const std::vector<fs::path>& artifacts, const Store& store, const fs::path& log,
                const std::optional<std::string>& devices, const ProgressSink& sink);

/// Runs the probe on `devices`, which are spelt as in CUDA_VISIBLE_DEVICES, and returns its output.
std::string run_probe(const fs::path& probe, const std::string& devices, const Store& store);

}  // namespace oldgpu
