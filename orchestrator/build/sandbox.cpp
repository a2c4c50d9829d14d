#include "build/sandbox.hpp"

#include "base/lists.hpp"
#include "sys/driver.hpp"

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

}  // namespace

Sandbox::Sandbox(const Store& store, std::optional<Container> container)
    : store_(&store), container_(std::move(container)) {
  mount("helpers", store.helpers());
  if (container_ || !environment_value("OLDGPU_NO_SANDBOX")) try_isolating();
  const std::string cache = store.cache().root().parent_path();
  if (!isolates() && cache.find_first_of(" \t\n") != std::string::npos) {
    throw Error(Fault::Environment, "the cache's path has a space: {}", cache)
        .with_notes({"with no user namespaces GCC and make see that path, and would split it"})
        .with_hint("set OLDGPU_HOME to another folder");
  }
}

void Sandbox::try_isolating() {
  if (!container_) bubblewrap_ = store_->helpers() / "bin/bwrap";
  const TempDir scratch(store_->cache().scratch());
  const auto trial = [&](const Strings& argv) { return command(argv, {}, "/", scratch.path()); };
  if (container_)
    run_or_throw(trial({"/bin/true"}), Fault::Environment,
                 "the container engine cannot run the base image");
  can_nest_ = run(trial({"/oldgpu/helpers/bin/bwrap", "--dev-bind", "/", "/", "--unshare-user",
                         "--unshare-pid", "/bin/true"}),
                  {})
                  .ok();
  if (!can_nest_) bubblewrap_.reset();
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

void Sandbox::allow_gpus() {
  gpus_ = true;
  driver_ = driver_libraries();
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
  if (const auto devices = visible_devices(); devices && gpus_)
    env["CUDA_VISIBLE_DEVICES"] = *devices;
  if (!driver_.empty()) {
    std::string& search_path = env["LD_LIBRARY_PATH"];
    if (!search_path.empty()) search_path += ':';
    search_path += fixed_path("driver").value_or(driver_.front().parent_path());
  }
  if (!isolates()) return {.argv = argv, .env = env, .directory = directory};

  std::vector<Bind> binds{{scratch, "/tmp", true}};
  for (const auto& [name, inside] : paths())
    binds.push_back({mounts_.at(name).folder, inside, mounts_.at(name).writable});
  for (const fs::path& library : driver_)
    binds.push_back({library, *fixed_path("driver") / library.filename(), false});
  if (container_) return container_->command(argv, env, directory, binds);

  Strings wrapped = base_arguments(*bubblewrap_);
  if (gpus_) append(wrapped, {"--dev-bind", "/dev", "/dev"});
  for (const Bind& bind : binds)
    append(wrapped, {bind.writable ? "--bind" : "--ro-bind", bind.folder, bind.inside});
  append(wrapped, {"--chdir", directory, "--"});
  append(wrapped, argv);
  return {.argv = wrapped, .env = env};
}

}  // namespace oldgpu
