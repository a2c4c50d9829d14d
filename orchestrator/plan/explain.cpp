#include "plan/explain.hpp"

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "base/lists.hpp"

namespace oldgpu {
namespace {

/// The newer releases that could be built too, by the lowered toolchain or else by a real one.
Strings newer_than(const Build& build, const Search& found, bool lowered) {
  Strings newer;
  for (const Candidate& candidate : found.viable) {
    if (candidate.toolkit->lowering.has_value() != lowered) continue;
    for (const Pick& pick : candidate.picks) {
      if (pick.recipe->name != build.recipe || pick.release->version <= build.version) continue;
      add_once(newer, Wanted{build.recipe, pick.release->version}.str());
    }
  }
  return newer;
}

std::string explain_version(const Build& build, const Toolchain& toolchain, const Search& found,
                            const Request& request) {
  const std::string name = fmt::format("{} {}", build.recipe, build.version);
  const Wanted* wanted = find_by(request.recipes, &Wanted::recipe, build.recipe);
  if (wanted != nullptr && wanted->version) return name + ": as asked";
  const Strings newer = newer_than(build, found, toolchain.is_lowered);
  const Strings if_lowered = toolchain.is_lowered ? Strings() : newer_than(build, found, true);
  std::string why = if_lowered.empty()
                        ? "the newest that can be built"
                        : fmt::format("the newest that cuda {} can build", toolchain.cuda);
  if (!newer.empty()) {
    std::string evidence(format_as(build.evidence));
    if (build.evidence == Level::Planned)
      evidence = request.options.empty() ? "on some of the targets" : "with the default options";
    why = fmt::format("has the best evidence ({}); newer, with less: {}", evidence,
                      join(newer, ", "));
  }
  if (!if_lowered.empty())
    why += fmt::format("; the lowered toolchain (--cuda {}) builds {}",
                       found.viable.back().toolkit->version, join(if_lowered, ", "));
  return name + ": " + why;
}

std::string explain_toolkit(const Plan& plan, const Search& found, const Request& request) {
  const std::string name = "cuda " + plan.toolchain.cuda.str();
  if (const auto& lowering = found.viable.front().toolkit->lowering) {
    return fmt::format(
        "{}: {}; lowered for {}, with cuda {}'s maths libraries; it needs driver {} or newer", name,
        request.cuda ? "as asked" : "no older toolkit can build this", arch_names(lowering->sm),
        lowering->libraries, plan.toolchain.oldest_driver);
  }
  if (request.cuda) return name + ": as asked";
  const bool newest = std::ranges::none_of(found.viable, [&](const Candidate& other) {
    return !other.toolkit->lowering && other.toolkit->version > plan.toolchain.cuda;
  });
  const Toolkit& last = *found.viable.back().toolkit;
  return fmt::format(
      "{}: {} {}{}; it needs driver {} or newer{}", name,
      newest ? "the newest that suits" : "has the best evidence for", arch_names(plan.targets),
      plan.driver ? " on driver " + plan.driver->str() : "", plan.toolchain.oldest_driver,
      last.lowering ? fmt::format("; --cuda {} names the lowered toolchain", last.version) : "");
}

/// The request with the versions that the planner would choose written out, if it has a plan.
std::optional<Request> workable(Request request, const Catalog& catalog) {
  const Search found = search(request, catalog);
  if (found.viable.empty()) return std::nullopt;
  for (Wanted& wanted : request.recipes) {
    for (const Pick& pick : found.viable.front().picks) {
      if (pick.recipe->name == wanted.recipe) wanted.version = pick.release->version;
    }
  }
  return request;
}

/// Gives up the user's choices one by one, the least likely to matter first.
std::optional<Request> with_fewer_choices(const Request& request, const Catalog& catalog) {
  const std::vector<std::function<void(Request&)>> concessions{
      [](Request& r) { r.cuda.reset(); }, [](Request& r) { r.python.reset(); },
      [](Request& r) { r.options.clear(); },
      [](Request& r) {
        r.origins.clear();
        for (Wanted& wanted : r.recipes) wanted.version.reset();
      }};
  Request all = request;
  for (const auto& concede : concessions) {
    Request one = request;
    concede(one);
    concede(all);
    if (auto found = workable(one, catalog)) return found;
  }
  return workable(all, catalog);
}

std::optional<std::string> with_another_driver(Request request, const Catalog& catalog,
                                               bool may_concede) {
  if (!request.driver) return std::nullopt;
  request.driver.reset();
  auto found = workable(request, catalog);
  if (!found && may_concede) found = with_fewer_choices(request, catalog);
  if (!found) return std::nullopt;
  const auto& last = catalog.generation(request.targets.front()).last_driver;
  request.driver = last;
  if (target_objection(request, catalog)) return std::nullopt;  // No driver runs all the GPUs.
  const std::string driver =
      last
          ? last->str()
          : oldest_driver(*search(*found, catalog).viable.front().toolkit, request, catalog).str() +
                " or newer";
  return fmt::format("install driver {}, then: {}", driver, found->command_line());
}

/// Groups the targets, oldest first, into as few builds as have plans.
Strings one_build_per_era(Request request, const Catalog& catalog) {
  Strings commands;
  const Archs targets = std::exchange(request.targets, {});
  request.driver.reset();
  bool joins_last = false;
  for (const Arch arch : targets) {
    request.targets.push_back(arch);
    auto found = with_fewer_choices(request, catalog);
    if (found && joins_last) commands.pop_back();
    if (!found) {
      request.targets = {arch};
      found = with_fewer_choices(request, catalog);
    }
    if (found) commands.push_back(found->command_line());
    joins_last = found.has_value();
  }
  return commands;
}

}  // namespace

std::string offer_lowered(const Plan& plan, const Search& found, const Request& request) {
  Strings newer;
  for (const Wanted& wanted : request.recipes) {
    const Build* build = find_by(plan.builds, &Build::recipe, wanted.recipe);
    if (build != nullptr) append(newer, newer_than(*build, found, true));
  }
  if (plan.toolchain.is_lowered || newer.empty()) return "";
  return fmt::format("--cuda {} builds {}, with the lowered toolchain",
                     found.viable.back().toolkit->version, join(newer, ", "));
}

Strings explain_choices(const Plan& plan, const Search& found, const Request& request) {
  const Toolchain& toolchain = plan.toolchain;
  Strings reasons = collect(plan.builds, [&](const Build& build) {
    return explain_version(build, toolchain, found, request);
  });
  reasons.push_back(explain_toolkit(plan, found, request));
  reasons.push_back(fmt::format("gcc {}: the newest that cuda {} and the recipes accept",
                                toolchain.gcc, toolchain.cuda));
  if (toolchain.cudnn) {
    reasons.push_back(fmt::format("cudnn {}: the newest that fits and has code for {}",
                                  *toolchain.cudnn, arch_names(plan.targets)));
  }
  if (toolchain.python) {
    reasons.push_back(
        fmt::format("python {}: {}", *toolchain.python,
                    request.python ? "as asked" : "the default; --python picks another"));
  }
  return reasons;
}

std::string nearest_that_works(const Request& request, const Catalog& catalog) {
  Strings ways;
  if (const auto found = with_fewer_choices(request, catalog))
    ways.push_back(found->command_line());
  if (const auto advice = with_another_driver(request, catalog, ways.empty()))
    ways.push_back(*advice);
  if (!ways.empty()) return join(ways, "\nor ");

  const Strings builds = one_build_per_era(request, catalog);
  if (!builds.empty()) return "build for each generation apart:\n" + join(builds, "\n");
  if (std::ranges::any_of(request.targets, is_tegra))
    return "on the board itself, use the packages of NVIDIA's JetPack";
  Request other = request;
  other.driver.reset();
  for (const Generation& generation : catalog.generations) {
    other.targets = {generation.sm.front()};
    if (other.targets.front() < request.targets.front()) continue;
    if (const auto found = with_fewer_choices(other, catalog)) {
      return fmt::format("run on the CPU, or use a newer card; the oldest that works is {}: {}",
                         other.targets.front(), found->command_line());
    }
  }
  return "`oldgpu list` shows what can be built for each GPU generation";
}

}  // namespace oldgpu
