#include "build/toolbox.hpp"

#include "plan/keys.hpp"
#include "store/origin_failure.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

/// Fills the gaps in `view` with links to what `folder` holds, which commands see at `seen_at`.
void link_the_rest(const fs::path& view, const fs::path& folder, const fs::path& seen_at) {
  fs::create_directories(view);
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    const fs::path name = entry.filename();
    const auto own = fs::symlink_status(view / name);
    if (!fs::exists(own)) {
      fs::create_symlink(seen_at / name, view / name);
    } else if (fs::is_directory(own) && fs::is_directory(entry)) {
      link_the_rest(view / name, entry, seen_at / name);
    }
  }
}

/// Unlike `write_file` it does not wait for the disk: these are written anew by each run.
void write_shim(const fs::path& file, std::string_view text) {
  fs::create_directories(file.parent_path());
  write_all(open_to_write(file), text, file);
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

}  // namespace

Toolbox::Toolbox(const Plan& plan, Sandbox sandbox) : plan_(&plan), sandbox_(std::move(sandbox)) {
  const Toolchain& toolchain = plan.toolchain;
  sandbox_.mount("gcc", toolchain.compiler, "gcc " + toolchain.gcc.str());
  if (toolchain.installed_toolkit) {
    sandbox_.mount("toolkit", *toolchain.installed_toolkit);
  } else {
    const auto label = (toolchain.is_lowered ? "lowered cuda " : "cuda ") + toolchain.cuda.str();
    from_origin(Supply::toolkit(), [&] {
      // Builds see it through ${cuda}, so that is the path that conda writes into it.
      sandbox_.mount("toolkit", sandbox_.store().install(toolchain.toolkit.tree, label,
                                                         sandbox_.fixed_path("cuda")));
    });
  }
  if (toolchain.cudnn)
    sandbox_.mount("cudnn", toolchain.cudnn_origin.tree, "cudnn " + toolchain.cudnn->str());
}

Sandbox Toolbox::with_shims(const fs::path& folder) const {
  remove_tree(folder);
  Sandbox sandbox = sandbox_;
  const Programs& programs = plan_->common.programs;
  const fs::path helpers = sandbox.paths().at("helpers");

  for (const auto& [name, shim] : programs.shims) write_shim(folder / "shims" / name, shim.text);
  fs::create_symlink(helpers, folder / "shims/helpers");
  write_shim(folder / "shims/gcc.key", identity(plan_->toolchain.compiler));
  write_shim(folder / "shims/nvcc.key", nvcc_key());
  if (sandbox.can_nest()) write_shim(folder / "shims/can-isolate", "");

  write_shim(folder / "bin/ccache", programs.shims.at("ccache").text);
  for (const char* compiler : {"cc", "c++", "gcc", "g++"})
    fs::create_symlink("ccache", folder / "bin" / compiler);
  write_cuda(folder / "cuda");

  for (const char* name : {"bin", "cuda", "shims"}) sandbox.mount(name, folder / name);
  sandbox.limit_host_programs(programs.from_host, folder / "host");
  return sandbox;
}

/// Builds call nvcc by its full path, so the shim has to stand in a toolkit of its own.
void Toolbox::write_cuda(const fs::path& view) const {
  fs::create_directories(view / "bin");
  for (const fs::path& addition : additions_) copy_tree(addition, view, Copy::HardLinks);
  link_the_rest(view, sandbox_.real_path("toolkit"), sandbox_.paths().at("toolkit"));
  // nvcc finds its parts beside the name that it was called by, so it too sees the additions.
  fs::rename(view / "bin", view / "stages");
  write_shim(view / "bin/nvcc", plan_->common.programs.shims.at("nvcc").text);
  link_the_rest(view / "bin", view / "stages", "../stages");
}

std::string Toolbox::nvcc_key() const {
  KeyParts key = toolchain_key(*plan_);
  key.erase("cudnn");
  for (const fs::path& addition : additions_) {
    for (const fs::path& name : list_files(addition)) {
      // ccache reads the headers itself, and no library has a part in an object.
      if (*name.begin() == "include" || *name.begin() == "lib64") continue;
      const fs::path file = addition / name;
      key[name] = fs::is_symlink(file) ? fs::read_symlink(file).string() : sha256_of_file(file);
    }
  }
  return encode(key);
}

}  // namespace oldgpu
