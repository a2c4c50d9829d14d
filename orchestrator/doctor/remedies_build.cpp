#include <functional>

#include "base/lists.hpp"
#include "doctor/remedies.hpp"
#include "plan/resolve.hpp"

namespace oldgpu {
namespace {

std::string windows_instructions(const Program& program, const Plan& plan, const Catalog& catalog,
                                 Arch oldest) {
  const Toolchain& toolchain = plan.toolchain;
  const Build& build = *find_by(plan.builds, &Build::recipe, program.framework->recipe);
  Strings set{fmt::format("{} {}", build.recipe, build.version), "CUDA " + toolchain.cuda.str()};
  if (toolchain.cudnn) set.push_back("cuDNN " + toolchain.cudnn->str());
  set.push_back("Visual Studio " +
                find_by(catalog.toolkits, &Toolkit::version, toolchain.cuda)->visual_studio);
  if (toolchain.python) set.push_back("Python " + toolchain.python->str());
  for (const auto& name : program.framework->windows_variables) {
    if (build.env.contains(name)) set.push_back(name + "=" + build.env.at(name));
  }
  return fmt::format(
      "oldgpu builds on Linux only, and WSL 2 {}. To build for Windows by hand, use exactly: {}.{} "
      "On Linux, this builds it",
      oldest >= Case::first_under_wsl ? "supports this card, so it can run there"
                                      : "does not support this card",
      join(set, ", "),
      oldest < Arch{50} && toolchain.cuda >= Version("11")
          ? " Without oldgpu's cuBLAS layer, some matrix products fail on this card."
          : "");
}

/// The plan for the newest release within the pin, which `request` then names.
std::optional<Plan> plan_within(const std::optional<Range>& pin, Request& request,
                                const Catalog& catalog) {
  if (!pin) return resolve(request, catalog).plan;
  for (const Release& release : catalog.recipe(request.recipes.front().recipe).releases) {
    if (!pin->contains(release.version)) continue;
    request.recipes.front().version = release.version;
    if (auto plan = resolve(request, catalog).plan) return plan;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fix> Remedies::build(const Program& program, const Strings& companions) const {
  const Catalog& catalog = *case_->catalog;
  const std::string& recipe = program.framework->recipe;
  if (!case_->is_pc() || find_by(catalog.recipes, &Recipe::name, recipe) == nullptr)
    return std::nullopt;
  Request request{.recipes = {{recipe, std::nullopt}},
                  .targets = targets_,
                  .driver = driver_,
                  .python = case_->seen->python};
  for (const auto& name : companions) request.recipes.push_back({name, std::nullopt});
  // The planner knows the last driver for Linux, which a notebook on Windows may not reach.
  auto limit = case_->last_driver(targets_.front());
  if (limit == catalog.generation(targets_.front()).last_driver) limit.reset();
  if (!request.driver) request.driver = limit;
  // Keep the user's Python, their driver, and all their GPUs in one build, for as long as there is
  // a plan.
  const std::vector<std::function<void()>> concessions{
      [] {}, [&] { request.python.reset(); }, [&] { request.recipes.resize(1); },
      [&] { request.targets.resize(1); }, [&] { request.driver = limit; }};
  for (const auto& concede : concessions) {
    concede();
    const auto plan = plan_within(program.pin, request, catalog);
    // Nobody can put the lowered toolchain together by hand on Windows.
    if (!plan || (case_->seen->on_windows && plan->toolchain.is_lowered)) continue;
    if (!plan->toolchain.python) request.python.reset();
    if (case_->seen->on_windows)
      return Fix{"build", windows_instructions(program, *plan, catalog, targets_.front()),
                 request.command_line()};
    const Build& own = *find_by(plan->builds, &Build::recipe, recipe);
    std::string message = fmt::format(
        "build {} {} with CUDA {} (evidence: {}; about {} of CPU time)", recipe, own.version,
        plan->toolchain.cuda, own.evidence, human_duration(own.resources.cpu_minutes * 60));
    if (case_->seen->python && plan->toolchain.python && !request.python)
      message += fmt::format("; it is for Python {}, not {}", *plan->toolchain.python,
                             *case_->seen->python);
    if (driver_ && !request.driver)
      message += fmt::format("; it needs driver {} or newer", plan->toolchain.oldest_driver);
    if (!plan->if_lowered.empty() && !program.pin) message += "; " + plan->if_lowered;
    return Fix{"build", message, request.command_line()};
  }
  return std::nullopt;
}

}  // namespace oldgpu
