#include "retarget/retarget.hpp"

#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "base/placeholders.hpp"
#include "retarget/repack.hpp"
#include "sys/disk.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

struct WheelJob {
  SourceWheel source;
  Survey survey;
  KnownPackage package;
  bool is_renamed = false;
  WheelName name;  ///< Of the result.

  bool is_pinned_by(const Pin& pin) const {
    const std::string version = lower(source.name.version);
    return pin.project == package.name &&
           has(Strings{version, version.substr(0, version.find('+'))}, lower(pin.version));
  }
  Refusal refuse(std::vector<Finding> problems) const {
    return {source.path, package.name, package.recipe, std::move(problems)};
  }
};

/// 2.0.1 becomes 2.0.1+cu117.sm35, and 2.0.1+cu118 or 2.0.1+cu118.sm37 becomes 2.0.1+cu118.sm35.
std::string retargeted_version(const WheelJob& job, const std::vector<Device>& devices) {
  const std::string version = Regex(R"((?:[+.]sm\d+)+\z)").replace_all(job.source.name.version, "");
  Strings local =
      collect(devices, [](const Device& device) { return "sm" + device.arch.digits(); });
  if (!contains(version, "+") && job.survey.toolkit > 0)
    local.insert(local.begin(), fmt::format("cu{}", job.survey.toolkit));
  return with_local_version(version, join(local, "."));
}

/// A wheel gets a new version if its code changes, or if it pins one that gets a new version.
void settle_versions(std::vector<WheelJob>& jobs, const std::vector<Device>& devices) {
  const auto pins_renamed = [&](const Pin& pin) {
    return std::ranges::any_of(
        jobs, [&](const WheelJob& job) { return job.is_renamed && job.is_pinned_by(pin); });
  };
  for (std::size_t round = 0; round < jobs.size(); ++round) {
    for (WheelJob& job : jobs) {
      job.is_renamed =
          !job.survey.members.empty() ||
          (!job.survey.is_nvidias && std::ranges::any_of(job.source.metadata.pins(), pins_renamed));
      if (job.is_renamed) job.name.version = retargeted_version(job, devices);
    }
  }
}

WheelChanges changes_for(const WheelJob& job, const std::vector<WheelJob>& jobs,
                         Strings& warnings) {
  WheelChanges changes{job.name, job.source.metadata, job.survey.members};
  changes.metadata.set("Version", job.name.version);
  for (const Pin& pin : job.source.metadata.pins()) {
    const auto pinned =
        std::ranges::find_if(jobs, [&](const WheelJob& other) { return other.is_pinned_by(pin); });
    if (pinned != jobs.end()) {
      changes.metadata.repin(pin, pinned->name.version);
    } else if (contains(pin.version, "+")) {
      warnings.push_back(fmt::format(
          "it needs exactly {} {}; if that must be retargeted too, give both wheels at once",
          pin.project, pin.version));
    }
  }
  for (SelfEdit edit : job.package.edits) {
    if (edit.when == SelfEdit::When::Rewritten && job.survey.members.empty()) continue;
    if (edit.when == SelfEdit::When::WithoutCudnn && !job.survey.lacks_cudnn) continue;
    edit.text =
        bind_all(edit.text, {{"version", job.name.version}, {"code", join(job.survey.code, " ")}});
    changes.edits.push_back(std::move(edit));
  }
  return changes;
}

/// Only an earlier result from the same source may be replaced.
void require_free(const fs::path& destination, const WheelJob& job) {
  if (!fs::exists(fs::symlink_status(destination))) return;
  if (fs::is_regular_file(destination)) {
    const std::string its_source =
        job.is_renamed ? retargeted_from(destination, job.name) : sha256_of_file(destination);
    if (its_source == sha256_of_file(job.source.path)) return;
  }
  throw Error(Fault::Input, "{} is in the way: it was not made from {}", destination.string(),
              job.source.path.string())
      .with_hint("move it, or choose another folder with --out");
}

