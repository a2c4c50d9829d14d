#include "package/artifact.hpp"

#include "base/lists.hpp"
#include "binary/archive.hpp"
#include "binary/binary.hpp"
#include "binary/wheel.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

constexpr std::string_view platform = "manylinux2014_x86_64";

WheelName name_of(const fs::path& wheel) {
  const std::string file_name = wheel.filename();
  if (const auto name = WheelName::parse(file_name)) return *name;
  throw Error(Fault::Environment, "{} is not named like a wheel", file_name);
}

fs::path only_wheel(const fs::path& folder) {
  std::vector<fs::path> wheels = list_files(folder);
  std::erase_if(wheels, [](const fs::path& name) { return name.extension() != ".whl"; });
  if (wheels.size() != 1)
    throw Error(Fault::Environment, "the steps left {} wheels in ${{out}}, not one", wheels.size());
  return folder / wheels.front();
}

/// Some projects call their wheel pure although it holds a module compiled for one Python.
bool has_extension_module(const fs::path& root) {
  return std::ranges::any_of(list_files(root), [&](const fs::path& name) {
    if (name.extension() != ".so") return false;
    const FileBytes bytes(root / name);
    const auto binary = read_binary(bytes);
    return binary && count_exports(bytes, *binary, {"PyInit_"}) > 0;
  });
}

void write_metadata(const fs::path& info, const WheelName& wheel, const Strings& requirements) {
  WheelHeaders metadata(read_file(info / "METADATA"));
  metadata.set("Version", wheel.version);
  for (const auto& requirement : requirements) metadata.require(requirement);
  write_file(info / "METADATA", metadata.text());
  WheelHeaders format(read_file(info / "WHEEL"));
  format.set("Root-Is-Purelib", "false");
  format.set("Tag", wheel.tag());
  write_file(info / "WHEEL", format.text());
}

/// Writes RECORD, and returns the wheel's files in the usual order: metadata last.
std::vector<fs::path> write_record(const fs::path& root, const fs::path& info) {
  fs::remove(root / info / "RECORD");
  std::vector<fs::path> names = list_files(root);
  std::ranges::stable_partition(names, [&](const fs::path& name) { return *name.begin() != info; });
  std::vector<RecordRow> rows = collect(names, [&](const fs::path& name) {
    return RecordRow::of(name, sha256_of_file(root / name), fs::file_size(root / name));
  });
  names.push_back(info / "RECORD");
  rows.push_back({.path = names.back()});
  write_file(root / names.back(), format_record(rows));
  return names;
}

}  // namespace

fs::path finish_wheel(const fs::path& built, const std::string& local_version,
                      const Packaging& packaging) {
  const fs::path original = only_wheel(built);
  const TempDir root(packaging.scratch);
  unpack(original, root.path());

  WheelName wheel = name_of(original);
  wheel.version = with_local_version(wheel.version, local_version);
  wheel.build.clear();
  wheel.platform = platform;
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(root.path()), {}))
    fs::rename(entry, root / wheel.folder_for(entry.filename()));
  if (wheel.abi == "none" && has_extension_module(root.path()))
    wheel.python = wheel.abi = packaging.python_tag;
  const fs::path info = wheel.info_folder();
  LibrarySources sources = packaging.sources;
  sources.brings_runtime = false;
  sources.is_for_python = true;
  const Relocation relocation = relocate(root.path(), wheel.name + ".libs", sources);
  write_metadata(root / info, wheel, relocation.requirements);
  write_file(root / info / "oldgpu.json", packaging.provenance);

  fs::path finished = packaging.destination / wheel.file_name();
  pack(finished, ArchiveFormat::Zip, root.path(), write_record(root.path(), info));
  return finished;
}

fs::path finish_tarball(const fs::path& built, const std::string& name,
                        const Packaging& packaging) {
  const TempDir root(packaging.scratch);
  copy_tree(built, root / name);
  LibrarySources sources = packaging.sources;
  sources.wheels.clear();  // No pip stands by to install them.
  relocate(root / name, "lib", sources);
  write_file(root / name / "oldgpu.json", packaging.provenance);
  fs::path finished = packaging.destination / (name + ".tar.gz");
  pack(finished, ArchiveFormat::TarGz, root.path(), list_files(root.path()));
  return finished;
}

std::string wheel_requirement(const fs::path& wheel) {
  const WheelName name = name_of(wheel);
  return name.name + "==" + name.version;
}

std::vector<RuntimeWheel> wheel_libraries(const fs::path& wheel) {
  std::vector<RuntimeWheel> folders;
  ArchiveReader reader(wheel);
  while (const auto entry = reader.next()) {
    const fs::path path = entry->path;
    if (!contains(path.filename().string(), ".so")) continue;
    if (folders.empty() || folders.back().folder != path.parent_path())
      folders.push_back({wheel_requirement(wheel), path.parent_path(), {}});
    folders.back().libraries.push_back(path.filename());
  }
  return folders;
}

}  // namespace oldgpu
