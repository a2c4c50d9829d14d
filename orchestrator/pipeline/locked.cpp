#include "pipeline/locked.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "base/lists.hpp"
#include "pipeline/by_hash.hpp"
#include "plan/foreign.hpp"
#include "plan/keys.hpp"
#include "plan/lock.hpp"
#include "plan/search.hpp"

namespace oldgpu {
namespace {

/// Flags may repeat what a lock file says, but not contradict it.
void check_against_lock(const Request& asked, const Request& locked) {
  const auto refuse = [](std::string_view what, const std::string& locked_value) {
    return Error(Fault::Input, "the lock file has {} {}", what, locked_value)
        .with_hint("leave out what contradicts it, or --lock");
  };
  if (!asked.targets.empty() && asked.targets != locked.targets)
    throw refuse("the targets", arch_names(locked.targets));
  if (asked.cuda && asked.cuda != locked.cuda)
    throw refuse("cuda", locked.cuda.value_or(Version()).str());
  if (asked.python && locked.python && asked.python != locked.python)
    throw refuse("python", locked.python->str());
  for (const Wanted& wanted : asked.recipes) {
    const Wanted* other = find_by(locked.recipes, &Wanted::recipe, wanted.recipe);
    if (other == nullptr || (wanted.version && wanted.version != other->version)) {
      throw refuse("only", join(collect(locked.recipes, &Wanted::str), ", "));
    }
  }
  if (!asked.toolkit_origin.empty() && asked.toolkit_origin != locked.toolkit_origin)
    throw refuse("the toolkit origin", locked.toolkit_origin);
  for (const auto& origin : asked.origins) {
    if (!has(locked.origins, origin)) throw refuse("another origin for", origin.first);
  }
  for (const auto& option : asked.options) {
    if (!has(locked.options, option)) throw refuse("another value for", option.first);
  }
}

/// The catalog as if each recipe had the version that `request` names, and needed nothing.
Catalog bent_to(const Request& request, Catalog catalog) {
  for (Recipe& recipe : catalog.recipes) {
    const Wanted* wanted = find_by(request.recipes, &Wanted::recipe, recipe.name);
    if (wanted == nullptr || !wanted->version) continue;
    const Release* same = find_by(recipe.releases, &Release::version, *wanted->version);
    Release release = same != nullptr ? *same : recipe.releases.front();
    release.version = *wanted->version;
    release.evidence.clear();
    for (auto& need : release.needs) need.second.range = {};
    for (auto& dependency : release.depends) dependency.second.range = {};
    recipe.releases = {release};
  }
  return catalog;
}

std::optional<Plan> plan_if_any(const Request& request, const Catalog& catalog,
                                const HostFacts& host) try {
  return resolve(request, catalog, host).plan;
} catch (const Error&) {  // The lock names something that the catalog no longer has.
  return std::nullopt;
}

/// The nearest that the catalog comes to the lock's plan.
std::optional<Plan> catalogs_plan(Request request, const Catalog& catalog, const HostFacts& host) {
  if (auto plan = plan_if_any(request, catalog, host)) return plan;
  request.origins.clear();
  request.options.clear();
  request.toolkit_origin.clear();
  return plan_if_any(request, bent_to(request, catalog), host);
}

/// Points the plan at the toolkit on this machine, if it was made with one or the user gives one.
std::optional<Rejection> use_own_toolkit(Toolchain& toolchain, const Request& request,
                                         const HostFacts& host) {
  auto& pieces = toolchain.toolkit.tree.pieces;
  if (request.toolkit_installer && !pieces.empty())
    pieces.front().local = *request.toolkit_installer;
  if (toolchain.toolkit.name != "installed") return std::nullopt;
  for (const InstalledToolkit& toolkit : host.toolkits) {
    if (!toolkit.version.starts_with(toolchain.cuda)) continue;
    toolchain.installed_toolkit = toolkit.root;
    toolchain.toolkit.tree = {.pieces = {{.kind = Piece::Kind::Folder,
                                          .name = "--toolkit",
                                          .pin = pieces.empty() ? "" : pieces.front().pin,
                                          .local = toolkit.root}}};
    return std::nullopt;
  }
  pieces.clear();
  return Rejection{"cuda " + toolchain.cuda.str(),
                   "was installed on that machine; give it with --toolkit"};
}

std::optional<Rejection> driver_objection(const Plan& plan, const Catalog& catalog) {
  if (auto objection = target_objection({.targets = plan.targets, .driver = plan.driver}, catalog))
    return objection;
  const Version& oldest = plan.toolchain.oldest_driver;
  if (!plan.driver || std::is_lteq(oldest.compare_to_bound(*plan.driver))) return std::nullopt;
  return Rejection{"cuda " + plan.toolchain.cuda.str(),
                   fmt::format("needs driver {} or newer, not {}", oldest, *plan.driver)};
}

/// What the catalog says of a build holds only if the lock's build is the catalog's.
void add_wording(Build& build, const Build& own) {
  if (encode(commands_key(build)) == encode(commands_key(own)) &&
      build.patches.size() == own.patches.size()) {
    build.patches = collect(build.patches, [&](const Patch& patch) {
      const Patch* same = find_by(
          own.patches, [](const Patch& other) { return other.file.sha256; }, patch.file.sha256);
      return Patch{patch.file, same != nullptr ? same->because : patch.because};
    });
    build.evidence = own.evidence;
    build.evidence_notes = own.evidence_notes;
    build.can_add_evidence = own.can_add_evidence;
  }
  build.without = own.without;
  build.limits = own.limits;
}

void weigh_trust(Plan& plan, const Plan* ours, const Order& order) {
  const Strings foreign = foreign_parts(plan, ours);
  plan.is_foreign = !foreign.empty() && !order.trusts_lock;
  if (!foreign.empty()) {
    plan.reasons.push_back(fmt::format("not in this catalog{}: {}",
                                       plan.is_foreign ? ", so run only in the sandbox" : "",
                                       join(foreign, ", ")));
  }
  for (Build& build : plan.builds) {
    if (foreign.empty()) add_wording(build, *find_by(ours->builds, &Build::recipe, build.recipe));
  }
  // These are the sandbox itself, so they cannot run inside it.
  const Tree& helpers = order.context->catalog().common.helpers;
  if (!order.trusts_lock && identity(plan.common.helpers) != identity(helpers)) {
    plan.common.helpers = helpers;
    plan.reasons.emplace_back(
        "ccache, bubblewrap and patchelf: this catalog's; --trust-lock takes the lock file's");
  }
}

}  // namespace

Resolution resolve_locked(const Order& order) try {
  const Catalog& catalog = order.context->catalog();
  const Json lock = parse_lock(read_text(order.lock, 16 << 20));
  Request asked = order.request;
  const HostFacts host = offer_toolkits(order.toolkit, asked);
  Request request = request_from_lock(lock);
  check_against_lock(asked, request);
  const bool has_own_source = !request.origins.contains(request.recipes.back().recipe);
  if (asked.source && request.origins.size() == request.recipes.size())
    throw Error(Fault::Input, "the lock file pins another source")
        .with_hint("leave out --source, or --lock");
  if (has_own_source) request.source = asked.source.value_or("");

  const auto own = catalogs_plan(request, catalog, host);
  const Plan* ours = own ? &*own : nullptr;
  auto [plan, missing] =
      read_lock(lock, catalog, ours, [&](const std::string& name, const std::string& hash) {
        return text_by_hash(name, hash, order, ours);
      });
  plan.driver = asked.driver;
  if (const auto objection = driver_objection(plan, catalog)) {
    return {.rejected = {*objection},
            .problem = fmt::format("the build in {} would not run there", order.lock.string()),
            .hint = "without --lock, oldgpu chooses a toolchain that suits"};
  }
  if (const auto lost = use_own_toolkit(plan.toolchain, asked, host)) missing.push_back(*lost);
  append(missing, locate_pieces(plan, order));
  if (!missing.empty()) {
    return {
        .rejected = missing,
        .problem = fmt::format("the build in {} needs what cannot be found", order.lock.string()),
        .hint =
            "get it from whoever wrote the lock file; --catalog names a folder that has it under "
            "recipes/ or patches/"};
  }
  plan.reasons = {fmt::format("cuda {} and gcc {}: as the lock file says", plan.toolchain.cuda,
                              plan.toolchain.gcc)};
  weigh_trust(plan, ours, order);
  return {.plan = std::move(plan)};
} catch (Error& error) {
  error.location = order.lock.string();
  throw;
}

}  // namespace oldgpu
