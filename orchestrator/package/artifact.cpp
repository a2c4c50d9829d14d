#include "package/artifact.hpp"

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "binary/archive.hpp"
#include "binary/binary.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

constexpr std::string_view platform = "manylinux2014_x86_64";

/// The parts of NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl.
struct WheelName {
  explicit WheelName(const fs::path& wheel) {
    const Strings parts = split(wheel.stem().string(), "-");
    if (parts.size() < 5)
      throw Error(Fault::Environment, "{} is not named like a wheel", wheel.filename().string());
    name = parts[0];
    version = parts[1];
    python = parts[parts.size() - 3];
    abi = parts[parts.size() - 2];
  }
  std::string tag() const { return fmt::format("{}-{}-{}", python, abi, platform); }
  std::string stem() const { return name + "-" + version; }

  std::string name;
  std::string version;
  std::string python;
  std::string abi;
};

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

/// Replaces the header lines that match `drop` in a METADATA or WHEEL file, and leaves its body.
void edit_headers(const fs::path& file, const std::string& drop, const Strings& add) {
  const std::string text = decode_text(read_file(file));
  const std::size_t end = std::min(text.find("\n\n"), text.find_last_not_of('\n') + 1);
  const std::string headers =
      Regex("(?i)^(?:" + drop + ").*\n").replace_all(text.substr(0, end) + "\n", "");
  write_file(file, headers + join(add, "\n") + (end < text.size() ? text.substr(end) : "\n"));
}

void write_metadata(const fs::path& info, const WheelName& wheel, const Strings& requirements) {
  std::string replaced = "Version:";
  Strings added{"Version: " + wheel.version};
  for (const auto& requirement : requirements) {
    replaced +=
        R"(|Requires-Dist: *\Q)" + requirement.substr(0, requirement.find('=')) + R"(\E(?![\w.-]))";
    added.push_back("Requires-Dist: " + requirement);
  }
  edit_headers(info / "METADATA", replaced, added);
  edit_headers(info / "WHEEL",
               "Tag:|Root-Is-Purelib:", {"Root-Is-Purelib: false", "Tag: " + wheel.tag()});
}

/// Writes RECORD, and returns the wheel's files in the usual order: metadata last.
std::vector<fs::path> write_record(const fs::path& root, const fs::path& info) {
  fs::remove(root / info / "RECORD");
  std::vector<fs::path> names = list_files(root);
  std::ranges::stable_partition(names, [&](const fs::path& name) { return *name.begin() != info; });
  std::string record;
  for (const fs::path& name : names) {
    const std::string text = name;
    const bool plain = text.find_first_of(",\"") == std::string::npos;
    record +=
        fmt::format("{},sha256={},{}\n", plain ? text : '"' + replace_all(text, "\"", "\"\"") + '"',
                    hex_to_base64url(sha256_of_file(root / name)), fs::file_size(root / name));
  }
  names.push_back(info / "RECORD");
  write_file(root / names.back(), record + names.back().string() + ",,\n");
  return names;
}

}  // namespace

fs::path finish_wheel(const fs::path& built, const std::string& local_version,
                      const Packaging& packaging) {
  const fs::path original = only_wheel(built);
  const TempDir root(packaging.scratch);
  unpack(original, root.path());

  WheelName wheel(original);
  const std::string old_stem = lower(wheel.stem());
  if (!contains(wheel.version, "+")) wheel.version += "+" + local_version;
  for (const fs::path& folder : std::vector<fs::path>(fs::directory_iterator(root.path()), {})) {
    if (lower(folder.stem().string()) == old_stem)
      fs::rename(folder, root / (wheel.stem() + folder.extension().string()));
  }
  if (wheel.abi == "none" && has_extension_module(root.path()))
    wheel.python = wheel.abi = packaging.python_tag;
  const fs::path info = wheel.stem() + ".dist-info";
  LibrarySources sources = packaging.sources;
  sources.brings_runtime = false;
  const Relocation relocation = relocate(root.path(), wheel.name + ".libs", sources);
  write_metadata(root / info, wheel, relocation.requirements);
  write_file(root / info / "oldgpu.json", packaging.provenance);

  fs::path finished = packaging.destination / fmt::format("{}-{}.whl", wheel.stem(), wheel.tag());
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
  const WheelName name(wheel);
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
