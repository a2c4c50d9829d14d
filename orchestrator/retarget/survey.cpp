#include "retarget/survey.hpp"

#include "base/lists.hpp"
#include "retarget/choice.hpp"

namespace oldgpu {
namespace {

bool is_cudnn(const ScannedFile& file) {
  const auto name = file.nvidia ? file.nvidia : NvidiaName::parse(file.name());
  return name && name->family == "cudnn";
}

bool runs_everywhere(const ScannedFile& file, const std::vector<Device>& devices) {
  return !has(report_on(file, devices).runs, false);
}

/// A file with no cubin says what made it by its PTX.
int toolkit_behind(const ScannedFile& file, const Drivers& drivers) {
  int toolkit = file.toolkit;
  for (const ModuleGroup& group : file.modules) {
    for (const Image& image : group.images) {
      for (const DriverRelease& release : drivers.releases) {
        if (file.toolkit == 0 && as_number(release.ptx) == image.ptx_isa)
          toolkit = std::max(toolkit, as_number(release.cuda));
      }
    }
  }
  return toolkit;
}

/// The file as it would be after rewriting, if that would make any code.
std::optional<ScannedFile> foresee(ScannedFile file, const std::vector<Device>& devices,
                                   Survey& survey) {
  if (file.nvidia || is_cudnn(file) || (file.holds_nvidia_code && runs_everywhere(file, devices)))
    return std::nullopt;
  bool changes = false;
  for (auto* groups : {&file.modules, &file.elsewhere}) {
    for (ModuleGroup& group : *groups) {
      const std::vector<Choice> choices = choose_images(group.images, devices);
      if (choices.empty()) continue;
      group.images = collect(choices, &Choice::image);
      if (group.is_empty || !makes_code(choices)) continue;
      changes = true;
      for (const Image& image : group.images)
        add_once(survey.code,
                 (image.kind == Image::Kind::Ptx ? "compute_" : "sm_") + image.arch.digits());
    }
  }
  return changes ? std::optional(std::move(file)) : std::nullopt;
}

/// Libraries that come from elsewhere are known only by the CUDA release that the wheel was made
/// with.
void check_libraries(const SourceWheel& wheel, Arch gpu, const Catalog& hardware, Survey& survey) {
  const auto& last = hardware.generation(gpu).last_cuda;
  Strings dropped;
  for (const ScannedFile& file : wheel.files) {
    if (file.holds_nvidia_code && gpu.number < 35 && has(survey.members, wheel.member_of(file))) {
      survey.problems.push_back(
          {finding::library_dropped_gpu,
           fmt::format("{} has NVIDIA's libraries linked in, and they cannot be lowered to {}",
                       file.name(), gpu)});
    }
    for (const std::string& library : file.needed) {
      const auto name = NvidiaName::parse(library);
      if (!name || !name->has_kernels() || name->is_optional()) continue;
      if (name->family == "cudnn") {
        const auto major = Version::try_parse(name->major);
        survey.lacks_cudnn |= major && !hardware.cudnn_runs(*major, gpu);
      } else if (last && survey.toolkit > as_number(*last)) {
        add_once(dropped, library);
      }
    }
  }
  if (!dropped.empty()) {
    survey.problems.push_back(
        {finding::library_dropped_gpu,
         fmt::format("it needs CUDA {}'s {}, and the last CUDA whose libraries run on {} is {}",
                     from_number(survey.toolkit), join(dropped, ", "), gpu,
                     last.value_or(Version()))});
  }
  for (const Pin& pin : wheel.metadata.pins()) {
    const auto version = Version::try_parse(pin.version);
    if (pin.project.starts_with("nvidia-cudnn") && version)
      survey.lacks_cudnn |= !hardware.cudnn_runs(*version, gpu);
  }
}

}  // namespace

SourceWheel::SourceWheel(fs::path file, const Archs& targets) : path(std::move(file)) {
  if (fs::exists(path) && !fs::is_regular_file(path))
    throw Error(Fault::Input, "{} is not a file", path.string());
  zip = std::make_unique<ZipReader>(path);
  const auto parsed = WheelName::parse(path.filename().string());
  if (!parsed) {
    throw Error(Fault::Input, "{} is not named like a wheel", path.string())
        .with_hint(
            "keep the name that it was downloaded under: NAME-VERSION-PYTHON-ABI-PLATFORM.whl");
  }
  name = *parsed;
  for (const ZipMember& member : zip->members()) {
    const std::string folder = member.name.substr(0, member.name.find('/'));
    if (member.name != folder + "/METADATA" || name.folder_for(folder) != name.info_folder())
      continue;
    info_folder = folder;
    metadata = WheelHeaders(zip->read(member));
  }
  name.version = metadata.value("Version");
  if (!WheelName::parse(name.file_name())) {
    throw Error(Fault::Input, "{} is not a wheel of {}: it has no METADATA with a valid version",
                path.string(), name.name);
  }
  files = scan(path, targets);
}

std::string SourceWheel::member_of(const ScannedFile& file) const {
  return fs::path(file.path).lexically_relative(path.lexically_normal()).generic_string();
}

Report judge_retargeted(std::vector<ScannedFile> files, const std::vector<Device>& devices,
                        const Drivers& drivers) {
  Strings notes;
  for (ScannedFile& file : files) {
    if (!is_cudnn(file) && !(file.nvidia && file.nvidia->is_optional())) continue;
    const FileReport report = report_on(file, devices);
    for (const Device& device : devices) {
      const auto problem = problem_with(report, device);
      if (problem) notes.push_back(problem->message + "; it was left out of this verdict");
    }
    if (has(report.runs, false)) file.modules = file.elsewhere = {};
  }
  Report report = judge(files, devices, drivers);
  append(report.notes, notes);
  return report;
}

Survey survey(const SourceWheel& wheel, const std::vector<Device>& devices,
              const Catalog& hardware) {
  Survey survey;
  std::vector<ScannedFile> foreseen;
  bool has_own_code = false;
  for (const ScannedFile& file : wheel.files) {
    const auto changed = foresee(file, devices, survey);
    if (changed) survey.members.push_back(wheel.member_of(file));
    foreseen.push_back(changed.value_or(file));
    survey.lacks_cudnn |= is_cudnn(file) && !runs_everywhere(file, devices);
    if (file.nvidia || !has_gpu_code(file)) continue;
    has_own_code = true;
    foreseen.back().toolkit = toolkit_behind(file, hardware.drivers);
    survey.toolkit = std::max(survey.toolkit, foreseen.back().toolkit);
  }
  survey.is_nvidias =
      !has_own_code && std::ranges::any_of(wheel.files, [](const ScannedFile& file) {
        return file.nvidia.has_value();
      });
  survey.problems = judge_retargeted(foreseen, devices, hardware.drivers).problems;
  if (find_by(survey.problems, &Finding::code, finding::gpu_too_old) != nullptr) {
    survey.problems.push_back({finding::cannot_retarget,
                               "only sm_37 code can be relabelled, as sm_35, and only Kepler's PTX "
                               "can be lowered, to sm_30"});
  }
  for (const Device& device : devices) check_libraries(wheel, device.arch, hardware, survey);
  return survey;
}

}  // namespace oldgpu
