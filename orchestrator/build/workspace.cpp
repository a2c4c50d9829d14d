#include "build/workspace.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <fstream>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "binary/archive.hpp"
#include "build/custody.hpp"
#include "build/scripts.hpp"
#include "build/torn_files.hpp"
#include "net/patch.hpp"
#include "store/origin_failure.hpp"
#include "sys/disk.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

/// For each compilation, ccache adds the source file's name and what it did.
constexpr const char* compilations_log = "compilations.log";

/// Dates are in no key, yet make goes by them. So does GCC: to `#pragma once`, two headers of the
/// same text are one file if they were written in the same second.
void give_one_date(const fs::path& source) {
  const fs::file_time_type date = fs::last_write_time(source);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
    if (fs::is_regular_file(entry.symlink_status())) fs::last_write_time(entry, date);
  }
}

Environment compiler_cache_settings(const Sandbox& sandbox, const fs::path& folder, bool fresh) {
  const Bindings paths = sandbox.paths();
  Environment env{{"CCACHE_DIR", paths.at("ccache")},
                  {"CCACHE_MAXSIZE", "20G"},
                  {"CCACHE_COMPILERCHECK", "content"},
                  {"CCACHE_EXTRAFILES", paths.at("shims") + "/gcc.key"},
                  {"CCACHE_STATSLOG", paths.at("logs") + "/" + compilations_log},
                  // A list of headers cannot tell that a new one hides another, or that
                  // __has_include now finds one. Only the preprocessor's output can.
                  {"CCACHE_NODIRECT", "1"},
                  {"CCACHE_NOINODECACHE", "1"},
                  // Sources are unpacked just before they are compiled.
                  {"CCACHE_SLOPPINESS", "include_file_ctime,include_file_mtime"}};
  if (fresh) env["CCACHE_RECACHE"] = "1";
  if (!sandbox.isolates()) env["CCACHE_BASEDIR"] = folder;
  // Whoever may write in the compiler cache may write in all that we add to it.
  const fs::perms shared = fs::status(sandbox.real_path("ccache")).permissions();
  if ((shared & fs::perms::group_write) != fs::perms::none)
    env["CCACHE_UMASK"] = fmt::format("{:03o}", ~static_cast<unsigned>(shared) & 0777U);
  return env;
}

}  // namespace

fs::path Workspace::folder_for(const Build& build, const KeyParts& key, const Cache& cache) {
  // In a cache that several users share, none can write in another's folder.
  return cache.work() / entry_name(build.recipe + "-" + build.version.str(),
                                   encode(key) + std::to_string(getuid()));
}

Workspace::Workspace(const Build& build, const KeyParts& key, const Toolbox& toolbox,
                     BuildSettings settings)
    : build_(&build),
      settings_(settings),
      folder_(folder_for(build, key, toolbox.sandbox().store().cache()) +=
              settings.for_shell ? ".shell" : ""),
      lock_(toolbox.sandbox().store().cache().lock(folder_, "the same build of " + build.recipe)),
      sandbox_(toolbox.sandbox()) {
  const Store& store = sandbox_.store();
  create_shared_folder(folder_.parent_path());
  if (!settings.for_shell) {
    set_aside_if_changed(folder_, {"source", "out"});
  } else if (sandbox_.isolates() && !fs::exists(folder_)) {
    copy_the_build(folder_for(build, key, store.cache()), store.cache());
  }
  // A tree configured under one set of paths cannot go on under the other.
  const std::string source_stage = sandbox_.isolates() ? "source" : "source at " + folder_.string();
  if (settings.fresh || !is_done(source_stage)) {
    remove_tree(folder_ / "done");
    remove_tree(folder_);
    prepare_source(store);
    mark_done(source_stage);
  }
  write_scripts(build.step_scripts, folder_ / "recipe");
  sandbox_ = toolbox.with_shims(folder_ / "front");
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
  // Foreign steps could leave objects there for other builds to find.
  const fs::path ccache = toolbox.plan().is_foreign ? folder_ / "ccache" : store.cache().ccache();
  create_shared_folder(ccache);
  sandbox_.mount("ccache", ccache, true);
  keep_watch();
}

Workspace::~Workspace() {
  note_custody(folder_, Custody::Ended);
  std::error_code left_for_the_next_run;
  fs::remove_all(folder_ / "tmp", left_for_the_next_run);  // Precompiled headers take gigabytes.
}

void Workspace::keep_watch() const { note_custody(folder_, Custody::Held); }

void Workspace::copy_the_build(const fs::path& original, const Cache& cache) const {
  if (!fs::exists(original / "done")) return;
  const Lock idle = cache.lock(original, "the same build of " + build_->recipe);
  cache.make_once(cache.scratch() / folder_.filename(), "copying", [&](const fs::path& copy) {
    // Build tools go by the files' dates, which cp keeps.
    run_or_throw({.argv = {"/bin/cp", "-a", "--reflink=auto", original / ".", copy}},
                 Fault::Environment, "cannot copy the build's folder for the shell");
  });
  fs::rename(cache.scratch() / folder_.filename(), folder_);
}

void Workspace::prepare_source(const Store& store) const {
  if (!build_->source.tree.empty()) {
    spdlog::info("preparing the source of {} {} from its {} origin", build_->recipe,
                 build_->version, build_->source.name);
  }
  from_origin(Supply::source_of(build_->recipe),
              [&] { store.copy_out(build_->source.tree, folder_ / "source"); });
  for (const Patch& patch : build_->patches) {
    spdlog::info("applying {}", patch.file.name);
    apply_patch(patch.file.text, patch.file.name, folder_ / "source");
  }
  give_one_date(folder_ / "source");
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

Strings Workspace::replaced_architectures(const Archs& targets) const {
  static const Regex named(R"((?:(?:compute|sm|lto)_(\d+)|=(all-major|all|native))(?=.* -> ))");
  Strings names;
  std::ifstream lines(folder_ / "logs/replaced-architectures.log");
  for (std::string line; std::getline(lines, line);) {
    for (const Match& match : named.find_all(line))
      add_once(names, match[1].empty() ? match[2] : "sm_" + match[1]);
  }
  for (const Arch target : targets) std::erase(names, target.name());
  return names;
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
  keep_watch();
}

void Workspace::mark_done(const std::string& stage) const {
  keep_watch();
  flush_to_disk(folder_);
  write_file(folder_ / "done" / entry_name(stage, stage), "");
}

}  // namespace oldgpu
