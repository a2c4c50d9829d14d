#include "cli/origins.hpp"

#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "cli/commands.hpp"

namespace oldgpu {

int with_working_origins(const Context& context, Request request, bool offline,
                         const std::function<int(const Plan&)>& work) {
  std::map<std::string, Strings> untried;  // Origins by recipe, and the toolkit's under "".
  while (true) {
    const Resolution resolution = context.resolve(request);
    if (!resolution.plan) {
      context.print_refusal(resolution);
      return No;
    }
    const Plan& plan = *resolution.plan;
    untried.try_emplace("", plan.toolchain.other_toolkit_origins);
    for (const Build& build : plan.builds) untried.try_emplace(build.recipe, build.other_origins);
    try {
      return work(plan);
    } catch (const OriginFailure& failure) {
      // Only the origin may change, not the versions that were chosen for its evidence.
      request.cuda = plan.toolchain.cuda;
      request.recipes = collect(
          plan.builds, [](const Build& build) { return Wanted{build.recipe, build.version}; });
      (failure.recipe.empty() ? request.toolkit_origin : request.origins[failure.recipe]) =
          next_origin(failure, untried[failure.recipe], offline);
    }
  }
}

std::string next_origin(const OriginFailure& failure, Strings& others, bool offline) {
  if (others.empty() || offline) throw failure;
  std::string next = others.front();
  others.erase(others.begin());
  spdlog::warn("{}; trying the {} origin", failure.what(), next);
  for (const auto& note : failure.notes) spdlog::info("  {}", note);
  return next;
}

}  // namespace oldgpu
