#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "plan/facts.hpp"
#include "plan/request.hpp"

namespace oldgpu {

struct Pick {
  const Recipe* recipe;
  const Release* release;

  std::string str() const { return recipe->name + " " + release->version.str(); }
};

/// One release of each recipe with one toolkit, and the rest of a toolchain that suits them all.
struct Candidate {
  std::vector<Pick> picks;  ///< Dependencies first.
  const Toolkit* toolkit = nullptr;
  const Compiler* compiler = nullptr;
  const Cudnn* cudnn = nullptr;
  std::optional<Version> python;

  Facts facts(const Pick& pick, const Request& request) const;
};

/// What to say of a toolkit that came after the last for this GPU.
std::string too_new_for(Arch arch, const Catalog& catalog);

/// Why a toolkit cannot serve the request's GPUs and driver, whatever the recipe.
std::optional<std::string> toolkit_objection(const Toolkit& toolkit, const Request& request,
                                             const Catalog& catalog);

/// Chooses the compiler, cuDNN and Python. Returns the reason if the candidate cannot work.
std::optional<std::string> complete(Candidate& candidate, const Request& request,
                                    const Catalog& catalog);

bool has_default_options(const Recipe& recipe, const Request& request);

/// The weakest evidence over the targets. It is for a recipe's default options, and with others it
/// is still the best guide to what will build.
Level evidence_for(const Pick& pick, const std::string& origin, const Toolkit& toolkit,
                   const Request& request);

/// The origins that the request allows, best evidence first.
std::vector<const Origin*> ranked_origins(const Pick& pick, const Toolkit& toolkit,
                                          const Request& request);

}  // namespace oldgpu
