#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/placeholders.hpp"
#include "build/container.hpp"
#include "store/store.hpp"
#include "sys/process.hpp"

namespace oldgpu {

/// Runs commands with each folder at a fixed path, /oldgpu/NAME, and with no network, no home
/// folder and none of the user's variables. Fixed paths make builds repeatable, and let ccache
/// share objects between them. Where user namespaces are forbidden, folders keep their real paths.
class Sandbox {
 public:
  /// Uses bubblewrap, unless it is given a container. ${helpers} is mounted from the start.
  explicit Sandbox(const Store& store, std::optional<Container> container = {});

  bool isolates() const { return bubblewrap_ || container_; }
  /// Whether commands can make namespaces of their own, as each nvcc must to be repeatable.
  bool can_nest() const { return can_nest_; }
  /// The path that commands will see folder `name` at, if that is not its own.
  std::optional<fs::path> fixed_path(const std::string& name) const;

  /// Makes `folder` visible, and its path the value of ${name}.
  void mount(const std::string& name, const fs::path& folder, bool writable = false);
  /// Installs a tree to run at its place here, and mounts it.
  void mount(const std::string& name, const Tree& tree, const std::string& label);
  /// Gives commands these GPUs, spelt as in CUDA_VISIBLE_DEVICES, or else all that we can use; and
  /// the driver, wherever this machine keeps it.
  void allow_gpus(const std::optional<std::string>& devices = {});
  /// Hides the host's programs but for `names`. `folder` gets a link to each of those.
  void limit_host_programs(const Strings& names, const fs::path& folder);
  void show_host_programs() { host_programs_.reset(); }

  const Store& store() const { return *store_; }

  const fs::path& real_path(const std::string& name) const { return mounts_.at(name).folder; }
  bool has_mount(const std::string& name) const { return mounts_.contains(name); }
  Bindings paths() const;

  /// `scratch` becomes the home and temporary folder; `directory` is a path as commands see it.
  Command command(const Strings& argv, Environment env, const fs::path& directory,
                  const fs::path& scratch) const;

 private:
  void try_isolating();

  struct Mount {
    fs::path folder;
    bool writable;
  };

  const Store* store_;
  bool bubblewrap_ = false;
  std::map<std::string, Mount> mounts_;
  std::optional<Container> container_;
  bool can_nest_ = false;
  std::optional<fs::path> host_programs_;
  bool gpus_ = false;
  Environment gpu_choice_;
  std::vector<fs::path> driver_;
};

}  // namespace oldgpu
