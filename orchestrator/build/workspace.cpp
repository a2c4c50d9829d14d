#include "build/workspace.hpp"

#include <spdlog/spdlog.h>

#include <fstream>

#include "base/lists.hpp"
#include "binary/archive.hpp"
#include "build/launchers.hpp"
#include "build/torn_files.hpp"
#include "net/patch.hpp"
#include "store/origin_failure.hpp"
#include "sys/disk.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

/// For each compilation, ccache adds the source file's name and what it did.
constexpr const char* compilations_log = "compilations.log";

Environment compiler_cache_settings(const Sandbox& sandbox, const fs::path& folder, bool fresh) {
  Environment env{{"CCACHE_DIR", sandbox.paths().at("ccache")},
                  {"CCACHE_MAXSIZE", "20G"},
                  {"CCACHE_COMPILERCHECK", "content"},
                  {"CCACHE_STATSLOG", sandbox.paths().at("logs") + "/" + compilations_log},
                  {"CCACHE_DEPEND", "1"},
                  // Sources are unpacked just before they are compiled, and the date is fixed.
                  {"CCACHE_SLOPPINESS", "include_file_ctime,include_file_mtime,time_macros"}};
  if (fresh) env["CCACHE_RECACHE"] = "1";
  if (sandbox.can_nest()) env["CCACHE_PREFIX"] = "/oldgpu/bin/isolate";
  if (!sandbox.isolates()) env["CCACHE_BASEDIR"] = folder;
  return env;
}

}  // namespace

Sandbox toolchain_sandbox(const Plan& plan, Sandbox sandbox) {
  const Toolchain& toolchain = plan.toolchain;

  sandbox.mount("gcc", toolchain.compiler, "gcc " + toolchain.gcc.str());
  if (toolchain.installed_toolkit) {
    sandbox.mount("cuda", *toolchain.installed_toolkit);
  } else {
    from_origin(
        "", [&] { sandbox.mount("cuda", toolchain.toolkit.tree, "cuda " + toolchain.cuda.str()); });
  }
  if (toolchain.cudnn)
    sandbox.mount("cudnn", toolchain.cudnn_origin.tree, "cudnn " + toolchain.cudnn->str());
  return sandbox;
}

void write_scripts(const std::map<std::string, CatalogFile>& scripts, const fs::path& folder) {
  remove_tree(folder);
  fs::create_directories(folder);
  for (const auto& [name, script] : scripts) write_file(folder / name, script.text, true);
}

fs::path Workspace::folder_for(const Build& build, const KeyParts& key, const Cache& cache) {
  return cache.work() / entry_name(build.recipe + "-" + build.version.str(), encode(key));
}

Workspace::Workspace(const Build& build, const KeyParts& key, Sandbox sandbox, const Store& store,
                     BuildSettings settings)
    : build_(&build),
      settings_(settings),
      folder_(folder_for(build, key, store.cache())),
      lock_(store.cache().lock(folder_, "the same build of " + build.recipe)),
      sandbox_(std::move(sandbox)) {
  // A tree configured under one set of paths cannot go on under the other.
  const std::string source_stage = sandbox_.isolates() ? "source" : "source at " + folder_.string();
  if (settings.fresh || !is_done(source_stage)) {
    remove_tree(folder_ / "done");
    remove_tree(folder_);
    prepare_source(store);
    mark_done(source_stage);
  }
  write_scripts(build.step_scripts, folder_ / "recipe");
  write_launchers();
  remove_tree(folder_ / "tmp");

  for (const auto& [name, tree] :
       {std::pair{"tools", &build.tools}, {"libraries", &build.libraries}}) {
    if (tree->empty()) {
      sandbox_.mount(name, folder_ / name, true);
    } else {
      sandbox_.mount(name, *tree, name + (" for " + build.recipe));
    }
  }
  sandbox_.mount("source", folder_ / "source", true);
  sandbox_.mount("out", output(), true);
  sandbox_.mount("logs", folder_ / "logs", true);
  sandbox_.mount("recipe", folder_ / "recipe");
  sandbox_.mount("bin", folder_ / "bin");
  sandbox_.mount("ccache", store.cache().ccache(), true);
}

void Workspace::prepare_source(const Store& store) const {
  if (!build_->source.tree.empty()) {
    spdlog::info("preparing the source of {} {} from its {} origin", build_->recipe,
                 build_->version, build_->source.name);
  }
  from_origin(build_->recipe, [&] { store.copy_out(build_->source.tree, folder_ / "source"); });
  for (const Patch& patch : build_->patches) {
    spdlog::info("applying {}", patch.file.name);
    apply_patch(patch.file.text, patch.file.name, folder_ / "source");
  }
}

void Workspace::write_launchers() const {
  write_file(folder_ / "bin/isolate", isolate_script, true);
  write_file(folder_ / "bin/front-end", front_end_script, true);
  const fs::path ccache = fs::path(sandbox_.paths().at("helpers")) / "bin/ccache";
  write_file(folder_ / "bin/ccache", fmt::format(ccache_script, shell_line({ccache})), true);
}

Command Workspace::command(const Strings& argv, const std::string& directory) const {
  Bindings bindings = sandbox_.paths();
  bindings["jobs"] = std::to_string(settings_.jobs);
  Environment env = compiler_cache_settings(sandbox_, folder_, settings_.fresh);
  env["SOURCE_DATE_EPOCH"] = std::to_string(fixed_epoch);
  for (const auto& [name, value] : build_->env) env[name] = bind_all(value, bindings);
  return sandbox_.command(
      collect(argv, [&](const std::string& word) { return bind_all(word, bindings); }), env,
      fs::path(bindings.at("source")) / bind_all(directory, bindings), folder_ / "tmp");
}

fs::path Workspace::real_path(const std::string& file) const {
  return folder_ / "source" / bind_all(file, {{"source", folder_ / "source"}, {"out", output()}});
}

fs::path Workspace::log_file(const std::string& name) const {
  fs::create_directories(folder_ / "logs");
  return folder_ / "logs" / (replace_all(replace_all(name, " ", "-"), "/", "-") + ".log");
}

Compilations Workspace::compilations() const {
  Compilations count;
  std::ifstream lines(folder_ / "logs" / compilations_log);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with("_cache_hit")) ++count.reused;
    if (line == "cache_miss" || line == "recache") ++count.compiled;
  }
  return count;
}

bool Workspace::is_done(const std::string& stage) const {
  return fs::exists(folder_ / "done" / entry_name(stage, stage));
}

void Workspace::begin(const std::string& stage) const {
  const fs::path marker = folder_ / "begun" / entry_name(stage, stage);
  if (fs::exists(marker)) {
    backdate_torn_files({folder_ / "source", output()}, fs::last_write_time(marker),
                        read_file(marker) == boot_id() ? CutOff::ByKill : CutOff::ByRestart);
  }
  write_file(marker, boot_id());
}

void Workspace::mark_done(const std::string& stage) const {
  flush_to_disk(folder_);
  write_file(folder_ / "done" / entry_name(stage, stage), "");
}

}  // namespace oldgpu
