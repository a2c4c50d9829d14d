#include "pipeline/packaging.hpp"

#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "binary/archive.hpp"
#include "package/artifact.hpp"
#include "store/bubblewrap.hpp"

namespace oldgpu {
namespace {

/// Goes up when packaging would give other bytes from the same build, or the scan another verdict.
constexpr const char* packaging_format = "3";

LibrarySources library_sources(const Plan& plan, const Sandbox& sandbox, const fs::path& scratch) {
  LibrarySources sources{.opens = plan.toolchain.opens,
                         .patchelf = sandbox.real_path("helpers") / "bin/patchelf"};
  std::vector<fs::path> trees;
  for (const auto& [mount, folder] : {std::pair{"libraries", "lib"},
                                      {"gcc", "lib"},
                                      {"cuda", "lib64"},
                                      {"toolkit", "lib64"},
                                      {"cudnn", "lib"}}) {
    if (!sandbox.has_mount(mount)) continue;
    trees.push_back(sandbox.real_path(mount));
    sources.folders.push_back(trees.back() / folder);
  }
  if (plan.is_foreign) sources.linker = confinement(sandbox.real_path("helpers"), trees, scratch);
  sources.linker.push_back(sandbox.real_path("gcc") / "bin/ld");
  sources.brings_runtime = fs::exists(sandbox.real_path("libraries") / "lib/libstdc++.so.6");
  return sources;
}

/// pip would run the setup script of such a requirement, and outside the sandbox.
void refuse_direct_requirements(const fs::path& wheel) {
  static const Regex direct(R"((?i)^Requires-Dist:(?:.|\n[ \t])*@.*)");
  ArchiveReader reader(wheel);
  while (const auto entry = reader.next()) {
    if (!entry->path.ends_with(".dist-info/METADATA")) continue;
    std::string text;
    for (auto block = reader.read(); !block.empty(); block = reader.read()) text += block;
    if (const auto line = direct.find(text)) {
      throw Error(Fault::Input, "the lock file's wheel asks pip for code by its address: {}",
                  (*line)[0])
          .with_hint("if you trust whoever wrote it, add --trust-lock");
    }
  }
}

/// Whether it can give the GPU kernels that it does not hold: its own at run time, or NVIDIA's.
bool loads_kernels(const ScannedFile& file) {
  static const Regex library(
      R"(\Alib(?:cu(?:da|dart|blas|dnn|fft|rand|solver|sparse)|nvrtc|nvjpeg)[.-])");
  return !file.nvidia && std::ranges::any_of(file.needed, [](const std::string& name) {
    return library.matches(name);
  });
}

void excuse_lack_of_kernels(Report& report) {
  if (std::erase_if(report.problems, [](const Finding& problem) {
        return problem.code == finding::cpu_only_build;
      }) == 0)
    return;
  if (report.passed()) report.failing.clear();
  report.notes.emplace_back(
      "it holds no kernels of its own; any that it compiles at run time were not scanned");
}

}  // namespace

std::string packaging_key(const Plan& plan, const Build& build) {
  Strings parts{packaging_format, dump(provenance_json(plan, build)), build.local_version,
                build.artifact.kind == Artifact::Kind::Wheel ? "wheel" : "tarball",
                std::to_string(build.artifact.fatbins)};
  for (const auto& [library, names] : plan.toolchain.opens) append(parts, {library, encode(names)});
  for (const RuntimeWheel& wheel : plan.toolchain.wheels)
    append(parts, {wheel.folder, encode(wheel.libraries)});
  return encode(parts);
}

fs::path package(const Plan& plan, const Build& build, const Workspace& workspace,
                 const std::vector<fs::path>& dependencies, const fs::path& folder) {
  spdlog::info("{}: package", build.recipe);
  const TempDir scratch(workspace.sandbox().store().cache().scratch());
  Packaging packaging{library_sources(plan, workspace.sandbox(), scratch.path()),
                      dump(provenance_json(plan, build)), scratch.path(), folder};
  if (build.artifact.kind == Artifact::Kind::Tarball) {
    packaging.sources.glibc = plan.toolchain.oldest_glibc;  // A wheel's tag promises 2.17.
    return finish_tarball(workspace.output(),
                          fmt::format("{}-{}+{}", build.recipe, build.version, build.local_version),
                          packaging);
  }
  if (const auto& python = plan.toolchain.python)
    packaging.python_tag = fmt::format("cp{}{}", (*python)[0], (*python)[1]);
  for (const fs::path& wheel : dependencies)
    append(packaging.sources.wheels, wheel_libraries(wheel));
  append(packaging.sources.wheels, plan.toolchain.wheels);
  fs::path wheel = finish_wheel(workspace.output(), build.local_version, packaging);
  if (plan.is_foreign) refuse_direct_requirements(wheel);
  return wheel;
}

fs::path package_probe(const Plan& plan, const Workspace& workspace, const fs::path& folder) {
  fs::copy_file(workspace.output() / plan.probe_name(), folder / plan.probe_name());
  relocate(folder, ".", library_sources(plan, workspace.sandbox(), folder));
  return folder / plan.probe_name();
}

std::vector<Device> devices_of(const Plan& plan, const Catalog& catalog) {
  return collect(plan.targets, [&](Arch arch) { return catalog.device(arch, plan.driver); });
}

Report scan_artifact(const fs::path& artifact, const Build& build, const Plan& plan,
                     const Catalog& catalog) {
  std::vector<ScannedFile> files = scan(artifact, plan.targets);
  for (ScannedFile& file : files)
    file.path = fs::path(file.path).lexically_relative(artifact.parent_path());
  Report report = judge(files, devices_of(plan, catalog), catalog.drivers);
  if (build.artifact.fatbins == 0 && std::ranges::any_of(files, loads_kernels))
    excuse_lack_of_kernels(report);
  require_whole_build(report, build.artifact.fatbins);
  if (report.passed()) return report;
  throw Error(Fault::Proof, "{} was built, but fails verification for {}", build.recipe,
              arch_names(plan.targets))
      .with_notes(collect(report.problems, &Finding::message))
      .with_hint(
          report.files.empty()
              ? "the project may compile its CUDA code only when an option or a variable "
                "says so; set that in the recipe, which `oldgpu init` writes if there is none"
              : "check that the recipe passes ${arch} to every compilation");
}

}  // namespace oldgpu
