#include "catalog/recipe.hpp"

#include <algorithm>
#include <functional>

#include "base/placeholders.hpp"
#include "base/regex.hpp"
#include "catalog/yaml.hpp"

namespace oldgpu {
namespace {

/// docs/recipes.md says what each one holds.
Strings build_placeholders() {
  return {"arch",   "version",   "local_version", "cuda_version", "python_version", "jobs",
          "source", "out",       "recipe",        "cuda",         "cudnn",          "gcc",
          "tools",  "libraries", "depends",       "bin"};
}

class RecipeReader {
 public:
  RecipeReader(const Yaml& yaml, const std::vector<Yaml>& version_files,
               const std::vector<Library>& libraries) {
    yaml.only({"schema", "name", "summary", "options", "versions", "cuda_libraries", "tools",
               "libraries", "patches", "arch", "env", "steps", "resources", "artifact", "checks",
               "check_packages", "limits"});
    read_identity(yaml);
    recipe_.options = yaml.list("options", option);
    read_releases(yaml, version_files);
    recipe_.cuda_libraries = yaml.texts("cuda_libraries");
    recipe_.tools =
        conditional(yaml, "tools", {"conda"}, [](const Yaml& item) { return item.texts("conda"); });
    recipe_.libraries = conditional(yaml, "libraries", {"name", "pieces"}, [&](const Yaml& item) {
      return library_pieces(item, libraries);
    });
    recipe_.patches = patches(yaml);
    recipe_.arch = spelling(yaml["arch"]);
    recipe_.env = conditional(yaml, "env", {"set", "without", "because"},
                              [&](const Yaml& item) { return env_block(item); });
    recipe_.steps = conditional(yaml, "steps", {"name", "run", "in", "expect"},
                                [&](const Yaml& item) { return step(item); });
    if (recipe_.steps.empty()) throw yaml.error("a recipe needs at least one step");
    recipe_.checks = conditional(yaml, "checks", {"name", "run", "gpu"},
                                 [&](const Yaml& item) { return check(item); });
    recipe_.check_packages = conditional(yaml, "check_packages", {"pip"},
                                         [](const Yaml& item) { return item.texts("pip"); });
    recipe_.limits =
        conditional(yaml, "limits", {"text"}, [](const Yaml& item) { return item["text"].text(); });
    recipe_.resources = resources(yaml["resources"]);
    recipe_.artifact = artifact(yaml["artifact"]);
  }

  Recipe take() { return std::move(recipe_); }

 private:
  void read_identity(const Yaml& yaml) {
    recipe_.name = yaml["name"].text();
    const std::string folder = yaml.file().parent_path().filename();
    if (recipe_.name != folder) {
      throw yaml["name"].error(fmt::format("the name must be that of its folder, '{}'", folder));
    }
    recipe_.summary = yaml["summary"].text();
    recipe_.file = yaml.file_name();
  }

  void read_releases(const Yaml& yaml, const std::vector<Yaml>& files) {
    Strings keys{"version", "needs", "depends", "origins", "patches", "evidence"};
    for (const Yaml& item : yaml.list("versions", std::identity())) add_release(item.only(keys));
    keys.emplace_back("schema");
    for (const Yaml& file : files) {
      const std::string stem = file.only(keys).file().stem().string();
      if (file["version"].text() != stem)
        throw file["version"].error(
            fmt::format("the version must be that of its file, '{}'", stem));
      add_release(file);
    }
    if (recipe_.releases.empty())
      throw yaml.error("a recipe needs at least one version, under 'versions' or in versions/");
    std::ranges::sort(recipe_.releases, std::greater(), &Release::version);
  }

  void add_release(const Yaml& item) {
    Release release{.version = item["version"].version(),
                    .origins = collect(item["origins"].items(), read_origin)};
    if (find_by(recipe_.releases, &Release::version, release.version) != nullptr)
      throw item.error(fmt::format("version {} appears twice", release.version));
    if (release.origins.empty()) throw item.error("a version needs at least one origin");
    const Strings origins = collect(release.origins, &Origin::name);
    for (const auto& name : origins) add_once(origins_, name);
    if (const auto needs = item.find("needs"))
      needs->only({"cuda", "gcc", "python", "sm", "cudnn"});
    for (const auto& [key, value] : item.entries("needs")) {
      for (const Yaml& need : value.one_or_more()) release.needs.emplace(key, requirement(need));
    }
    for (const auto& [key, value] : item.entries("depends"))
      release.depends[key] = requirement(value);
    release.patches = patches(item);
    release.evidence =
        item.list("evidence", [&](const Yaml& entry) { return evidence(entry, origins); });
    recipe_.releases.push_back(std::move(release));
  }

  template <typename Read>
  std::vector<Conditional<std::invoke_result_t<Read, Yaml>>> conditional(const Yaml& yaml,
                                                                         const std::string& key,
                                                                         Strings keys, Read read) {
    keys.emplace_back("when");
    return yaml.list(key, [&](const Yaml& item) {
      item.only(keys);
      return Conditional<std::invoke_result_t<Read, Yaml>>{when(item), read(item)};
    });
  }

  When when(const Yaml& owner) const {
    When result;
    const auto yaml = owner.find("when");
    if (!yaml) return result;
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
  }

