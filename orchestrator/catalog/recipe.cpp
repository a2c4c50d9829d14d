#include "catalog/recipe.hpp"

#include <algorithm>
#include <functional>

#include "base/regex.hpp"
#include "catalog/recipe_reader.hpp"

namespace oldgpu {
namespace {

/// Those that recipes and defaults share, and `more`.
Strings layer_keys(const Strings& more) {
  Strings keys{"schema",         "summary", "defaults", "cuda_libraries", "tools",    "libraries",
               "arch",           "env",     "steps",    "resources",      "artifact", "checks",
               "check_packages", "limits"};
  append(keys, more);
  return keys;
}

Evidence read_evidence(const Yaml& yaml, const Strings& origins) {
  yaml.only({"level", "origin", "cuda", "sm", "note"});
  return {.level = static_cast<Level>(yaml["level"].index_in(level_names())),
          .origin = yaml["origin"].one_of(origins),
          .cuda = yaml["cuda"].version(),
          .sm = collect(yaml["sm"].items(), &Yaml::arch),
          .note = yaml.text("note")};
}

Option read_option(const Yaml& yaml) {
  yaml.only({"name", "values", "about"});
  if (yaml["values"].items().empty()) throw yaml.error("an option needs at least one value");
  return {yaml["name"].text(), yaml.texts("values"), yaml["about"].text()};
}

}  // namespace

Recipe RecipeReader::read(const Yaml& yaml, const std::vector<Yaml>& version_files,
                          const Shelf& shelf) {
  RecipeReader reader(shelf);
  Problems& problems = reader.problems_;
  Recipe& recipe = reader.recipe_;
  recipe.file = yaml.file_name();
  recipe.stands_alone = yaml.stands_alone();
  problems.only(yaml, layer_keys({"name", "options", "versions", "patches"}));
  problems.attempt([&] { reader.read_name(yaml); });
  if (!recipe.stands_alone || yaml.find("summary"))
    recipe.summary = problems.attempt([&] { return yaml["summary"].text(); });
  recipe.options = problems.list(yaml, "options", read_option);
  reader.add_defaults(yaml);
  reader.read_releases(yaml, version_files);
  recipe.patches = reader.patches(yaml);

  reader.layers_.push_back(yaml);
  for (const Yaml& layer : reader.layers_) reader.read_commands(layer);
  // Defaults that were not found may be all that is missing.
  if (reader.layers_.size() > reader.defaults_seen_.size()) reader.read_outcome();
  problems.throw_if_any();
  return std::move(recipe);
}

void RecipeReader::add_defaults(const Yaml& owner) {
  const auto named = owner.find("defaults");
  if (!named) return;
  const Strings known =
      collect(shelf_->defaults, [](const Yaml& file) { return file.file().stem().string(); });
  for (const Yaml& name : named->one_or_more()) {
    problems_.attempt([&] {
      if (has(defaults_seen_, name.text())) return;
      defaults_seen_.push_back(name.text());
      const Yaml& file = shelf_->defaults.at(name.index_in(known));
      problems_.only(file, layer_keys({"needs", "depends"}));
      add_defaults(file);
      layers_.push_back(file);
    });
  }
}

void RecipeReader::read_name(const Yaml& yaml) {
  static const Regex plain(R"(\A\w[\w.+-]*\z)");
  recipe_.name = yaml["name"].text();
  const std::string folder = yaml.file().parent_path().filename().string();
  if (recipe_.stands_alone && !plain.matches(recipe_.name))
    throw yaml["name"].error("a name has only letters, digits and . _ + -");
  if (!recipe_.stands_alone && recipe_.name != folder)
    throw yaml["name"].error(fmt::format("the name must be that of its folder, '{}'", folder));
}

void RecipeReader::read_releases(const Yaml& yaml, const std::vector<Yaml>& files) {
  const auto add = [&](const Yaml& item, Strings keys) {
    append(keys, {"version", "needs", "depends", "origins", "patches", "evidence"});
    problems_.only(item, keys);
    recipe_.releases.push_back(release(item));
  };
  const auto listed = problems_.attempt([&] {
    auto items = yaml.list("versions", std::identity());
    if (items.empty() && files.empty())
      throw yaml.error("a recipe needs at least one version, under 'versions' or in versions/");
    return items;
  });
  for (const Yaml& item : listed) problems_.attempt([&] { add(item, {}); });
  for (const Yaml& file : files) {
    problems_.attempt([&] {
      const std::string stem = file.file().stem().string();
      if (file["version"].text() != stem)
        throw file["version"].error(
            fmt::format("the version must be that of its file, '{}'", stem));
      add(file, {"schema"});
    });
  }
  std::ranges::sort(recipe_.releases, std::greater(), &Release::version);
}

Release RecipeReader::release(const Yaml& item) {
  Release release;
  problems_.attempt([&] {
    release.version = item["version"].version();
    if (find_by(recipe_.releases, &Release::version, release.version) != nullptr)
      throw item.error(fmt::format("version {} appears twice", release.version));
  });
  problems_.attempt([&] {
    if (item["origins"].items().empty()) throw item.error("a version needs at least one origin");
  });
  Strings origins;
  release.origins = problems_.list(item, "origins", [&](const Yaml& origin) {
    origins.push_back(origin.text("name"));  // So that what names a faulty one is not blamed too.
    return read_origin(origin);
  });
  for (const auto& name : origins) add_once(origins_, name);
  for (const Yaml& layer : layers_) add_requirements(release, layer);
  add_requirements(release, item);
  release.patches = patches(item);
  release.evidence = problems_.list(
      item, "evidence", [&](const Yaml& entry) { return read_evidence(entry, origins); });
  return release;
}

void RecipeReader::add_requirements(Release& release, const Yaml& owner) {
  const auto entries = [&](const std::string& key, const Strings& known) {
    return problems_.attempt([&] {
      if (const auto mapping = owner.find(key)) problems_.only(*mapping, known);
      return owner.entries(key);
    });
  };
  for (const auto& entry : entries("needs", {"cuda", "gcc", "python", "sm", "cudnn"})) {
    for (const Yaml& need : entry.second.one_or_more())
      problems_.attempt([&] { release.needs.emplace(entry.first, requirement(need)); });
  }
  for (const auto& entry : entries("depends", shelf_->recipes))
    problems_.attempt([&] { release.depends[entry.first] = requirement(entry.second); });
}

Requirement RecipeReader::requirement(const Yaml& yaml) {
  problems_.only(yaml, {"range", "because", "when"});
  return {problems_.attempt([&] { return yaml["range"].range(); }), yaml["because"].text(),
          yaml.location(), when(yaml)};
}

std::vector<Conditional<Patch>> RecipeReader::patches(const Yaml& owner) {
  const bool in_version_file = owner.file_name() != recipe_.file;
  const fs::path all = in_version_file ? "../../../patches" : "../../patches";
  return conditional(owner, "patches", {"file", "from", "because"}, [&](const Yaml& item) {
    const std::string from = item.text("from");
    const fs::path name = fs::path(from) / item["file"].text();
    fs::path folder = from.empty() ? all / recipe_.name : all;
    if (recipe_.stands_alone) folder.clear();
    return Patch{read_catalog_file(item["file"], name.generic_string(), folder),
                 item["because"].text()};
  });
}

When RecipeReader::when(const Yaml& owner) {
  const auto yaml = owner.find("when");
  if (!yaml) return {};
  return problems_.attempt([&] {
    When result;
    yaml->only(
        {"version", "cuda", "cudnn", "gcc", "python", "sm", "oldest_sm", "origin", "options"});
    for (const auto& [key, value] : yaml->entries()) {
      if (key == "origin") {
        result.origins =
            collect(value.items(), [&](const Yaml& name) { return name.one_of(origins_); });
      } else if (key == "options") {
        value.only(collect(recipe_.options, &Option::name));
        for (const Option& option : recipe_.options) {
          if (const auto setting = value.find(option.name))
            result.options[option.name] = setting->one_of(option.values);
        }
      } else {
        result.ranges[key] = value.range();
      }
    }
    return result;
  });
}

const Strings& level_names() {
  static const Strings names{"planned", "configured", "built", "ran"};
  return names;
}

Strings scripts_named_in(const std::string& text) {
  static const Regex reference(R"(\$\{recipe\}/([\w./+-]+))");
  return collect(reference.find_all(text), [](const Match& match) { return match[1]; });
}

}  // namespace oldgpu
