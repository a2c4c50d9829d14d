#pragma once

#include <string>
#include <vector>

#include "package/outbox.hpp"
#include "pipeline/proof.hpp"

namespace oldgpu {

/// "demo-1.0+cu118.sm35": the start of the names of a build's files.
std::string result_stem(const Plan& plan, const Build& build);
/// The same for the files that belong to the whole plan, such as its lock file.
std::string plan_stem(const Plan& plan);

Json manifest(const Plan& plan, const Proved& result, const Product& probe);

/// Fails now, not after the build, if a file that `deliver` will write is in the way.
void check_outbox(const Outbox& outbox, const Plan& plan);

fs::path write_lock(const Outbox& outbox, const Plan& plan);

/// What is now in the output folder.
struct Delivery {
  struct Item {
    Proved result;
    fs::path artifact;
    fs::path manifest;
    Json verification;
  };
  Plan plan;
  std::vector<Item> items;
  fs::path probe;
  fs::path lock;
  fs::path constraints;  ///< Empty if there is no wheel.
};

/// Writes the artifacts with their manifests, the lock file and the probe.
Delivery deliver(const Outbox& outbox, const Plan& plan, const std::vector<Proved>& results,
                 const Product& probe);

}  // namespace oldgpu