std::vector<WheelJob> read_jobs(const std::vector<fs::path>& wheels,
                                const std::vector<Device>& devices, const Catalog& hardware,
                                const RetargetKnowledge& knowledge) {
  std::vector<WheelJob> jobs;
  for (const fs::path& wheel : wheels) {
    spdlog::info("reading {}", wheel.filename().string());
    WheelJob& job =
        jobs.emplace_back(WheelJob{SourceWheel(wheel, collect(devices, &Device::arch))});
    job.survey = survey(job.source, devices, hardware);
    job.package = knowledge.package(job.source.name.name);
    job.name = job.source.name;
  }
  settle_versions(jobs, devices);
  const bool has_bad_cudnn = std::ranges::any_of(
      jobs, [](const WheelJob& job) { return job.survey.is_nvidias && job.survey.lacks_cudnn; });
  Strings names;
  for (WheelJob& job : jobs) {
    job.survey.lacks_cudnn |= has_bad_cudnn && !job.package.without_cudnn.empty();
    // A companion may have no CUDA code of its own.
    if (job.is_renamed)
      std::erase_if(job.survey.problems,
                    [](const Finding& problem) { return problem.code == finding::cpu_only_build; });
    if (has(names, job.name.file_name()))
      throw Error(Fault::Input, "two of the wheels would both become {}", job.name.file_name());
    names.push_back(job.name.file_name());
  }
  return jobs;
}

std::string cudnn_warning(const WheelJob& job) {
  const bool is_turned_off = job.is_renamed && !job.package.without_cudnn.empty();
  return "its cuDNN has no code for this GPU; " +
         (is_turned_off ? job.package.without_cudnn
                        : "turn cuDNN off in the program, or whatever calls it will fail");
}

/// Writes and verifies one wheel. Returns what is wrong with it.
std::vector<Finding> make_wheel(const WheelJob& job, const std::vector<WheelJob>& jobs,
                                const RetargetGoal& goal, const Drivers& drivers,
                                const fs::path& file, RetargetedWheel& result) {
  const WheelChanges changes = changes_for(job, jobs, result.warnings);
  if (job.survey.lacks_cudnn) result.warnings.push_back(cudnn_warning(job));
  result.method = job.is_renamed ? "pins" : "unchanged";
  if (job.is_renamed) {
    spdlog::info("writing {}", job.name.file_name());
    const ModuleCounts counts = repack(job.source, changes, goal, file);
    if (!counts.obstacle.empty()) return {{finding::cannot_retarget, counts.obstacle}};
    result.modules = std::max(counts.relabelled, counts.lowered);
    if (result.modules > 0) result.method = method_of(counts);
  } else {
    check_members(job.source);
    fs::copy_file(job.source.path, file);
  }
  std::vector<ScannedFile> files = scan(file, collect(goal.devices, &Device::arch));
  if (result.method == "pins" && std::ranges::none_of(files, has_gpu_code)) return {};
  for (ScannedFile& scanned : files)
    scanned.path = fs::path(scanned.path).lexically_relative(file.parent_path()).generic_string();
  return result.verification.emplace(judge_retargeted(files, goal.devices, drivers)).problems;
}

}  // namespace

Retargeting retarget(const std::vector<fs::path>& wheels, const std::vector<Device>& devices,
                     const fs::path& out, const Catalog& hardware,
                     const RetargetKnowledge& knowledge) {
  const std::vector<WheelJob> jobs = read_jobs(wheels, devices, hardware, knowledge);
  Retargeting result;
  for (const WheelJob& job : jobs) {
    if (!job.survey.problems.empty()) result.refusals.push_back(job.refuse(job.survey.problems));
  }
  if (!result.refusals.empty()) return result;
  for (const WheelJob& job : jobs) require_free(out / job.name.file_name(), job);

  const TempDir staging(out);
  for (const WheelJob& job : jobs) {
    RetargetedWheel& wheel =
        result.wheels.emplace_back(RetargetedWheel{out / job.name.file_name(), job.source.path});
    const auto problems = make_wheel(job, jobs, {devices, knowledge.tunings}, hardware.drivers,
                                     staging / job.name.file_name(), wheel);
    if (!problems.empty()) return {.refusals = {job.refuse(problems)}};
  }
  for (const RetargetedWheel& wheel : result.wheels) {
    // An unchanged wheel that is already there may be the source itself.
    if (wheel.method != "unchanged" || !fs::exists(wheel.path))
      publish(staging / wheel.path.filename(), wheel.path);
  }
  return result;
}

}  // namespace oldgpu
