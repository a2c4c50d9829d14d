#include "package/relocate.hpp"

#include <spdlog/spdlog.h>

#include <deque>

#include "base/lists.hpp"
#include "binary/binary.hpp"
#include "sys/hash.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

/// What PEP 599 promises of a manylinux2014 system, and the driver's own libraries.
bool is_system_library(const std::string& name) {
  static const Strings names{"ld-linux-x86-64.so.2", "libc.so.6",        "libdl.so.2",
                             "libgcc_s.so.1",        "libm.so.6",        "libnsl.so.1",
                             "libpthread.so.0",      "libresolv.so.2",   "librt.so.1",
                             "libstdc++.so.6",       "libutil.so.1",     "libz.so.1",
                             "libcuda.so.1",         "libnvidia-ml.so.1"};
  return has(names, name);
}

void check_symbol_versions(const fs::path& name, const Binary& binary) {
  static const std::map<std::string, Version> newest{{"GLIBC", Version("2.17")},
                                                     {"GLIBCXX", Version("3.4.19")},
                                                     {"CXXABI", Version("1.3.7")},
                                                     {"GCC", Version("4.8.0")},
                                                     {"ZLIB", Version("1.2.5.2")}};
  for (const auto& [family, version] : binary.symbol_needs) {
    if (!newest.contains(family) || version <= newest.at(family)) continue;
    throw Error(Fault::Environment, "{} needs {}_{}, but manylinux2014 ends at {}", name.string(),
                family, version, newest.at(family))
        .with_hint(
            "pin an older build of that library in the recipe, or compile it as part of the build");
  }
}

/// What a binary names is copied into the artifact, so it must be a library, and in that folder.
bool is_library(const fs::path& folder, const std::string& name) {
  return !contains(name, "/") && fs::is_regular_file(folder / name) &&
         read_binary(FileBytes(folder / name));
}

/// The neighbours that a library opens by name at run time, as cuDNN and NVRTC do their parts.
Strings parts_of(const fs::path& library) {
  const std::string name = library.filename();
  const std::string stem = name.substr(0, name.find(".so"));
  Strings parts;
  for (const fs::path& neighbour : fs::directory_iterator(library.parent_path())) {
    const std::string part = neighbour.filename();
    if (part.starts_with(stem + "_") || part.starts_with(stem + "-")) parts.push_back(part);
  }
  if (parts.empty()) return parts;
  const std::string bytes = read_file(library);
  std::erase_if(parts, [&](const std::string& part) {
    return !contains(bytes, part + '\0') || !is_library(library.parent_path(), part);
  });
  std::ranges::sort(parts);
  return parts;
}

class Relocator {
 public:
  Relocator(fs::path root, fs::path bundle_folder, const LibrarySources& sources)
      : root_(std::move(root)), bundle_folder_(std::move(bundle_folder)), sources_(&sources) {}

  Relocation run() {
    for (const fs::path& name : list_files(root_)) {
      own_.emplace(name.filename(), name);
      if (!fs::is_symlink(root_ / name)) add(name);
    }
    for (std::size_t i = 0; i < files_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      for (const auto& library : files_[i].binary.needed) locate(library, files_[i]);
    }
    for (const File& file : files_) rewrite(file);
    std::ranges::sort(result_.requirements);
    return result_;
  }

 private:
  struct File {
    fs::path name;
    Binary binary;
    std::vector<fs::path> folders;
    Strings edits;  ///< patchelf's arguments.
  };

  File* add(const fs::path& name) {
    auto binary = read_binary(FileBytes(root_ / name));
    if (!binary || !binary->is_elf || !binary->is_dynamic) return nullptr;
    if (binary->symbol_needs["GLIBC"] <= sources_->glibc) binary->symbol_needs.erase("GLIBC");
    if (sources_->brings_runtime) {
      for (const char* family : {"GLIBCXX", "CXXABI", "GCC"}) binary->symbol_needs.erase(family);
    }
    check_symbol_versions(name, *binary);
    return &files_.emplace_back(File{.name = name, .binary = *binary});
  }

  void locate(const std::string& library, File& user) {
    const bool is_runtime = library == "libstdc++.so.6" || library == "libgcc_s.so.1";
    if (is_system_library(library) && !(is_runtime && sources_->brings_runtime)) return;
    if (own_.contains(library)) {
      add_once(user.folders, own_.at(library).parent_path());
      return;
    }
    if (sources_->is_for_python && library.starts_with("libpython3") &&
        contains(user.name.filename().string(), ".so")) {
      append(user.edits, {"--remove-needed", library});
      return;
    }
    supply(library, user);
    if (!sources_->opens.contains(library)) return;
    for (const auto& name : sources_->opens.at(library)) {
      if (const auto original = find(name)) {
        preload(name, *original, user);
      } else {
        spdlog::warn(
            "{} opens {} at run time, which is not among the build's libraries; add it to the "
            "recipe's cuda_libraries",
            library, name);
      }
    }
  }

