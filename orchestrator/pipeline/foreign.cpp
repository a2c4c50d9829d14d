#include "pipeline/foreign.hpp"

#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "build/sandbox.hpp"

namespace oldgpu {

void confine_foreign_plan(const Plan& plan, Store& store) {
  const auto refuse = [&](const std::string& why) {
    return Error(Fault::Input, "the lock file holds code that this catalog does not have, and {}",
                 why)
        .with_notes(plan.reasons)
        .with_hint("read it, and if you trust whoever wrote it, add --trust-lock");
  };
  if (!Sandbox(store).isolates()) throw refuse("there is no sandbox to run it in");

  // pip installs a wheel without running it, but it builds what a path or an address names.
  static const Regex by_name(
      R"(\A\w[\w.-]*(?<!\.gz|\.zip|\.tar|\.tgz|\.bz2|\.xz|\.tbz|\.txz|\.tlz|\.lz|\.lzma)(?:\[[\w,-]+\])?(?: *[<>=!~]=?[\w.*+]+,?)*\z)");
  Strings requirements = collect(plan.toolchain.wheels, &RuntimeWheel::requirement);
  for (const Build& build : plan.builds) append(requirements, build.check_packages);
  for (const auto& requirement : requirements) {
    if (!by_name.matches(requirement))
      throw refuse(fmt::format("pip would run '{}' outside the sandbox", requirement));
  }
  store.confine();
  spdlog::info(
      "the lock file holds code that this catalog does not have, so that runs only in the sandbox");
}

}  // namespace oldgpu
