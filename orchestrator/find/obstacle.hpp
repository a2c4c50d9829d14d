#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cuda/drivers.hpp"
#include "find/lookup.hpp"

namespace oldgpu {

/// What keeps one build from running.
struct ReleaseObstacle {
  /// From the furthest from running to the nearest.
  enum class Kind : std::uint8_t { Platform, Code, Docs, Cudnn, Driver, Glibc, Python };

  Kind kind;
  std::string reason;
};

/// Each GPU with the driver that the query gives it.
std::vector<Device> devices_of(const ReleaseQuery& query, const Catalog& hardware);

/// The rules that concern this build on any of these GPUs.
std::vector<ReleaseRule> rules_for(const ReleaseTable& table, const ReadyMade& release,
                                   const Archs& gpus);

/// The first driver for each CUDA release, in that system's numbers.
Drivers drivers_on(System system, const Catalog& hardware, const CatalogFolders& folders);

/// The first obstacle, cuDNN aside. `drivers` are those of the query's system.
std::optional<ReleaseObstacle> obstacle_to(const ReadyMade& release,
                                           const std::vector<ReleaseRule>& rules,
                                           const ReleaseQuery& query, const Catalog& hardware,
                                           const Drivers& drivers);

/// The oldest driver that loads the build's cubins, or compiles its PTX if a GPU needs that.
std::optional<Version> driver_for(const ReadyMade& release, const Archs& gpus,
                                  const Drivers& drivers);

}  // namespace oldgpu
