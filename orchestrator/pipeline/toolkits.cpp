#include "pipeline/toolkits.hpp"

#include <algorithm>

#include "build/toolbox.hpp"
#include "pipeline/origins.hpp"
#include "plan/expand.hpp"

namespace oldgpu {
namespace {

/// A plan with the whole toolkit and nothing to build.
Plan toolkit_plan(const Order& order) {
  const Catalog& catalog = order.context->catalog();
  Request request = order.request;
  const HostFacts host = offer_toolkits(order.toolkit, request);
  Strings versions;
  for (const Toolkit& toolkit : catalog.toolkits) {
    versions.push_back(toolkit.version.str());
    Candidate candidate{.toolkit = &toolkit};
    if (toolkit.is_named_by(*request.cuda) && !complete(candidate, request, catalog))
      return expand(candidate, request, catalog, host);
  }
  throw Error(Fault::Input, "the catalog has no cuda {}", *request.cuda)
      .with_hint("choose from: " + join(versions, ", "));
}

ToolkitPlace place_of(const Plan& plan, const std::optional<fs::path>& path) {
  return {plan.toolchain.cuda, plan.toolchain.toolkit.name, path};
}

}  // namespace

ToolkitPlace install_toolkit(Order order) {
  Strings others = toolkit_plan(order).toolchain.other_toolkit_origins;
  while (true) {
    const Plan plan = toolkit_plan(order);
    try {
      const Store store(order.settings.cache(), plan.common, order.settings.offline);
      return place_of(plan, Toolbox(plan, Sandbox(store)).sandbox().real_path("toolkit"));
    } catch (const OriginFailure& failure) {
      order.request.toolkit_origin = next_origin(failure, others, order.settings.offline);
    }
  }
}

ToolkitPlace find_toolkit(const Order& order) {
  const Plan plan = toolkit_plan(order);
  if (plan.toolchain.installed_toolkit) return place_of(plan, plan.toolchain.installed_toolkit);

  // Builds install only the libraries that they need, so take the fullest copy.
  const std::string prefix = fmt::format("cuda-{}-", plan.toolchain.cuda);
  std::pair<std::size_t, fs::path> fullest;
  std::error_code no_cache;
  for (const auto& entry : fs::directory_iterator(order.settings.cache().trees(), no_cache)) {
    if (!entry.path().filename().string().starts_with(prefix) ||
        entry.path().extension() == ".partial")
      continue;
    fullest = std::max(fullest, {list_files(entry.path()).size(), entry.path()});
  }
  return place_of(plan, fullest.second.empty() ? std::nullopt : std::optional(fullest.second));
}

}  // namespace oldgpu
