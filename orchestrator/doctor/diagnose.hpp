#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doctor/situation.hpp"

namespace oldgpu {

struct Diagnosis {
  /// The one at fault, or with no fault, the one that was checked.
  std::optional<Program> program;
  bool is_checked = false;  ///< The program is known to have code for every card.
  std::vector<Finding> findings;
  std::vector<Fix> fixes;  ///< Cheapest first, after any that the rest depend on.
  /// With no fault that it can explain: how to get a framework for a GPU that the newest have
  /// dropped.
  std::vector<Fix> advice;
  Strings notes;  ///< How the text was read, where that may surprise.
};

Diagnosis diagnose(const Situation& situation, const Knowledge& knowledge, const Catalog& catalog);

Json to_json(const Situation& situation, const Diagnosis& diagnosis);

}  // namespace oldgpu
