#include "index/index.hpp"

#include <map>

#include "base/lists.hpp"
#include "retarget/survey.hpp"
#include "verify/idle_kernels.hpp"

namespace oldgpu {
namespace {

Report judge_result(const ResultFile& file, Arch gpu, const Catalog& hardware) {
  const std::vector<Device> devices{hardware.device(gpu, std::nullopt)};
  // A retargeted framework turns off a cuDNN that cannot run, but pip still wants that wheel.
  Report report = !file.retargeted_from.empty() || !file.depends_on_gpu()
                      ? judge_retargeted(file.scanned, devices, hardware.drivers)
                      : judge(file.scanned, devices, hardware.drivers);
  std::erase_if(report.problems,
                [](const Finding& problem) { return problem.code == finding::cpu_only_build; });
  return report;
}

std::string describe_scan(const Report& report, Arch gpu) {
  int modules = 0;
  int covered = 0;
  for (const FileReport& file : report.files) {
    if (file.rule == Rule::Any) continue;
    modules += file.modules - file.tallies.front().empty;
    covered += file.tallies.front().covered();
  }
  if (modules == 0) return "Scanned: it has no compiled kernels of its own";
  return fmt::format("Scanned: {} of its {} CUDA modules have code for {}", covered, modules, gpu);
}

Listing listing_of(const ResultFile& file, const Report& report, Arch gpu) {
  Listing listing{&file, {describe_scan(report, gpu)}, report.notes};
  if (file.manifest) {
    append(listing.proved, file.manifest->proved);
    append(listing.limits, file.manifest->limits);
    for (const auto& line : file.manifest->is_partial ? describe(report.idle) : Strings())
      listing.limits.push_back("It is wrong or stops if it launches an idle kernel: " + line);
  } else {
    if (!file.retargeted_from.empty())
      listing.proved.push_back("Retargeted from " + file.retargeted_from);
    listing.proved.emplace_back("Not known to have run, on a GPU or on the CPU");
  }
  // The numbers are those of Linux.
  if (report.driver_needed && !(file.wheel && file.wheel->platform.starts_with("win")))
    listing.needs = fmt::format("driver {} or newer", *report.driver_needed);
  return listing;
}

std::string why_uninstallable(const ResultFile& file, const Strings& own_projects) {
  Strings needed;
  for (const Pin& pin : file.pins) {
    if (has(own_projects, pin.project) || !gpus_in_version(pin.version).empty())
      add_once(needed, pin.project + " " + pin.version);
  }
  return fmt::format("it needs {} for the same GPU and Python, which the folder lacks",
                     join(needed, " and "));
}

/// Gives the GPU what runs on it, and notes the reason for each of the rest.
GpuIndex index_for(Arch gpu, const ResultFolder& results, const Catalog& hardware,
                   std::map<const ResultFile*, std::string>& reasons) {
  GpuIndex index{gpu, hardware.generation(gpu).name};
  Strings own_projects;
  Wheels wheels;
  for (const ResultFile& file : results.files) {
    if (file.wheel && file.depends_on_gpu()) add_once(own_projects, file.project);
    if (!file.made_for.empty() && !has(file.made_for, gpu)) continue;
    const Report report = judge_result(file, gpu, hardware);
    if (!report.passed()) {
      reasons.emplace(&file, report.problems.front().message);
    } else if (!file.lacks.empty()) {
      reasons.emplace(&file, "it was compiled against " + file.lacks + ", which the folder lacks");
    } else {
      index.listings.push_back(listing_of(file, report, gpu));
      if (file.wheel && file.depends_on_gpu()) wheels.push_back(&file);
    }
  }
  index.installs = choose_installs(wheels, own_projects);

  std::erase_if(index.listings, [&](const Listing& listing) {
    const ResultFile& file = *listing.file;
    const auto has_it = [&](const Install& install) { return has(install.all_wheels, &file); };
    if (!has(wheels, &file) || std::ranges::any_of(index.installs, has_it)) return false;
    reasons.emplace(&file, why_uninstallable(file, own_projects));
    return true;
  });
  return index;
}

}  // namespace

Index make_index(const ResultFolder& results, Archs more, const Catalog& hardware) {
  for (const ResultFile& file : results.files) append(more, file.made_for);
  Index index{.left_out = results.left_out};
  std::map<const ResultFile*, std::string> reasons;
  for (const Arch gpu : sorted_archs(more)) {
    if (hardware.knows(gpu)) index.gpus.push_back(index_for(gpu, results, hardware, reasons));
  }
  for (const ResultFile& file : results.files) {
    const auto offers_it = [&](const GpuIndex& one) {
      return find_by(one.listings, &Listing::file, &file) != nullptr;
    };
    const bool is_ours = !file.made_for.empty();
    if (std::ranges::any_of(index.gpus, offers_it) && !(is_ours && reasons.contains(&file)))
      continue;
    reasons.emplace(&file, "it is named for no GPU that oldgpu knows");
    index.left_out.push_back({file.path, reasons.at(&file), is_ours});
  }
  std::erase_if(index.gpus, [](const GpuIndex& one) {
    return std::ranges::none_of(one.listings, &ResultFile::depends_on_gpu, &Listing::file);
  });
  return index;
}

}  // namespace oldgpu
