#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/builder.hpp"

namespace oldgpu {

/// This machine's GPUs that a plan was made for.
struct MatchingGpus {
  std::string devices;  ///< As CUDA_VISIBLE_DEVICES spells them.
  Archs sm;
};

std::optional<MatchingGpus> matching_gpus(const Graphics& graphics, const Archs& targets);

/// A product that passed its checks.
struct Proved {
  Build build;
  Product product;
  std::vector<Check> checks;  ///< Those that ran.
  Archs ran_on;               ///< The GPUs that they ran on, if any.
};

/// Makes the product and runs its checks: with `gpus` all of them, and else those for the CPU,
/// which run only once for one product.
Proved prove(Builder& builder, const Build& build, const std::optional<MatchingGpus>& gpus);

}  // namespace oldgpu
