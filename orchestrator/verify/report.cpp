#include "verify/report.hpp"

#include <numeric>
#include <set>

#include "base/lists.hpp"
#include "base/regex.hpp"

namespace oldgpu {
namespace {

/// NVIDIA's library, as in libcudnn_ops.so.9, libcublas-1a2b3c4d.so.11 or cublas64_11.dll.
struct NvidiaName {
  std::string family;
  std::string major;
};

std::optional<NvidiaName> nvidia_name(const std::string& file_name) {
  static const Regex pattern(
      R"((?i)^(?:lib)?(cublas|cudadevrt|cudart|cudnn|cudss|cufftw|cufft|cufile|cupti|curand|cusolver|cusparselt|cusparse|cutensor|)"
      R"(nccl|npp|nvjpeg|nvperf|nvrtc|nvshmem|nvinfer)[\w-]*?(?:64_(\d+)\w*\.dll|\.so(?:\.(\d+))?[\d.]*|\.a|\.dll)$)");
  const auto match = pattern.find(file_name);
  if (!match) return std::nullopt;
  return NvidiaName{lower((*match)[1]), (*match)[2] + (*match)[3]};
}

/// Frameworks run without these: they serve profiling, several GPUs, new cards or FFTW's API.
bool is_optional(const NvidiaName& name) {
  return has(Strings{"cudss", "cufftw", "cufile", "cupti", "cusparselt", "cutensor", "nccl",
                     "nvperf", "nvshmem"},
             name.family);
}

int total(const std::vector<ModuleGroup>& groups) {
  return std::accumulate(groups.begin(), groups.end(), 0,
                         [](int sum, const ModuleGroup& group) { return sum + group.count; });
}

Tally tally(const std::vector<ModuleGroup>& groups, const Device& device) {
  Tally result;
  for (const ModuleGroup& group : groups) {
    const Coverage covered = coverage(group.images, device);
    if (covered == Coverage::Native) result.native += group.count;
    if (covered == Coverage::Ptx) result.ptx += group.count;
    if (covered == Coverage::PtxTooNew) result.ptx_too_new += group.count;
  }
  return result;
}

/// The modules that a file's rule looks at.
std::vector<ModuleGroup> judged_modules(const FileReport& report) {
  std::vector<ModuleGroup> groups = report.file.modules;
  if (report.rule == Rule::OwnCode)
    groups.resize(1);  // The linker puts a file's own objects first.
  if (report.rule == Rule::Any) append(groups, report.file.elsewhere);
  return groups;
}

FileReport report_on(const ScannedFile& file, const std::vector<Device>& devices) {
  FileReport report{
      .file = file, .modules = total(file.modules), .elsewhere = total(file.elsewhere)};
  if (is_nvidia_library(file.name()) || file.modules.empty()) {
    report.rule = Rule::Any;
  } else if (file.holds_nvidia_code && file.modules.size() > 1) {
    report.rule = Rule::OwnCode;
  }
  const auto judged = judged_modules(report);
  for (const Device& device : devices) {
    report.tallies.push_back(tally(file.modules, device));
    report.runs.push_back(tally(judged, device).covered() >=
                          (report.rule == Rule::Any ? 1 : total(judged)));
  }
  return report;
}

/// Who loads what, among the files given.
class Dependencies {
 public:
  explicit Dependencies(const std::vector<ScannedFile>& files) {
    for (const ScannedFile& file : files) {
      present_.insert({lower(file.name()), lower(file.soname)});
      for (const auto& library : file.needed) {
        const auto name = nvidia_name(library);
        if (!name) continue;
        // By family, since cuDNN's front library loads the rest by name.
        if (!is_nvidia_library(file.name()))
          add_once(users_[name->family][name->major], file.name());
        needed_.insert(library);
      }
    }
  }