  void supply(const std::string& library, File& user) {
    for (const RuntimeWheel& wheel : sources_->wheels) {
      if (!has(wheel.libraries, library)) continue;
      add_once(result_.requirements, wheel.requirement);
      add_once(wheel_folders_, fs::path(wheel.folder));
      user.folders.emplace_back(wheel.folder);
      return;
    }
    if (!bundled_.contains(library)) bundle(library, user.name);
    if (const std::string& name = bundled_.at(library); name != library)
      append(user.edits, {"--replace-needed", library, name});
    add_once(user.folders, bundle_folder_);
  }

  std::optional<fs::path> find(const std::string& library) const {
    for (const fs::path& folder : sources_->folders) {
      if (is_library(folder, library)) return fs::canonical(folder / library);
    }
    return std::nullopt;
  }

  /// dlopen looks first among the loaded libraries. So `user` loads an empty one called `name`,
  /// which needs the real one and so answers for its symbols.
  void preload(const std::string& name, const fs::path& original, File& user) {
    const fs::path alias = root_ / bundle_folder_ / name;
    if (!fs::exists(alias)) {
      fs::create_directories(alias.parent_path());
      Strings link = sources_->linker;
      append(link, {"-shared", "-znoexecstack", "-soname", name, "-o", alias, original});
      run_or_throw({.argv = link, .env = Environment{}}, Fault::Environment,
                   "cannot make a stand-in for " + name);
      add(bundle_folder_ / name);
    }
    append(user.edits, {"--add-needed", name});
    add_once(user.folders, bundle_folder_);
  }

  void bundle(const std::string& library, const fs::path& user) {
    const auto original = find(library);
    if (!original) {
      throw Error(Fault::Environment, "{} needs {}, which is not among the build's libraries",
                  user.string(), library)
          .with_hint(
              "add it to the recipe's libraries or cuda_libraries, or turn off what links to it");
    }
    std::string name = library;
    name.insert(std::min(name.find(".so"), name.size()),
                "-" + sha256_of_file(*original).substr(0, 8));
    bundled_[library] = name;
    result_.bundled.push_back(library);
    copy_tree(*original, root_ / bundle_folder_ / name);
    File* file = add(bundle_folder_ / name);
    if (file == nullptr) return;
    file->edits = {"--set-soname", name};
    for (const std::string& part : parts_of(*original)) {
      if (has(file->binary.needed, part) || !bundled_.emplace(part, part).second) continue;
      result_.bundled.push_back(part);
      copy_tree(fs::canonical(original->parent_path() / part), root_ / bundle_folder_ / part);
      add(bundle_folder_ / part);
      add_once(file->folders, bundle_folder_);
    }
  }

  void rewrite(const File& file) const {
    Strings path;
    for (const auto& entry : file.binary.search_path) {
      if (entry.starts_with("$ORIGIN")) add_once(path, entry);
    }
    // All the wheels, since a library may open one by name that only its neighbour links to.
    std::vector<fs::path> folders = file.folders;
    if (!folders.empty()) append(folders, wheel_folders_);
    for (const fs::path& folder : folders) {
      const fs::path relative =
          (root_ / folder).lexically_relative((root_ / file.name).parent_path());
      add_once(path, relative == "." ? "$ORIGIN" : "$ORIGIN/" + relative.string());
    }
    if (!file.edits.empty()) patchelf(file, file.edits);
    if (path == file.binary.search_path) return;
    // RPATH, unlike RUNPATH, wins over an LD_LIBRARY_PATH that leads to some other CUDA.
    patchelf(file, {"--remove-rpath"});
    if (!path.empty()) patchelf(file, {"--force-rpath", "--set-rpath", join(path, ":")});
  }

  void patchelf(const File& file, const Strings& arguments) const {
    Command command{.argv = {sources_->patchelf}, .env = Environment{}};
    append(command.argv, arguments);
    command.argv.push_back(root_ / file.name);
    run_or_throw(command, Fault::Environment, "patchelf cannot edit " + file.name.string());
  }

  fs::path root_;
  fs::path bundle_folder_;
  const LibrarySources* sources_;
  std::deque<File> files_;  ///< References to its elements outlast its growth.
  std::map<std::string, fs::path> own_;
  std::map<std::string, std::string> bundled_;
  std::vector<fs::path> wheel_folders_;
  Relocation result_;
};

}  // namespace

Relocation relocate(const fs::path& root, const fs::path& bundle_folder,
                    const LibrarySources& sources) {
  return Relocator(root, bundle_folder, sources).run();
}

}  // namespace oldgpu