  Requirement requirement(const Yaml& yaml) const {
    yaml.only({"range", "because", "when"});
    return {yaml["range"].range(), yaml["because"].text(), yaml.location(), when(yaml)};
  }

  static Evidence evidence(const Yaml& yaml, const Strings& origins) {
    yaml.only({"level", "origin", "cuda", "sm", "note"});
    return {.level = static_cast<Level>(yaml["level"].index_in(level_names())),
            .origin = yaml["origin"].one_of(origins),
            .cuda = yaml["cuda"].version(),
            .sm = collect(yaml["sm"].items(), &Yaml::arch),
            .note = yaml.text("note")};
  }

  static Option option(const Yaml& yaml) {
    yaml.only({"name", "values", "about"});
    if (yaml["values"].items().empty()) throw yaml.error("an option needs at least one value");
    return {yaml["name"].text(), yaml.texts("values"), yaml["about"].text()};
  }

  std::vector<Conditional<Patch>> patches(const Yaml& owner) {
    const bool in_version_file = owner.file_name() != recipe_.file;
    const std::string folder =
        (in_version_file ? "../../../patches/" : "../../patches/") + recipe_.name;
    return conditional(owner, "patches", {"file", "because"}, [&](const Yaml& item) {
      return Patch{read_catalog_file(item["file"], item["file"].text(), folder),
                   item["because"].text()};
    });
  }

  ArchSpelling spelling(const Yaml& yaml) {
    yaml.only({"each", "join"});
    ArchSpelling result{.each = text_with(yaml["each"], {"sm", "major", "minor"})};
    if (const auto separator = yaml.find("join")) result.join = separator->text();
    return result;
  }

  EnvBlock env_block(const Yaml& yaml) {
    EnvBlock block{.without = yaml.text("without")};
    block.because = block.without.empty() ? yaml.text("because") : yaml["because"].text();
    for (const auto& [name, value] : yaml["set"].entries())
      block.set[name] = text_with(value, build_placeholders());
    return block;
  }

  Step step(const Yaml& yaml) {
    if (!stays_inside(yaml.text("in")))
      throw yaml["in"].error("expected a folder inside the source");
    const auto expectation = [&](const Yaml& item) {
      item.only({"file", "matches", "because", "when"});
      const Regex pattern = item["matches"].regex();
      return Expectation{text_with(item["file"], {"source", "out"}), pattern.pattern(),
                         item["because"].text(), when(item)};
    };
    return {yaml["name"].text(), command(yaml["run"], build_placeholders()), yaml.text("in"),
            yaml.list("expect", expectation)};
  }

  Check check(const Yaml& yaml) {
    const Strings known{"arch",           "version", "local_version", "cuda_version",
                        "python_version", "recipe",  "installed"};
    return {yaml["name"].text(), command(yaml["run"], known), yaml.flag("gpu")};
  }

  static Resources resources(const Yaml& yaml) {
    yaml.only({"memory_per_job_gib", "disk_gib", "cpu_minutes"});
    return {yaml["memory_per_job_gib"].number(), yaml["disk_gib"].number(),
            yaml["cpu_minutes"].number()};
  }

  static Artifact artifact(const Yaml& yaml) {
    yaml.only({"kind", "fatbins"});
    if (yaml["fatbins"].number() < 1)
      throw yaml["fatbins"].error("a CUDA build holds at least one fatbin");
    const bool wheel = yaml["kind"].one_of({"wheel", "tarball"}) == "wheel";
    return {wheel ? Artifact::Kind::Wheel : Artifact::Kind::Tarball,
            static_cast<int>(yaml["fatbins"].number())};
  }

  Strings command(const Yaml& yaml, const Strings& known) {
    if (yaml.items().empty()) throw yaml.error("the command is empty");
    return collect(yaml.items(), [&](const Yaml& word) { return text_with(word, known); });
  }

  /// Text whose placeholders are all `known`. The scripts that it names are loaded.
  std::string text_with(const Yaml& yaml, const Strings& known) {
    for (const auto& name : yaml.parse(placeholders_in)) {
      if (has(known, name)) continue;
      throw yaml.error(fmt::format("unknown placeholder ${{{}}}", name))
          .with_hint(suggest(name, known));
    }
    for (const auto& name : scripts_named_in(yaml.text()))
      recipe_.scripts[name] = read_catalog_file(yaml, name);
    return yaml.text();
  }

  Recipe recipe_;
  Strings origins_{"local"};  ///< "local" is a tree given with --source.
};

}  // namespace

const Strings& level_names() {
  static const Strings names{"planned", "configured", "built", "ran"};
  return names;
}

Recipe read_recipe(const Yaml& yaml, const std::vector<Yaml>& version_files,
                   const std::vector<Library>& libraries) {
  return RecipeReader(yaml, version_files, libraries).take();
}

Recipe read_recipe(const Yaml& yaml) { return read_recipe(yaml, {}, {}); }

Strings scripts_named_in(const std::string& text) {
  static const Regex reference(R"(\$\{recipe\}/([\w./+-]+))");
  return collect(reference.find_all(text), [](const Match& match) { return match[1]; });
}

}  // namespace oldgpu
