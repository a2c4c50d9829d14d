#include "build/sandbox.hpp"

#include "base/lists.hpp"
#include "store/bubblewrap.hpp"
#include "sys/driver.hpp"

namespace oldgpu {
namespace {

/// Where the host's folders of programs are while a build sees only some of what they hold.
constexpr const char* hidden_host = "/.host";

std::vector<fs::path> program_folders() {
  std::vector<fs::path> folders{"/usr/bin", "/bin", "/usr/sbin", "/sbin"};
  std::erase_if(folders, [](const fs::path& folder) {
    return !fs::is_directory(fs::symlink_status(folder));
  });
  return folders;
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
  bubblewrap_ = !container_;
  const TempDir scratch(store_->cache().scratch());
  const auto trial = [&](const Strings& argv) { return command(argv, {}, "/", scratch.path()); };
  if (container_)
    run_or_throw(trial({"/bin/true"}), Fault::Environment,
                 "the container engine cannot run the base image");
  can_nest_ = run(trial({"/oldgpu/helpers/bin/bwrap", "--dev-bind", "/", "/", "--unshare-user",
                         "--unshare-pid", "/bin/true"}),
                  {})
                  .ok();
  if (!can_nest_) bubblewrap_ = false;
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

void Sandbox::allow_gpus(const std::optional<std::string>& devices) {
  gpus_ = true;
  driver_ = driver_libraries();
  if (const auto visible = devices ? devices : visible_devices())
    gpu_choice_["CUDA_VISIBLE_DEVICES"] = *visible;
  if (const auto order = environment_value("CUDA_DEVICE_ORDER"))
    gpu_choice_["CUDA_DEVICE_ORDER"] = *order;
}

void Sandbox::limit_host_programs(const Strings& names, const fs::path& folder) {
  if (container_) return;  // Its image has only pinned ones.
  fs::create_directories(folder);
  const std::vector<fs::path> covered = bubblewrap_ ? program_folders() : std::vector<fs::path>();
  for (const auto& name : names) {
    const auto found = find_program(name, "/usr/bin:/bin");
    if (!found) continue;
    const fs::path real = fs::canonical(*found);
    fs::create_symlink((has(covered, real.parent_path()) ? hidden_host : "") + real.string(),
                       folder / name);
  }
  host_programs_ = folder;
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
  for (const auto& [name, value] : gpu_choice_) env[name] = value;
  if (host_programs_ && !isolates()) {
    env["PATH"] = join(collect(split(env["PATH"], ":"),
                               [&](const std::string& folder) {
                                 return folder == "/usr/bin" || folder == "/bin"
                                            ? host_programs_->string()
                                            : folder;
                               }),
                       ":");
  }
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

  Strings wrapped = bubblewrap_arguments(real_path("helpers"));
  for (const fs::path& folder : host_programs_ ? program_folders() : std::vector<fs::path>())
    append(wrapped, {"--ro-bind", folder, hidden_host + folder.string(), "--ro-bind",
                     *host_programs_, folder});
  if (gpus_) append(wrapped, {"--dev-bind", "/dev", "/dev"});
  for (const Bind& bind : binds)
    append(wrapped, {bind.writable ? "--bind" : "--ro-bind", bind.folder, bind.inside});
  append(wrapped, {"--chdir", directory, "--"});
  append(wrapped, argv);
  return {.argv = wrapped, .env = env};
}

}  // namespace oldgpu
