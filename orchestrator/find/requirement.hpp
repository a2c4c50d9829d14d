#pragma once

#include <optional>
#include <string>
#include <vector>

#include "find/release.hpp"
#include "sys/files.hpp"

namespace oldgpu {

struct PipRequirement {
  std::string package;
  Range versions;
  std::string text;  ///< As it was written, less any marker.
};

/// Reads NAME, NAME>=1,<2, NAME==1.*, NAME~=1.2 or NAME@1.2; extras are skipped. Nothing for what
/// a `Range` cannot hold, such as != or an address.
std::optional<PipRequirement> parse_requirement(const std::string& text);

/// The CUDA release that a pin such as ==2.7.1+cu128 names. Throws an input error for +cpu and the
/// like, since the answer would be about another build.
std::optional<Version> pinned_cuda(const PipRequirement& requirement);

/// What a plain `pip install` of the wheel brings along on that system.
std::vector<PipRequirement> requirements_of(const fs::path& wheel, System system);

}  // namespace oldgpu
