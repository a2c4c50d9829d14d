#pragma once

#include <vector>

#include "doctor/situation.hpp"

namespace oldgpu {

struct Diagnosis {
  std::vector<Finding> findings;
  std::vector<Fix> fixes;  ///< Cheapest first, after any that the rest depend on.
  /// With nothing wrong and no framework yet: how to get one for a GPU that the newest have
  /// dropped.
  std::vector<Fix> advice;
};

Diagnosis diagnose(const Situation& situation, const Knowledge& knowledge, const Catalog& catalog);

Json to_json(const Situation& situation, const Diagnosis& diagnosis);

}  // namespace oldgpu
