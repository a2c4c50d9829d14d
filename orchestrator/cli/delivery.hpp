#pragma once

#include <vector>

#include "cli/builder.hpp"
#include "package/outbox.hpp"

namespace oldgpu {

/// A product that passed its checks.
struct Proved {
  const Build* build;
  Product product;
  std::vector<Check> checks;  ///< Those that ran.
  bool ran_on_gpu = false;
};

/// Fails now, not after the build, if a file that `deliver` will write is in the way.
void check_outbox(const Outbox& outbox, const Plan& plan);

/// Writes the artifacts with their manifests, the lock file and the probe. Prints what was proved
/// and what to do next, or with `as_json` the paths and manifests.
void deliver(const Outbox& outbox, const Plan& plan, const std::vector<Proved>& results,
             const Product& probe, bool as_json);

}  // namespace oldgpu
