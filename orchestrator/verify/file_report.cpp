#include "verify/file_report.hpp"

#include <numeric>

#include "base/lists.hpp"
#include "cuda/limits.hpp"

namespace oldgpu {
namespace {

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
    if (covered < Coverage::Ptx && group.is_empty) result.empty += group.count;
  }
  return result;
}

Finding lack_of_code(const FileReport& report, const std::vector<ModuleGroup>& judged,
                     const Device& device) {
  const Tally count = tally(judged, device);
  const std::string name = report.file.name();
  if (count.ptx_too_new > 0 && device.driver &&
      (report.rule == Rule::Any || count.covered() + count.ptx_too_new == total(judged))) {
    return {finding::ptx_too_new,
            fmt::format("{} needs PTX to run on {}, and its PTX is too new for driver {}", name,
                        device.arch, *device.driver)};
  }
  const bool awaits_driver = count.ptx_too_new > 0 && device.driver;
  std::vector<Image> images;
  for (const ModuleGroup& group : judged) {
    if (coverage(group.images, device) < (awaits_driver ? Coverage::PtxTooNew : Coverage::Ptx))
      append(images, group.images);
  }
  const Archs built = sorted_archs(collect(images, &Image::arch));
  const bool has_older = built.back() < device.arch;
  std::string others = arch_names(built);
  if (find_by(images, &Image::kind, Image::Kind::Lto) != nullptr)
    others += ", as LTO code that is not yet linked";
  if (awaits_driver) others += fmt::format(", or are PTX too new for driver {}", *device.driver);
  if ((report.file.nvidia || is_nvidia_library(name)) && count.covered() == 0 && !has_older) {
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

std::optional<std::string> oversized_kernel(const ModuleGroup& group, Arch gpu) {
  for (const Kernel& kernel : notable_kernels(group, gpu)) {
    if (const auto reason = exceeds_limits(kernel, gpu))
      return fmt::format("the kernel {} {}", kernel.name, *reason);
  }
  return std::nullopt;
}

}  // namespace

std::vector<ModuleGroup> judged_modules(const FileReport& report) {
  std::vector<ModuleGroup> groups = report.file.modules;
  if (report.rule == Rule::Any) append(groups, report.file.elsewhere);
  std::erase_if(groups, [](const ModuleGroup& group) { return group.is_empty; });
  // The linker puts a file's own objects first.
  if (report.rule == Rule::OwnCode && !groups.empty()) groups.resize(1);
  return groups;
}

std::vector<Kernel> notable_kernels(const ModuleGroup& group, Arch gpu) {
  Arch chosen;  // The driver takes the newest cubin that fits.
  for (const Image& image : group.images) {
    if (image.kind == Image::Kind::Cubin && fits(image, gpu)) chosen = std::max(chosen, image.arch);
  }
  return group.demands.contains(chosen) ? group.demands.at(chosen) : std::vector<Kernel>();
}

bool has_gpu_code(const ScannedFile& file) {
  return !std::ranges::all_of(file.modules, &ModuleGroup::is_empty) ||
         !std::ranges::all_of(file.elsewhere, &ModuleGroup::is_empty);
}

FileReport report_on(const ScannedFile& file, const std::vector<Device>& devices) {
  FileReport report{
      .file = file, .modules = total(file.modules), .elsewhere = total(file.elsewhere)};
  if (file.nvidia ||
      (!file.elsewhere.empty() && std::ranges::all_of(file.modules, &ModuleGroup::is_empty))) {
    report.rule = Rule::Any;
  } else if (file.holds_nvidia_code && file.modules.size() > 1) {
    report.rule = Rule::OwnCode;
  }
  for (const Device& device : devices) {
    report.tallies.push_back(tally(file.modules, device));
    report.runs.push_back(!problem_with(report, device));
  }
  return report;
}

std::optional<Finding> problem_with(const FileReport& report, const Device& device) {
  const auto judged = judged_modules(report);
  if (judged.empty()) return std::nullopt;
  if (tally(judged, device).covered() < (report.rule == Rule::Any ? 1 : total(judged)))
    return lack_of_code(report, judged, device);
  if (report.file.nvidia) return std::nullopt;
  for (const ModuleGroup& group : judged) {
    if (const auto reason = oversized_kernel(group, device.arch))
      return Finding{finding::kernel_too_large, report.file.name() + ": " + *reason};
  }
  return std::nullopt;
}

}  // namespace oldgpu
