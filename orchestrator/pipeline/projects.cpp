#include "pipeline/projects.hpp"

#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "catalog/yaml.hpp"
#include "store/sdist.hpp"

namespace oldgpu {
namespace {

constexpr std::string_view package_prefix = "pypi:";
constexpr const char* recipe_suffix = ".oldgpu.yaml";

bool is_recipe_file(const std::string& project) {
  return project.ends_with(".yaml") && !fs::is_directory(project);
}

bool is_folder(const std::string& project) {
  return !project.starts_with(package_prefix) && !is_recipe_file(project);
}

/// Works out the recipes of folders and packages.
class Surveyor {
 public:
  Surveyor(const Context& context, const Settings& settings)
      : script_(context.folders().paths().front() / "toolchains/survey"),
        rules_(settings.folder_rules()),
        store_(settings.cache(), context.catalog().common, settings.offline) {}

  /// The text of the recipe, as it must be in the folder `home`.
  std::string recipe(const std::string& project, const fs::path& home) const {
    if (!is_folder(project)) return of_package(project);
    if (!fs::is_directory(project))
      throw Error(Fault::Input, "{} is not a folder", project)
          .with_hint("name a recipe, ./FOLDER, pypi:NAME[==VERSION], or a recipe's .yaml file");
    const fs::path folder = fs::canonical(project);
    return survey(project, folder, rules_, {folder.filename(), "0", fs::relative(folder, home)});
  }

 private:
  std::string of_package(const std::string& project) const {
    static const Regex release(R"(\A([A-Za-z0-9][\w.-]*)(?:==\d[\w.+]*)?\z)");
    const std::string wanted = project.substr(package_prefix.size());
    const auto parts = release.find(wanted);
    if (!parts)
      throw Error(Fault::Input, "expected pypi:NAME or pypi:NAME==VERSION, not '{}'", project);
    const Piece sdist = find_sdist(store_, wanted);
    const TempDir source(store_.cache().scratch());
    store_.copy_out({.pieces = {sdist}}, source.path());
    return survey(project, source.path(), {},
                  {(*parts)[1], split(sdist.name, "=").back(), sdist.name, sdist.pin});
  }

  std::string survey(const std::string& project, const fs::path& folder, const FolderRules& rules,
                     const Strings& facts) const {
    const TempDir scratch(store_.cache().scratch());
    std::string names;
    for (const auto& entry : FolderListing::of(folder, rules).entries)
      names += entry.name.string() + '\0';
    write_file(scratch / "listing", names);
    Command command{
        .argv = {store_.helpers() / "bin/python", "-IB", script_, folder, scratch / "listing"},
        .env = Environment{{"LANG", "C.UTF-8"}}};
    append(command.argv, facts);
    std::string recipe =
        run_or_throw(command, Fault::Input, fmt::format("cannot tell how to build {}", project));
    static const Regex remark("^# (.*)");
    for (const Match& match : remark.find_all(recipe)) spdlog::info("{}", match[1]);
    return recipe;
  }

  fs::path script_;
  FolderRules rules_;
  Store store_;
};

Yaml recipe_of(const std::string& project, const Order& order) {
  if (is_recipe_file(project))
    return Yaml::alone(read_text(project, 8 << 20), project, fs::path(project).filename());
  const std::string name = "the project's recipe";
  const fs::path here = fs::current_path();
  return Yaml::alone(Surveyor(*order.context, order.settings).recipe(project, here), here / name,
                     name);
}

/// A recipe can run code outside the sandbox, so one that came with a folder is never used unasked.
void mention_other_recipe(const Wanted& wanted, const Catalog& catalog) {
  if (is_recipe_file(wanted.project)) return;
  const std::string name = wanted.recipe + recipe_suffix;
  for (const fs::path& file : {fs::path(wanted.project) / name, fs::path(name)}) {
    if (!fs::exists(file)) continue;
    spdlog::info("{} is not used; to build by it, name that file instead", file.string());
    return;
  }
  if (find_by(catalog.recipes, &Recipe::name, wanted.recipe) != nullptr)
    spdlog::info("the catalog's recipe for {0} is not used; `oldgpu plan {0}` shows it",
                 wanted.recipe);
}

}  // namespace

void add_projects(Order& order) {
  auto& recipes = order.request.recipes;
  for (Wanted& wanted : recipes) {
    if (wanted.project.empty()) continue;
    if (!order.with_projects) order.with_projects = std::make_shared<Context>(*order.context);
    wanted.recipe = order.with_projects->add_recipe(recipe_of(wanted.project, order));
    if (std::ranges::count(recipes, wanted.recipe, &Wanted::recipe) > 1)
      throw Error(Fault::Input, "two things to build are both called {}", wanted.recipe)
          .with_hint("build them one at a time, each with its own --out");
    mention_other_recipe(wanted, order.context->catalog());
  }
  if (!order.with_projects) return;
  order.context = order.with_projects.get();
  // So that a folder which has changed is refused, and the cache's copy not built in its place.
  const std::string& last = recipes.back().project;
  if (!order.lock.empty() && !order.request.source && !last.empty() && is_folder(last))
    order.request.source = fs::canonical(last);
}

fs::path write_recipe(const std::string& project, fs::path file, const Context& context,
                      const Settings& settings) {
  if (is_recipe_file(project)) throw Error(Fault::Input, "{} is a recipe already", project);
  if (!file.empty() && file.extension() != ".yaml")
    throw Error(Fault::Input, "a recipe's file must end in .yaml, unlike {}", file.string());
  const std::string text =
      Surveyor(context, settings).recipe(project, (fs::current_path() / file).parent_path());
  if (file.empty()) file = Yaml::alone(text, "", "")["name"].text() + recipe_suffix;
  if (fs::exists(fs::symlink_status(file)))
    throw Error(Fault::Input, "{} exists already", file.string())
        .with_hint("remove it, or name another file with --out");
  write_file(fs::absolute(file), "# oldgpu's docs/recipes.md has every key.\n" + text);
  return file;
}

}  // namespace oldgpu
