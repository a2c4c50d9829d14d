#include "store/conda.hpp"

#include <nlohmann/json.hpp>

#include "base/lists.hpp"
#include "sys/process.hpp"

namespace oldgpu::conda {
namespace {

using Json = nlohmann::json;

/// Our own comes first: the user's may be too old for the flags used here.
std::string micromamba() {
  const fs::path folder = own_executable().parent_path();
  for (const fs::path& own : {folder / "../libexec/oldgpu/micromamba", folder / "micromamba"}) {
    if (fs::exists(own)) return own;
  }
  if (const auto found = find_program("micromamba")) return *found;
  throw Error(Fault::Environment, "micromamba is not on the PATH")
      .with_hint("install it, or run oldgpu through ./oldgpu, which brings its own");
}

/// The user's settings for reaching the channel stay; their environments and caches do not.
/// Pass no --quiet, which hides its errors too.
Command command(const Strings& arguments, const fs::path& state) {
  Command result{.argv = {micromamba()}, .env = current_environment()};
  append(result.argv, arguments);
  for (const char* name : {"CONDA_PREFIX", "CONDA_DEFAULT_ENV", "PYTHONHOME", "PYTHONPATH"})
    result.env->erase(name);
  (*result.env)["MAMBA_ROOT_PREFIX"] = state;
  (*result.env)["CONDA_PKGS_DIRS"] = state / "pkgs";
  (*result.env)["CONDA_OVERRIDE_GLIBC"] = "2.17";
  return result;
}

Json parse(const std::string& output) {
  Json json = Json::parse(output, nullptr, false);
  if (!json.is_object()) throw Error(Fault::Environment, "micromamba's answer is not JSON");
  return json;
}

std::string channel_url(const fs::path& state) {
  const Strings ask{
      "config", "list", "--all", "--json", "channel_alias", "custom_channels", "mirrored_channels"};
  const Json config = parse(
      run_or_throw(command(ask, state), Fault::Environment, "micromamba cannot read its settings"));
  const Json::json_pointer mirror("/mirrored_channels/conda-forge/0");
  if (config.contains(mirror)) return config.at(mirror);
  std::string server = config.value(Json::json_pointer("/custom_channels/conda-forge"),
                                    config.value("channel_alias", ""));
  if (server.ends_with('/')) server.pop_back();
  return server.ends_with("/conda-forge") ? server : server + "/conda-forge";
}

}  // namespace

std::vector<Piece> solve(const Strings& specs, const fs::path& scratch) {
  Strings arguments{
      "create",           "--dry-run",           "--json",    "--yes",       "--prefix",
      scratch / "solved", "--override-channels", "--channel", "conda-forge", "--"};
  append(arguments, specs);
  const Json answer = parse(run_or_throw(command(arguments, scratch), Fault::Download,
                                         "conda-forge cannot supply " + join(specs, ", ")));
  std::vector<Piece> pieces;
  for (const Json& package : answer.at("actions").at("LINK")) {
    pieces.push_back({.kind = Piece::Kind::Conda,
                      .name = package.value("subdir", "") + "/" + package.value("fn", ""),
                      .pin = package.at("sha256")});
  }
  std::ranges::sort(pieces, {}, &Piece::name);
  return pieces;
}

fs::path download(const std::string& name, const fs::path& folder) {
  write_file(folder / "explicit.txt", fmt::format("@EXPLICIT\n{}/{}\n", channel_url(folder), name));
  // Unlike `create`, `install` adds no line to the user's ~/.conda/environments.txt.
  fs::create_directories(folder / "unused/conda-meta");
  const Strings arguments{"install",         "--yes",  "--download-only",      "--prefix",
                          folder / "unused", "--file", folder / "explicit.txt"};
  run_or_throw(command(arguments, folder), Fault::Download, "micromamba cannot download " + name);
  // Its cache is flat in some versions and sorted by channel in others.
  for (const auto& entry : fs::recursive_directory_iterator(folder / "pkgs")) {
    if (entry.path().filename() == fs::path(name).filename()) return entry.path();
  }
  throw Error(Fault::Download, "micromamba left no file for {}", name);
}

void install(const std::vector<fs::path>& files, const fs::path& folder, const fs::path& runs_at,
             const fs::path& scratch) {
  const TempDir state(scratch);
  // Through /proc, so that no odd letter of the cache's path has to survive as part of a URL.
  const Fd handle = open_to_read(state.path());
  const fs::path plain = fs::canonical("/proc/self") / "fd" / std::to_string(handle.get());
  std::string list = "@EXPLICIT\n";
  for (const fs::path& file : files) {
    copy_tree(file, state / "linux-64" / file.filename(), Copy::HardLinks);
    list += fmt::format("file://{}\n", (plain / "linux-64" / file.filename()).string());
  }
  write_file(state / "explicit.txt", list);
  Command create =
      command({"create", "--yes", "--no-rc", "--no-pyc", "--offline", "--prefix", state / "prefix",
               "--relocate-prefix", runs_at, "--file", state / "explicit.txt"},
              state.path());
  (*create.env)["HOME"] = state.path();
  run_or_throw(create, Fault::Environment, "micromamba cannot install the downloaded packages");
  copy_tree(state / "prefix", folder, Copy::HardLinks);
}

}  // namespace oldgpu::conda
