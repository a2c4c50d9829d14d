#include "plan/resolve.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "plan/expand.hpp"
#include "plan/explain.hpp"
#include "plan/search.hpp"

namespace oldgpu {
namespace {

void check_options(const Request& request, const std::vector<const Recipe*>& recipes) {
  for (const auto& [name, value] : request.options) {
    Strings known;
    for (const Recipe* recipe : recipes) {
      append(known, collect(recipe->options, &Option::name));
      const Option* option = find_by(recipe->options, &Option::name, name);
      if (option == nullptr || has(option->values, value)) continue;
      throw Error(Fault::Input, "the option {} of {} cannot be '{}'", name, recipe->name, value)
          .with_hint("choose from: " + join(option->values, ", "));
    }
    if (!has(known, name)) {
      throw Error(Fault::Input, "no recipe in this build has an option '{}'", name)
          .with_hint(suggest(name, known));
    }
  }
}

void check_names(const Request& request, const Catalog& catalog) {
  for (const Arch arch : request.targets) catalog.generation(arch);
  for (const Wanted& wanted : request.recipes) {
    Strings versions;
    Strings origins;
    bool found = false;
    for (const Release& release : catalog.recipe(wanted.recipe).releases) {
      versions.push_back(release.version.str());
      if (wanted.version && !release.version.starts_with(*wanted.version)) continue;
      found = true;
      for (const Origin& origin : release.origins) add_once(origins, origin.name);
    }
    if (!found) {
      throw Error(Fault::Input, "there is no recipe for {}", wanted.str())
          .with_hint("choose from: " + join(versions, ", "));
    }
    const auto origin = request.origins.find(wanted.recipe);
    if (origin != request.origins.end() && !has(origins, origin->second)) {
      throw Error(Fault::Input, "{} has no origin '{}'", wanted.str(), origin->second)
          .with_hint(suggest(origin->second, origins));
    }
  }
  check_options(request, build_order(request, catalog));
}

}  // namespace

Resolution resolve(const Request& request, const Catalog& catalog, const HostFacts& host) {
  check_names(request, catalog);
  const Search found = search(request, catalog);
  Resolution resolution{.rejected = found.rejected};
  if (found.viable.empty()) {
    resolution.problem = fmt::format("no toolchain can build {} for {}",
                                     join(collect(request.recipes, &Wanted::str), ", "),
                                     arch_names(request.targets));
    resolution.hint = nearest_that_works(request, catalog);
    return resolution;
  }
  Plan plan = expand(found.viable.front(), request, catalog, host);
  plan.reasons = explain_choices(plan, found, request);
  plan.if_lowered = offer_lowered(plan, found, request);
  resolution.plan = std::move(plan);
  return resolution;
}

}  // namespace oldgpu
