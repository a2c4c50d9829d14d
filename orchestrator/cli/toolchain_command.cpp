#include "build/workspace.hpp"
#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "cli/origins.hpp"
#include "cli/output.hpp"
#include "plan/expand.hpp"

namespace oldgpu {
namespace {

/// A plan with the whole toolkit and nothing to build.
Plan toolchain_plan(const Arguments& arguments, const Context& context,
                    const std::string& origin = "") {
  const Catalog& catalog = context.catalog();
  Request request{.cuda = Version(arguments.cuda)};
  request.toolkit_origin = origin;
  const HostFacts host = context.offer_toolkits(request);
  Strings versions;
  for (const Toolkit& toolkit : catalog.toolkits) {
    versions.push_back(toolkit.version.str());
    Candidate candidate{.toolkit = &toolkit};
    if (toolkit.is_named_by(*request.cuda) && !complete(candidate, request, catalog))
      return expand(candidate, request, catalog, host);
  }
  throw Error(Fault::Input, "the catalog has no cuda {}", arguments.cuda)
      .with_hint("choose from: " + join(versions, ", "));
}

void print_paths(const fs::path& toolkit, const Plan& plan, const Arguments& arguments) {
  const Json json{{"schema", 1},
                  {"cuda", plan.toolchain.cuda.str()},
                  {"origin", plan.toolchain.toolkit.name},
                  {"path", toolkit}};
  fmt::print("{}", arguments.json ? dump(json) : toolkit.string() + "\n");
}

}  // namespace

int toolchain_install_command(const Arguments& arguments) {
  const Context context(arguments);
  Plan plan = toolchain_plan(arguments, context);
  Strings others = plan.toolchain.other_toolkit_origins;
  while (true) {
    try {
      const Store store(Cache(Cache::default_home()), plan.common, arguments.offline);
      print_paths(toolchain_sandbox(plan, Sandbox(store)).real_path("cuda"), plan, arguments);
      return Yes;
    } catch (const OriginFailure& failure) {
      plan = toolchain_plan(arguments, context, next_origin(failure, others, arguments.offline));
    }
  }
}

int toolchain_path_command(const Arguments& arguments) {
  const Context context(arguments);
  const Plan plan = toolchain_plan(arguments, context);
  if (plan.toolchain.installed_toolkit) {
    print_paths(*plan.toolchain.installed_toolkit, plan, arguments);
    return Yes;
  }
  // Builds install only the libraries that they need, so take the fullest copy.
  const std::string prefix = fmt::format("cuda-{}-", plan.toolchain.cuda);
  std::pair<std::size_t, fs::path> fullest;
  std::error_code no_cache;
  for (const auto& entry : fs::directory_iterator(Cache(Cache::default_home()).trees(), no_cache)) {
    if (!entry.path().filename().string().starts_with(prefix) ||
        entry.path().extension() == ".partial")
      continue;
    fullest = std::max(fullest, {list_files(entry.path()).size(), entry.path()});
  }
  if (fullest.second.empty()) {
    if (arguments.json)
      fmt::print("{}",
                 dump({{"schema", 1}, {"cuda", plan.toolchain.cuda.str()}, {"path", nullptr}}));
    print_error(Error(Fault::Input, "cuda {} is not installed", plan.toolchain.cuda)
                    .with_hint("oldgpu toolchain install " + plan.toolchain.cuda.str()));
    return No;
  }
  print_paths(fullest.second, plan, arguments);
  return Yes;
}

}  // namespace oldgpu
