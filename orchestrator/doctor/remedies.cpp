#include "doctor/remedies.hpp"

#include "base/lists.hpp"

namespace oldgpu {
namespace {

bool has_code(const std::vector<Finding>& findings, const FindingCode& code) {
  return find_by(findings, &Finding::code, code) != nullptr;
}

}  // namespace

Remedies::Remedies(const Situation& situation, Archs targets, const Catalog& catalog)
    : situation_(&situation),
      targets_(std::move(targets)),
      catalog_(&catalog),
      driver_(situation.driver) {
  if (std::ranges::any_of(targets_,
                          [&](Arch arch) { return catalog.device(arch, driver_).is_dropped; }))
    driver_.reset();
}

std::optional<Version> Remedies::last_driver() const {
  return catalog_->generation(targets_.front()).last_driver;
}

bool Remedies::can_upgrade_driver() const {
  const auto last = last_driver();
  return driver_ &&
         (!last || catalog_->drivers.cuda_of(*driver_) < catalog_->drivers.cuda_of(*last));
}

Fix Remedies::right_driver() const {
  const auto last = last_driver();
  const int branch = (last ? *last
                           : catalog_->drivers.oldest_for(catalog_->drivers.releases.back().cuda)
                                 .value_or(Version()))[0];
  const std::string which =
      last ? fmt::format("driver {}, the last that runs {}", branch, targets_.front())
           : fmt::format("driver {} or newer", branch);
  if (situation_->on_windows) {
    return {"driver",
            fmt::format("install {}, or the newest that NVIDIA lists for this card", which),
            "start https://www.nvidia.com/drivers"};
  }
  return {"driver", fmt::format("install {}, and reboot (the command is Ubuntu's)", which),
          fmt::format("sudo apt install nvidia-driver-{}", branch)};
}

std::optional<Fix> Remedies::prebuilt(const Framework& framework,
                                      const std::optional<Version>& driver, bool old_glibc) const {
  const Device device = catalog_->device(targets_.front(), driver);
  const auto runs = [&](const Prebuilt& build) {
    const bool glibc_fits =
        !build.glibc || (situation_->glibc ? *situation_->glibc >= *build.glibc : !old_glibc);
    return glibc_fits && !(build.linux_only && situation_->on_windows) &&
           as_number(build.cuda) <= device.newest_toolkit &&
           std::ranges::all_of(targets_, [&](Arch arch) { return cubins_cover(build.sm, arch); });
  };
  const auto& python = situation_->python;
  auto best = std::ranges::find_if(framework.prebuilt, [&](const Prebuilt& build) {
    return runs(build) && (!python || build.python.contains(*python));
  });
  const bool python_fits = best != framework.prebuilt.end();
  if (!python_fits) best = std::ranges::find_if(framework.prebuilt, runs);
  if (best == framework.prebuilt.end()) return std::nullopt;

  std::string message =
      fmt::format("install {}, which has code for {}", best->name, arch_names(targets_));
  if ((!python || !python_fits) && best->python.describe() != "any")
    message += "; it needs Python " + best->python.describe();
  if (!driver)
    message += fmt::format("; it needs driver {} or newer",
                           catalog_->drivers.oldest_for(best->cuda).value_or(Version()));
  if (!best->warning.empty()) message += "; but " + best->warning;
  return Fix{"prebuilt", message, best->command};
}

std::string Remedies::windows_instructions(const Framework& framework, const Plan& plan) const {
  const Toolchain& toolchain = plan.toolchain;
  const Build& build = *find_by(plan.builds, &Build::recipe, framework.recipe);
  Strings set{fmt::format("{} {}", framework.name, build.version), "CUDA " + toolchain.cuda.str()};
  if (toolchain.cudnn) set.push_back("cuDNN " + toolchain.cudnn->str());
  set.push_back("Visual Studio " +
                find_by(catalog_->toolkits, &Toolkit::version, toolchain.cuda)->visual_studio);
  if (toolchain.python) set.push_back("Python " + toolchain.python->str());
  for (const auto& name : framework.windows_variables) {
    if (build.env.contains(name)) set.push_back(name + "=" + build.env.at(name));
  }
  constexpr Arch first_under_wsl{60};
  return fmt::format(
      "oldgpu builds on Linux only, and WSL 2 {}. To build for Windows by hand, use exactly: {}. "
      "On Linux, this builds it",
      targets_.front() >= first_under_wsl ? "supports this card, so it can run there"
                                          : "does not support this card",
      join(set, ", "));
}

std::optional<Fix> Remedies::build(const Framework& framework, const Strings& companions) const {
  if (find_by(catalog_->recipes, &Recipe::name, framework.recipe) == nullptr) return std::nullopt;
  Request request{.recipes = {{framework.recipe, std::nullopt}},
                  .targets = targets_,
                  .driver = driver_,
                  .python = situation_->python};
  for (const auto& name : companions) request.recipes.push_back({name, std::nullopt});
  // Keep the user's Python, their driver, and all their GPUs in one build, for as long as there is
  // a plan.
  const std::vector<std::function<void()>> concessions{
      [] {}, [&] { request.python.reset(); }, [&] { request.recipes.resize(1); },
      [&] { request.targets.resize(1); }, [&] { request.driver.reset(); }};
  for (const auto& concede : concessions) {
    concede();
    const auto plan = resolve(request, *catalog_).plan;
    if (!plan) continue;
    if (!plan->toolchain.python) request.python.reset();
    if (situation_->on_windows)
      return Fix{"build", windows_instructions(framework, *plan), request.command_line()};
    const Build& own = *find_by(plan->builds, &Build::recipe, framework.recipe);
    std::string message =
        fmt::format("build {} {} with CUDA {} (evidence: {}; about {} of CPU time)", framework.name,
                    own.version, plan->toolchain.cuda, own.evidence,
                    human_duration(own.resources.cpu_minutes * 60));
    if (driver_ && !request.driver)
      message += fmt::format("; it needs driver {} or newer", plan->toolchain.oldest_driver);
    return Fix{"build", message, request.command_line()};
  }
  return std::nullopt;
}

std::vector<Fix> Remedies::other_builds(const std::vector<Finding>& findings) const {
  std::vector<Fix> fixes;
  const bool blames_driver =
      has_code(findings, finding::driver_too_old) || has_code(findings, finding::ptx_too_new);
  const auto& cuda = situation_->installed.cuda;
  const bool newer_driver_would_do =
      !cuda || as_number(*cuda) <= catalog_->device(targets_.front(), std::nullopt).newest_toolkit;
  if (blames_driver && newer_driver_would_do && (!driver_ || can_upgrade_driver()))
    fixes.push_back(right_driver());
  if (situation_->framework == nullptr) {
    fixes.push_back(
        {"build",
         fmt::format("rebuild the program with a cubin for {}; oldgpu has recipes for some",
                     arch_names(targets_)),
         "oldgpu list"});
    return fixes;
  }

  const Framework& framework = *situation_->framework;
  if (has_code(findings, finding::library_dropped_gpu) &&
      !has_code(findings, finding::gpu_too_old) && !framework.without_cudnn.empty()) {
    fixes.push_back(
        {"setting",
         "do without cuDNN, at some cost in speed, by putting this at the top of the program",
         framework.without_cudnn});
  }
  const bool old_glibc = has_code(findings, finding::glibc_too_old);
  const auto ready = prebuilt(framework, driver_, old_glibc);
  const auto after_upgrade = prebuilt(framework, std::nullopt, old_glibc);
  if (ready && !has_code(findings, finding::cpu_too_old)) {
    fixes.push_back(*ready);
  } else if (!ready && after_upgrade && can_upgrade_driver()) {
    add_once(fixes, right_driver());
    fixes.push_back(
        {"driver", "with that driver, " + after_upgrade->message, after_upgrade->command});
  }

  Strings companions;
  for (const auto& [name, versions] : framework.companions) {
    const bool is_used = find_by(situation_->packages, &Distribution::name, name) != nullptr ||
                         std::ranges::any_of(findings, [&](const Finding& finding) {
                           return contains(lower(finding.message), name);
                         });
    if (is_used && find_by(catalog_->recipes, &Recipe::name, name) != nullptr)
      companions.push_back(name);
  }
  if (const auto fix = build(framework, companions)) {
    fixes.push_back(*fix);
  } else if (fixes.empty()) {
    const auto& last_cuda = catalog_->generation(targets_.front()).last_cuda;
    fixes.push_back(
        {"none",
         fmt::format("oldgpu knows no build of {} for {}{}; run on the CPU, or use another card",
                     framework.name, arch_names(targets_),
                     last_cuda ? ", whose last CUDA is " + last_cuda->str() : ""),
         ""});
  }
  return fixes;
}

std::vector<Fix> Remedies::first_steps(const Knowledge& knowledge) const {
  std::vector<Fix> fixes;
  if (targets_.empty() || !last_driver()) return fixes;
  for (const Framework& framework : knowledge.frameworks) {
    if (framework.prebuilt.empty()) continue;
    if (const auto fix = prebuilt(framework, driver_, false)) fixes.push_back(*fix);
    if (const auto fix = build(framework, {})) fixes.push_back(*fix);
  }
  return fixes;
}

Fix Remedies::only_working_gpus(const std::vector<Gpu>& gpus, const Archs& working,
                                bool on_windows) {
  const Gpu& good =
      *std::ranges::find_if(gpus, [&](const Gpu& gpu) { return has(working, gpu.sm.front()); });
  const std::string message = fmt::format("use only the {}, which works as it is", good.name);
  if (on_windows)
    return {"setting", message + ": set CUDA_VISIBLE_DEVICES to its UUID, which this prints",
            "nvidia-smi -L"};
  const std::string model = split(good.name, " ").back();
  return {"setting", message,
          fmt::format("export CUDA_VISIBLE_DEVICES=$(nvidia-smi --query-gpu=uuid,name "
                      "--format=csv,noheader | {} | cut -d, -f1 | paste -sd,)",
                      shell_line({"grep", "-iF", "--",
                                  good.name.starts_with("Tesla") ? model : good.name}))};
}

Fix Remedies::let_oldgpu_build() {
  return {"build",
          "let oldgpu choose a matching toolkit and compiler; this shows what it can build",
          "oldgpu list"};
}

}  // namespace oldgpu
