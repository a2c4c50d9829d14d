#include "doctor/diagnose.hpp"

#include "base/lists.hpp"
#include "doctor/remedies.hpp"

namespace oldgpu {
namespace {

using Cause = Symptom::Cause;

class Diagnoser {
 public:
  Diagnoser(Situation situation, const Catalog& catalog)
      : seen_(std::move(situation)), catalog_(&catalog) {
    for (const Gpu& gpu : seen_.gpus) {
      if (gpu.sm.size() == 1 && catalog.knows(gpu.sm.front())) known_.push_back(gpu);
    }
    look_up_official_build();
  }

  Diagnosis run(const Knowledge& knowledge) {
    check_driver();
    for (const Gpu& gpu : known_) check_gpu(gpu);
    check_packages();
    for (const Observation& observation : seen_.observations) take(observation);
    const Archs targets = targets_of_fixes();
    const Remedies remedies(seen_, targets, *catalog_);
    if (needs_build_ && !targets.empty())
      append(result_.fixes, remedies.other_builds(result_.findings));
    if (needs_build_ && targets.empty() && only_logs())
      result_.fixes.push_back(Remedies::let_oldgpu_build());
    std::ranges::stable_sort(
        result_.fixes, {}, [](const Fix& fix) { return std::ranges::find(fix_kinds(), fix.kind); });
    if (needs_driver_ && !targets.empty()) {  // Nothing else helps until the driver runs the card.
      std::erase_if(result_.fixes, [](const Fix& fix) { return fix.kind == "driver"; });
      result_.fixes.insert(result_.fixes.begin(), remedies.right_driver());
    }
    ask_what_is_unknown();
    if (result_.findings.empty() && seen_.framework == nullptr)
      result_.advice = remedies.first_steps(knowledge);
    return result_;
  }

 private:
  bool found(const FindingCode& code) const {
    return find_by(result_.findings, &Finding::code, code) != nullptr;
  }
  bool observed(const FindingCode& code) const {
    return std::ranges::any_of(seen_.observations,
                               [&](const Observation& seen) { return seen.finding.code == code; });
  }
  bool only_logs() const {
    return !seen_.observations.empty() &&
           std::ranges::all_of(seen_.observations,
                               [](const Observation& seen) { return seen.cause == Cause::Log; });
  }
  std::string subject() const {
    if (seen_.framework == nullptr) return "the program";
    return "the installed " + seen_.framework->name +
           (seen_.installed.version ? " " + seen_.installed.version->str() : "");
  }
  void needs_build(const FindingCode& code, const std::string& message) {
    result_.findings.push_back({code, message});
    needs_build_ = true;
  }

  Archs targets_of_fixes() const {
    Archs targets;
    for (const Gpu& gpu : known_) append(targets, gpu.sm);
    for (const Observation& observation : seen_.observations) {
      if (targets.empty() && observation.target && catalog_->knows(*observation.target))
        targets.push_back(*observation.target);
    }
    return sorted_archs(targets);
  }

  void look_up_official_build() {
    Installation& installed = seen_.installed;
    if (seen_.framework == nullptr || !installed.version || !installed.cuda ||
        !installed.cubins.empty())
      return;
    if (installed.is_unofficial) return;
    for (const OfficialBuild& build : seen_.framework->official) {
      if (!build.version.contains(*installed.version) || !build.cuda.contains(*installed.cuda))
        continue;
      if (!installed.oldest) installed.cubins = build.sm;
      if (!installed.cudnn) installed.cudnn = build.cudnn;
      return;
    }
  }

  void check_driver() {
    for (const Gpu& gpu : known_) {
      const Device device = catalog_->device(gpu.sm.front(), seen_.driver);
      if (!device.is_dropped || found(finding::driver_too_new)) continue;
      result_.findings.push_back({finding::driver_too_new, gpu.name + ": " + device.why_dropped()});
      needs_driver_ = true;
    }
    const auto& cuda = seen_.installed.cuda;
    if (!seen_.driver || !cuda ||
        as_number(*cuda) <= catalog_->drivers.device({}, seen_.driver).newest_toolkit)
      return;
    needs_build(
        finding::driver_too_old,
        fmt::format("{} is built with CUDA {}, which needs driver {} or newer, not {}", subject(),
                    *cuda, catalog_->drivers.oldest_for(*cuda).value_or(Version()), *seen_.driver));
  }