  Strings users_of(const ScannedFile& file) const {
    const auto name = nvidia_name(file.name());
    if (!name || !users_.contains(name->family) || !users_.at(name->family).contains(name->major))
      return {};
    return users_.at(name->family).at(name->major);
  }
  /// Whether the files load another major version of this library instead.
  bool is_leftover(const ScannedFile& file) const {
    const auto name = nvidia_name(file.name());
    return name && users_.contains(name->family) && users_of(file).empty();
  }
  Strings missing() const {
    Strings names;
    for (const auto& library : needed_) {
      if (!present_.contains(lower(library)) && !contains(library, "cudart"))
        names.push_back(library);
    }
    return names;
  }

 private:
  std::set<std::string> present_;
  std::set<std::string> needed_;
  std::map<std::string, std::map<std::string, Strings>> users_;
};

Finding problem_with(const FileReport& report, const Device& device) {
  const auto judged = judged_modules(report);
  const Tally count = tally(judged, device);
  const std::string name = report.file.name();
  if (count.ptx_too_new > 0 && device.driver &&
      (report.rule == Rule::Any || count.covered() + count.ptx_too_new == total(judged))) {
    return {finding::ptx_too_new,
            fmt::format("{} needs PTX to run on {}, and its PTX is too new for driver {}", name,
                        device.arch, *device.driver)};
  }
  Archs built;
  bool has_older = true;
  for (const ModuleGroup& group : judged) {
    if (coverage(group.images, device) >= Coverage::Ptx) continue;
    append(built, collect(group.images, &Image::arch));
    has_older = has_older && std::ranges::all_of(group.images, [&](const Image& image) {
                  return image.arch < device.arch;
                });
  }
  const std::string others = arch_names(sorted_archs(built));
  if (is_nvidia_library(name) && !has_older) {
    const std::string users =
        report.needed_by.empty() ? "" : fmt::format(", which {} loads,", report.needed_by.front());
    return {finding::library_dropped_gpu,
            fmt::format("{}{} has no code for {}, only for {}", name, users, device.arch, others)};
  }
  const std::string share = count.covered() == 0 ? "none" : fmt::format("only {}", count.covered());
  return {
      has_older ? finding::gpu_too_new : finding::gpu_too_old,
      fmt::format("{}: {} of its {} modules can run on {}; {} for {}", name, share, total(judged),
                  device.arch, count.covered() == 0 ? "they are" : "the rest are", others)};
}

/// Why a file that lacks code for a device does not fail the whole, if it does not.
std::optional<std::string> excuse(const FileReport& file, const Report& report,
                                  const Dependencies& dependencies) {
  const bool has_own_code = std::ranges::any_of(
      report.files, [](const FileReport& other) { return other.rule != Rule::Any; });
  if (!has_own_code || file.rule != Rule::Any) return std::nullopt;
  const auto name = nvidia_name(file.file.name());
  if (!name) return "it loads its modules by hand, so it may never use them";
  if (is_optional(*name)) return "ordinary work on one GPU does not use it";
  if (dependencies.is_leftover(file.file)) return "the other files load another version of it";
  return std::nullopt;
}

void judge_driver(Report& report, int toolkit, const Drivers& drivers) {
  if (toolkit > 0) report.driver_needed = drivers.oldest_for(from_number(toolkit));
  for (const Device& device : report.devices) {
    if (!device.driver) continue;
    if (device.is_dropped) {
      report.problems.push_back({finding::driver_too_new, device.why_dropped()});
    } else if (toolkit > device.newest_toolkit && report.driver_needed && report.problems.empty()) {
      report.problems.push_back(
          {finding::driver_too_old,
           fmt::format("the code is from CUDA {}, which needs driver {} or newer, not {}",
                       from_number(toolkit), *report.driver_needed, *device.driver)});
    }
  }
}

void note_static_code(Report& report, const FileReport& file) {
  if (file.rule == Rule::OwnCode) {
    report.notes.push_back(
        fmt::format("{} exports NVIDIA's functions, so it holds their static libraries; its own "
                    "code is taken to be the {} modules built like its first",
                    file.file.name(), file.file.modules.front().count));
  }
  const bool partly = std::ranges::any_of(
      file.tallies, [&](const Tally& t) { return t.covered() > 0 && t.covered() < file.modules; });
  if (file.rule == Rule::Every && partly) {
    report.notes.push_back(
        fmt::format("NVIDIA code linked into {} with hidden names cannot be told from its own, so "
                    "all its modules count",
                    file.file.name()));
  }
}

}  // namespace

bool is_nvidia_library(const std::string& file_name) { return nvidia_name(file_name).has_value(); }

Report judge(const std::vector<ScannedFile>& files, const std::vector<Device>& devices,
             const Drivers& drivers) {
  const Dependencies dependencies(files);
  Report report{.devices = devices, .missing = dependencies.missing()};
  for (const ScannedFile& file : files) {
    report.glibc_needed = std::max(report.glibc_needed, file.glibc);
    if (file.modules.empty() && file.elsewhere.empty()) continue;
    report.files.push_back(report_on(file, devices));
    report.files.back().needed_by = dependencies.users_of(file);
  }
  if (report.files.empty())
    report.problems.push_back({finding::cpu_only_build, "CPU-only build: it holds no CUDA code"});

  int toolkit = 0;
  for (const FileReport& file : report.files) {
    note_static_code(report, file);
    const auto reason = excuse(file, report, dependencies);
    if (!reason) toolkit = std::max(toolkit, file.file.toolkit);
    for (std::size_t i = 0; i < devices.size(); ++i) {
      if (file.runs[i]) continue;
      const Finding problem = problem_with(file, devices[i]);
      if (reason) {
        report.notes.push_back(problem.message + "; but " + *reason);
      } else {
        report.problems.push_back(problem);
      }
    }
  }
  judge_driver(report, toolkit, drivers);
  return report;
}

void require_whole_build(Report& report, int fatbins) {
  int modules = 0;
  for (const FileReport& file : report.files) {
    if (is_nvidia_library(file.file.name())) continue;
    modules += file.modules;
    for (std::size_t i = 0; i < report.devices.size(); ++i) {
      if (file.tallies[i].native == file.modules || !file.runs[i]) continue;
      report.problems.push_back(
          {finding::gpu_too_old,
           fmt::format("{}: only {} of its {} modules have a cubin for {}", file.file.name(),
                       file.tallies[i].native, file.modules, report.devices[i].arch)});
    }
  }
  if (modules < fatbins && !report.files.empty()) {
    report.problems.push_back(
        {finding::cpu_only_build,
         fmt::format("it holds {} fatbins, and a whole build has at least {}", modules, fatbins)});
  }
}

Json to_json(const Report& report) {
  const auto file_json = [&](const FileReport& file) {
    const Strings rules{"every", "own", "any"};
    Json json{{"path", file.file.path},
              {"modules", file.modules},
              {"elsewhere", file.elsewhere},
              {"rule", rules.at(static_cast<std::size_t>(file.rule))}};
    for (std::size_t i = 0; i < report.devices.size(); ++i) {
      const Tally& count = file.tallies[i];
      json["targets"][report.devices[i].arch.digits()] = {{"native", count.native},
                                                          {"ptx", count.ptx}};
      json["runs"][report.devices[i].arch.digits()] = static_cast<bool>(file.runs[i]);
    }
    json["cuda"] = file.file.toolkit > 0 ? Json(from_number(file.file.toolkit).str()) : Json();
    json["glibc"] = text_or_null(file.file.glibc);
    json["needed_by"] = file.needed_by;
    return json;
  };
  return {{"schema", 1},
          {"verdict", report.passed() ? "pass" : "fail"},
          {"ran_on_gpu", report.ran_on_gpu},
          {"files", collect(report.files, file_json)},
          {"problems", collect(report.problems,
                               [](const Finding& problem) {
                                 return Json{{"code", problem.code.str()},
                                             {"message", problem.message}};
                               })},
          {"notes", report.notes},
          {"not_checked", report.missing},
          {"needs",
           {{"driver", text_or_null(report.driver_needed)},
            {"glibc", text_or_null(report.glibc_needed)}}}};
}

}  // namespace oldgpu
