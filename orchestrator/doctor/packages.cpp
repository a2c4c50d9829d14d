#include "base/lists.hpp"
#include "doctor/faults.hpp"

namespace oldgpu {
namespace {

Remedy plain_remedy(Fix fix) { return {std::move(fix)}; }

}  // namespace

std::vector<Ailment> check_packages(const Case& context) {
  std::vector<Ailment> faults;
  // Only a scan, or a report of its own, shows which copy of a framework is imported.
  if (!context.program ||
      (context.framework()->binaries.empty() && context.framework()->companions.empty()))
    return faults;
  const Framework& framework = *context.framework();
  const auto& packages = context.seen->packages;
  std::optional<Version> version = context.program->installed.version;
  for (const Distribution& package : packages) {
    const auto release = package.release();
    if (!release || (package.name != framework.package && !has(framework.aliases, package.name)))
      continue;
    if (!version) version = release;
    if (release->starts_with(*version) || !faults.empty()) continue;
    faults.push_back(
        {.finding = {finding::shadowed_install,
                     fmt::format("Python imports {} {}, which hides the {} in {}", framework.name,
                                 *version, package.version, package.site.string())},
         .fixes = {plain_remedy(
             {"setting", "remove the copy that Python finds first, then run doctor again",
              shell_line({"python", "-m", "pip", "uninstall", framework.package})})}});
  }
  const bool runs_as_it_is = std::ranges::all_of(context.targets(), [&](Arch arch) {
    return context.has_code(*context.program, arch) == true;
  });
  for (const auto& [name, pairs] : framework.companions) {
    const Distribution* companion = find_by(packages, &Distribution::name, name);
    const auto release = companion != nullptr ? companion->release() : std::nullopt;
    for (const auto& [own, other] : pairs) {
      if (!version || !release || !version->starts_with(own) || release->starts_with(other))
        continue;
      Ailment& fault = faults.emplace_back(Ailment{
          {finding::companion_mismatch, fmt::format("{} {} goes with {} {}, not {}", framework.name,
                                                    *version, name, other, *release)},
          Ailment::Cure::OtherBuild});
      if (!runs_as_it_is) continue;
      fault.fixes.push_back(plain_remedy(
          {"prebuilt",
           fmt::format("install the matching {}, from the index that {} came from", name,
                       framework.name),
           shell_line({"pip", "install", "--no-deps", fmt::format("{}=={}.*", name, other)})}));
    }
  }
  return faults;
}

}  // namespace oldgpu