  /// Whether the installed build has code for the GPU, as far as is known.
  std::optional<bool> has_code_for(Arch arch) const {
    const Installation& installed = seen_.installed;
    if (installed.fails_on) return !has(*installed.fails_on, arch);
    if (installed.oldest)
      return *installed.oldest <= arch && arch.major() <= installed.newest.value_or(arch).major();
    if (installed.cubins.empty()) return std::nullopt;
    return cubins_cover(installed.cubins, arch) ||
           (!observed(finding::no_kernel_image) && !installed.ptx.empty() &&
            installed.ptx.front() <= arch);
  }

  bool is_too_new(Arch arch) const {
    const Installation& installed = seen_.installed;
    if (installed.oldest) return arch >= *installed.oldest;
    if (!installed.cubins.empty() && !cubins_cover(installed.cubins, arch))
      return arch > std::ranges::max(installed.cubins);
    const Generation& generation = catalog_->generation(arch);
    const auto cuda = installed.cuda ? installed.cuda : seen_.toolkit;
    return !generation.last_cuda || (cuda && *cuda < generation.first_cuda);
  }

  void mismatch(const Gpu& gpu, const std::string& what) {
    const bool too_new = is_too_new(gpu.sm.front());
    needs_build(too_new ? finding::gpu_too_new : finding::gpu_too_old,
                fmt::format("{} ({}) is too {} for {}, which has no code for it", gpu.name,
                            gpu.sm.front(), too_new ? "new" : "old", what));
  }

  void check_gpu(const Gpu& gpu) {
    const Arch arch = gpu.sm.front();
    if (observed(finding::cpu_only_build)) return;
    const auto covered = has_code_for(arch);
    if (covered == true) working_.push_back(arch);
    if (seen_.installed.fails_on) return;  // The scan has said what is wrong.
    if (covered ? !*covered : observed(finding::no_kernel_image) && is_suspect(arch)) {
      mismatch(gpu, subject());
    } else if (seen_.installed.cudnn && !catalog_->cudnn_runs(*seen_.installed.cudnn, arch)) {
      needs_build(finding::library_dropped_gpu,
                  fmt::format("cuDNN {} has no code for {} ({}), so convolutions fail",
                              *seen_.installed.cudnn, gpu.name, arch));
    }
  }

  /// With several GPUs and no list of the build's targets, the oldest is the likely one to fail.
  bool is_suspect(Arch arch) const {
    const Archs all = targets_of_fixes();
    return arch == (is_too_new(all.front()) ? all.back() : all.front());
  }

  void check_packages() {
    if (seen_.framework == nullptr) return;
    const Framework& framework = *seen_.framework;
    std::optional<Version> version = seen_.installed.version;
    for (const Distribution& package : seen_.packages) {
      const auto release = package.release();
      if (!release || (package.name != framework.package && !has(framework.aliases, package.name)))
        continue;
      if (!version) version = release;
      if (release == version || found(finding::shadowed_install)) continue;
      result_.findings.push_back(
          {finding::shadowed_install,
           fmt::format("Python imports {} {}, which hides the {} in {}", framework.name, *version,
                       package.version, package.site.string())});
      result_.fixes.push_back(
          {"setting", "remove the copy that Python finds first, then run doctor again",
           shell_line({"python", "-m", "pip", "uninstall", framework.package})});
    }
    for (const auto& [name, pairs] : framework.companions) {
      const Distribution* companion = find_by(seen_.packages, &Distribution::name, name);
      const auto release = companion != nullptr ? companion->release() : std::nullopt;
      for (const auto& [own, other] : pairs) {
        if (!version || !release || !version->starts_with(own) || release->starts_with(other))
          continue;
        needs_build(finding::companion_mismatch,
                    fmt::format("{} {} goes with {} {}, not {}", framework.name, *version, name,
                                other, *release));
        if (working_.size() != known_.size()) continue;
        result_.fixes.push_back(
            {"prebuilt",
             fmt::format("install the matching {}, from the index that {} came from", name,
                         framework.name),
             shell_line({"pip", "install", "--no-deps", fmt::format("{}=={}.*", name, other)})});
      }
    }
  }

