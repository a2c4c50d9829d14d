#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "plan/plan.hpp"
#include "plan/request.hpp"

namespace oldgpu {

struct Rejection {
  std::string candidate;
  std::string reason;

  bool operator==(const Rejection&) const = default;
};

struct Resolution {
  std::optional<Plan> plan;
  std::vector<Rejection> rejected;
  std::string problem;  ///< With no plan: one line that says so.
  std::string hint;     ///< With no plan: the nearest thing that would work.
};

/// Picks versions, origins and toolchain together: the best evidence, then the newest.
/// Throws an input error for a recipe, version, option or architecture that does not exist.
Resolution resolve(const Request& request, const Catalog& catalog, const HostFacts& host = {});

}  // namespace oldgpu
