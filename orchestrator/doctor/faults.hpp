#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "doctor/case.hpp"

namespace oldgpu {

/// One thing that is wrong, and what it calls for.
struct Ailment {
  enum class Cure : std::uint8_t { Listed, OtherBuild, Recipe, OwnTarget, Driver };

  Finding finding;
  Cure cure = Cure::Listed;
  Strings topics;             ///< Of the remedies that go with it.
  std::vector<Remedy> fixes;  ///< Its own.
  Archs strikes;              ///< The architectures that it touches, if it spares others.
};

/// What is wrong, as far as the errors and the facts of the case show it.
std::vector<Ailment> find_faults(const Case& context);

/// What an error means on these cards: which layer failed, and what that layer needs of them.
/// Absent if they have all that it needs, so that the error must have another cause.
std::optional<Ailment> interpret(const Observation& error, const Case& context);

/// Copies that hide one another, and companions that do not go together.
std::vector<Ailment> check_packages(const Case& context);

}  // namespace oldgpu
