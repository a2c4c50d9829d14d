#include "build/sandbox.hpp"

#include "base/lists.hpp"

namespace oldgpu {
namespace {

/// The host's programs and their libraries, but not its headers or what was installed by hand.
Strings base_arguments(const fs::path& bubblewrap) {
  Strings argv{bubblewrap,   "--unshare-all", "--unshare-user", "--die-with-parent",
               "--hostname", "localhost",     "--uid",          "1000",
               "--gid",      "1000",          "--proc",         "/proc",
               "--dev",      "/dev"};
  for (const char* folder : {"/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc", "/sys"}) {
    if (fs::is_symlink(folder)) {
      append(argv, {"--symlink", fs::read_symlink(folder), folder});
    } else if (fs::exists(folder)) {
      append(argv, {"--ro-bind", folder, folder});
    }
  }
  for (const char* folder : {"/usr/local", "/usr/include"}) {
    if (fs::is_directory(folder) && !fs::is_symlink(folder)) append(argv, {"--tmpfs", folder});
  }
  return argv;
}

/// Each nvcc gets a sandbox inside the build's, so both levels must work.
bool can_nest(const fs::path& bubblewrap) {
  Strings argv = base_arguments(bubblewrap);
  append(argv,
         {"--dir", "/tmp", "--ro-bind", bubblewrap.parent_path().parent_path(), "/helpers",
          "/helpers/bin/bwrap", "--dev-bind", "/", "/", "--unshare-pid", "/bin/sh", "-c", ":"});
  return run({.argv = argv}, {}).ok();
}

}  // namespace

Sandbox::Sandbox(const Store& store) : store_(&store) {
  const fs::path bubblewrap = store.helpers() / "bin/bwrap";
  if (!environment_value("OLDGPU_NO_SANDBOX") && can_nest(bubblewrap)) bubblewrap_ = bubblewrap;
}

std::optional<fs::path> Sandbox::fixed_path(const std::string& name) const {
  if (!isolates()) return std::nullopt;
  return fs::path("/oldgpu") / name;
}

void Sandbox::mount(const std::string& name, const fs::path& folder, bool writable) {
  if (writable) fs::create_directories(folder);
  mounts_[name] = {folder, writable};
}

void Sandbox::mount(const std::string& name, const Tree& tree, const std::string& label) {
  mount(name, store_->install(tree, label, fixed_path(name)));
}

Bindings Sandbox::paths() const {
  Bindings bindings;
  for (const auto& [name, mount] : mounts_)
    bindings[name] = fixed_path(name).value_or(mount.folder);
  return bindings;
}

Command Sandbox::command(const Strings& argv, Environment env, const fs::path& directory,
                         const fs::path& scratch) const {
  fs::create_directories(scratch);
  env.try_emplace("HOME", isolates() ? "/tmp" : scratch);
  env.try_emplace("TMPDIR", isolates() ? "/tmp" : scratch);
  if (!bubblewrap_) return {.argv = argv, .env = env, .directory = directory};

  Strings wrapped = base_arguments(*bubblewrap_);
  if (gpus_) append(wrapped, {"--dev-bind", "/dev", "/dev"});
  append(wrapped, {"--bind", scratch, "/tmp"});
  for (const auto& [name, inside] : paths()) {
    append(wrapped,
           {mounts_.at(name).writable ? "--bind" : "--ro-bind", mounts_.at(name).folder, inside});
  }
  append(wrapped, {"--chdir", directory, "--"});
  append(wrapped, argv);
  return {.argv = wrapped, .env = env};
}

}  // namespace oldgpu
