#include "plan/short_lock.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "plan/implied.hpp"

namespace oldgpu {

void complete_short_lock(Build& build, const Plan& plan, const Plan* ours) {
  build.local_version = plan.local_version();
  add_implied_tools(build, plan.common.programs);
  const Build* own =
      ours == nullptr ? nullptr : find_by(ours->builds, &Build::recipe, build.recipe);
  if (own == nullptr) {
    const auto makes_wheel = [](const Step& step) {
      return contains(step.name + join(step.run, " "), "wheel");
    };
    if (plan.toolchain.python && std::ranges::any_of(build.steps, makes_wheel))
      build.artifact.kind = Artifact::Kind::Wheel;
    build.evidence_notes = {
        "Its recipe is not in the catalog, and the lock file is too old to hold its checks."};
    return;
  }
  build.artifact = own->artifact;
  build.resources = own->resources;
  build.checks = own->checks;
  for (Check& check : build.checks) {
    for (auto& text : check.run) text = replace_all(text, own->local_version, build.local_version);
  }
  build.check_packages = own->check_packages;
  build.check_scripts = own->check_scripts;
  for (Step& step : build.steps) {
    if (const Step* same = find_by(own->steps, &Step::run, step.run)) step.expect = same->expect;
  }
}

void complete_short_lock(Toolchain& toolchain, const Strings& requirements,
                         const Catalog& catalog) {
  toolchain.oldest_driver = catalog.drivers.oldest_for(toolchain.cuda).value_or(Version("0"));
  toolchain.oldest_glibc = Version("2.17");
  std::vector<RuntimeWheel> known;
  const auto take = [&](const auto& source) {
    append(known, source.wheels);
    toolchain.opens.insert(source.opens.begin(), source.opens.end());
    toolchain.oldest_glibc = std::max(toolchain.oldest_glibc, source.glibc);
  };
  for (const Toolkit& toolkit : catalog.toolkits) {
    if (toolkit.version == toolchain.cuda) take(toolkit);
  }
  for (const Cudnn& cudnn : catalog.cudnns) {
    if (cudnn.version == toolchain.cudnn && cudnn.cuda.contains(toolchain.cuda)) take(cudnn);
  }
  const auto package = [](const std::string& requirement) {
    return requirement.substr(0, requirement.find('='));
  };
  for (const auto& requirement : requirements) {
    // The libraries of a wheel that the catalog has lost are bundled instead.
    const auto same = [&](const RuntimeWheel& wheel) { return package(wheel.requirement); };
    if (const RuntimeWheel* wheel = find_by(known, same, package(requirement)))
      toolchain.wheels.push_back({requirement, wheel->folder, wheel->libraries});
  }
}

}  // namespace oldgpu
