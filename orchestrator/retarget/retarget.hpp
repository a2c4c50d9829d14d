#pragma once

#include <string>
#include <vector>

#include "retarget/knowledge.hpp"
#include "verify/report.hpp"

namespace oldgpu {

struct RetargetedWheel {
  fs::path path;
  fs::path source;
  std::string method;  ///< "relabel", "lower", "relabel+lower", "pins" or "unchanged".
  int modules = 0;     ///< Relabelled or lowered.
  std::optional<Report> verification;  ///< Absent for a companion with no CUDA code.
  Strings warnings;
};

/// Why a wheel cannot be retargeted.
struct Refusal {
  fs::path wheel;
  std::string package;
  std::string recipe;  ///< That builds the package, if it is known under another name.
  std::vector<Finding> problems;
};

/// Either every wheel, or the reasons why none was written.
struct Retargeting {
  std::vector<RetargetedWheel> wheels;
  std::vector<Refusal> refusals;
};

/// Puts wheels that run on `devices` in the folder `out`, each verified. Wheels given together have
/// their pins on each other mended. The sources are never changed.
/// Throws an input error if one is damaged, or if a file that is not its result is in the way.
Retargeting retarget(const std::vector<fs::path>& wheels, const std::vector<Device>& devices,
                     const fs::path& out, const Catalog& hardware,
                     const RetargetKnowledge& knowledge);

Json to_json(const Retargeting& result);

}  // namespace oldgpu