  void take(const Observation& observation) {
    const FindingCode& code = observation.finding.code;
    if (code == finding::no_kernel_image) {
      // The framework has code for every GPU, so something that it loads does not.
      const bool explained = !result_.findings.empty() || seen_.observations.size() > 1;
      if (explained || known_.empty()) return;
      mismatch(known_.front(), "some library or extension that " + subject() + " loads");
      result_.fixes.push_back(
          {"setting", "find the package that lacks it, and remove or rebuild that one",
           "oldgpu verify \"$VIRTUAL_ENV$CONDA_PREFIX\" --sm " + arch_list(targets_of_fixes())});
      return;
    }
    const bool is_effect_of_driver =
        code == finding::no_driver &&
        (found(finding::driver_too_new) || observed(finding::driver_too_new));
    if (!found(code) && !is_effect_of_driver) result_.findings.push_back(observation.finding);
    for (const Fix& fix : observation.fixes) add_once(result_.fixes, fix);
    needs_driver_ = needs_driver_ || observation.cause == Cause::Driver;
    needs_build_ = needs_build_ || observation.cause == Cause::Build ||
                   (observation.cause == Cause::Log && observation.fixes.empty());
  }

  void ask_what_is_unknown() {
    const std::string ids =
        seen_.on_windows ? "powershell \"(Get-CimInstance Win32_VideoController).PNPDeviceID\""
                         : pci_id_command;
    const auto ask = [&](const Finding& finding, const std::string& command) {
      result_.findings.push_back(finding);
      add_once(
          result_.fixes,
          {"ask", "run this on the machine with the GPU, and give doctor its output with the rest",
           command});
    };
    for (const Gpu& gpu : seen_.gpus) {
      if (gpu.sm.size() > 1)
        ask({finding::gpu_ambiguous, fmt::format("{} was sold with different chips: {}", gpu.name,
                                                 join(gpu.variants(), "; "))},
            ids);
    }
    const bool any_named =
        std::ranges::any_of(seen_.gpus, [](const Gpu& gpu) { return !gpu.sm.empty(); });
    if (!any_named && seen_.is_live) {
      const std::string found_here =
          seen_.gpus.empty()
              ? "no NVIDIA GPU"
              : "a GPU older than Fermi or newer than this oldgpu, " + seen_.gpus.front().name;
      result_.findings.push_back({finding::gpu_unknown, "this machine has " + found_here});
      result_.fixes.push_back({"ask",
                               "run this on the machine with the GPU, and give its output and the "
                               "error to `oldgpu doctor --from -`",
                               "nvidia-smi -L"});
    } else if (!any_named && !only_logs() &&
               (needs_build_ || needs_driver_ || result_.fixes.empty())) {
      ask({finding::gpu_unknown, "the text does not say which GPU it is about"},
          needs_driver_ ? ids : "nvidia-smi -L");
    }
    if (!working_.empty() && (found(finding::gpu_too_old) || found(finding::gpu_too_new)) &&
        working_.size() < known_.size()) {
      result_.fixes.insert(result_.fixes.begin() + (needs_driver_ ? 1 : 0),
                           Remedies::only_working_gpus(known_, working_, seen_.on_windows));
    }
  }

  Situation seen_;
  const Catalog* catalog_;
  std::vector<Gpu> known_;
  Archs working_;  ///< One for each known GPU that the installed build has code for.
  bool needs_build_ = false;
  bool needs_driver_ = false;
  Diagnosis result_;
};

Json fix_json(const Fix& fix) {
  return {{"kind", fix.kind},
          {"message", fix.message},
          {"command", fix.command.empty() ? Json() : Json(fix.command)}};
}

}  // namespace

Diagnosis diagnose(const Situation& situation, const Knowledge& knowledge, const Catalog& catalog) {
  return Diagnoser(situation, catalog).run(knowledge);
}

Json to_json(const Situation& situation, const Diagnosis& diagnosis) {
  return {{"schema", 1},
          {"gpus", collect(situation.gpus,
                           [](const Gpu& gpu) {
                             return Json{{"name", gpu.name},
                                         {"sm", collect(gpu.sm, &Arch::digits)}};
                           })},
          {"driver", text_or_null(situation.driver)},
          {"framework", situation.framework != nullptr ? Json(situation.framework->name) : Json()},
          {"findings", collect(diagnosis.findings,
                               [](const Finding& finding) {
                                 return Json{{"code", finding.code.str()},
                                             {"message", finding.message}};
                               })},
          {"fixes", collect(diagnosis.fixes, fix_json)},
          {"advice", collect(diagnosis.advice, fix_json)}};
}

}  // namespace oldgpu
