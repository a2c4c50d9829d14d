#pragma once

#include "build/workspace.hpp"
#include "plan/keys.hpp"
#include "store/store.hpp"

namespace oldgpu {

/// Checks that there is disk and memory for a build, and returns the number of jobs: `jobs`, or if
/// that is 0, as many as fit. Throws an environment error if not.
int preflight(const Build& build, const fs::path& work_folder, const Cache& cache, int jobs);

void say_how_long(const Build& build, int jobs, bool resumes);

/// What the recipe's figure leaves after the work of earlier runs.
double expected_seconds_left(const Build& build, const Workspace& workspace);

void check_room_for_toolchain(const Plan& plan, const Store& store);

/// Logs which parts of `key` differ from those of the last build of the same recipe.
void say_why_rebuilding(const Build& build, const KeyParts& key, const Cache& cache);

/// Throws a download error that lists all that the cache lacks, if the store is offline.
void check_downloads(const Plan& plan, const Store& store);

void warn_of_planned_builds(const Plan& plan);

}  // namespace oldgpu
