#include "build/container.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "binary/archive.hpp"
#include "plan/keys.hpp"

namespace oldgpu {
namespace {

std::string find_engine(const std::string& wanted) {
  const Strings engines{"podman", "docker", "apptainer"};
  if (wanted != "auto" && !has(engines, wanted)) {
    throw Error(Fault::Input, "there is no container engine '{}'", wanted)
        .with_hint(suggest(wanted, engines));
  }
  for (const auto& engine : wanted == "auto" ? engines : Strings{wanted}) {
    if (find_program(engine)) return engine;
  }
  throw Error(Fault::Environment, "--container needs {} on the PATH",
              wanted == "auto" ? "podman, docker or apptainer" : wanted)
      .with_hint(
          "without --container, the build uses the same toolchain and gives the same result");
}

}  // namespace

Container::Container(const std::string& engine, const Tree& base, const Store& store)
    : engine_(find_engine(engine)) {
  const fs::path root = store.install(base, "base image");
  if (engine_ == "apptainer") {
    image_ = root;
    // It forbids binding its root, as each nvcc's namespaces must, except in a copy of its mounts.
    prefix_ = {"/usr/bin/unshare", "--map-current-user", "--mount"};
    if (!run(command({"/bin/true"}, {}, "/", {}), {}).ok()) prefix_.clear();
    return;
  }
  // Where the engine is rootless, the container's root is the calling user already.
  needs_user_ = engine_ == "docker" &&
                !Regex(R"(\brootless\b(?!"?: ?false))")
                     .matches(run_or_throw({.argv = {engine_, "info"}}, Fault::Environment,
                                           "docker does not answer"));
  image_ = "localhost/oldgpu:" + entry_name("base", identity(base));
  if (!run({.argv = {engine_, "image", "inspect", image_}}, {}).ok()) import_image(root, store);
}

void Container::import_image(const fs::path& root, const Store& store) const {
  spdlog::info("importing the base image into {}", engine_);
  const TempDir scratch(store.cache().scratch());
  pack(scratch / "base.tar", ArchiveFormat::Tar, root, list_files(root));
  run_or_throw({.argv = {engine_, "import", "base.tar", image_}, .directory = scratch.path()},
               Fault::Environment, engine_ + " cannot import the base image");
}

Command Container::command(const Strings& argv, const Environment& env, const fs::path& directory,
                           const std::vector<Bind>& binds) const {
  Strings words{engine_};
  if (engine_ == "apptainer") {
    append(words, {"--quiet", "exec", "--containall", "--no-mount", "tmp", "--net",
                   "--network=none", "--pwd", directory});
  } else {
    append(words, {"run", "--rm", "--pull=never", "--network=none", "--hostname=localhost",
                   "--security-opt=label=disable", "--workdir", directory});
  }
  if (needs_user_) words.push_back(fmt::format("--user={}:{}", getuid(), getgid()));
  for (const Bind& bind : binds) {
    if (bind.folder.string().find_first_of(":,") != std::string::npos) {
      throw Error(Fault::Input, "{} cannot mount {}, whose path has a colon or comma", engine_,
                  bind.folder.string());
    }
    append(words, {engine_ == "apptainer" ? "--bind" : "--volume",
                   fmt::format("{}:{}:{}", bind.folder.string(), bind.inside.string(),
                               bind.writable ? "rw" : "ro")});
  }
  // A container's first process ignores every signal that it has no handler for.
  append(words, {image_, "/bin/sh", "-c", R"(trap 'exit 143' TERM; "$@" & wait $!)", "sh"});
  append(words, prefix_);
  append(words, {"/usr/bin/env", "-i"});
  for (const auto& [name, value] : env) words.push_back(fmt::format("{}={}", name, value));
  append(words, argv);
  return {.argv = words};
}

}  // namespace oldgpu
