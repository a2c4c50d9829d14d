#include "catalog/knowledge.hpp"

#include "catalog/catalog.hpp"
#include "catalog/yaml.hpp"

namespace oldgpu {
namespace {

Fix read_fix(const Yaml& yaml) {
  yaml.only({"kind", "message", "command"});
  return {yaml["kind"].one_of(fix_kinds()), yaml["message"].text(), yaml.text("command")};
}

Symptom read_symptom(const Yaml& yaml) {
  yaml.only({"code", "cause", "patterns", "message", "target", "fixes"});
  return {.code = FindingCode(yaml["code"].text()),
          .cause = static_cast<Symptom::Cause>(
              yaml["cause"].index_in({"gpu", "build", "driver", "log"})),
          .patterns = collect(yaml["patterns"].items(), &Yaml::regex),
          .message = yaml["message"].text(),
          .target = yaml.text("target"),
          .fixes = yaml.list("fixes", read_fix)};
}

OfficialBuild read_official(const Yaml& yaml) {
  yaml.only({"version", "cuda", "sm", "cudnn"});
  return {yaml["version"].range(), yaml["cuda"].range(), yaml.list("sm", &Yaml::arch),
          yaml.version("cudnn")};
}

Prebuilt read_prebuilt(const Yaml& yaml) {
  yaml.only({"name", "cuda", "sm", "python", "glibc", "linux_only", "warning", "command"});
  return {.name = yaml["name"].text(),
          .cuda = yaml["cuda"].version(),
          .sm = yaml.list("sm", &Yaml::arch),
          .python = yaml.find("python") ? yaml["python"].range() : Range(),
          .glibc = yaml.version("glibc"),
          .linux_only = yaml.flag("linux_only"),
          .warning = yaml.text("warning"),
          .command = yaml["command"].text()};
}

Framework read_framework(const Yaml& yaml) {
  yaml.only({"name", "recipe", "signs", "package", "aliases", "binaries", "without_cudnn",
             "windows_variables", "companions", "official", "prebuilt"});
  Framework framework{.name = yaml["name"].text(),
                      .recipe = yaml.text("recipe"),
                      .package = yaml.text("package"),
                      .aliases = yaml.texts("aliases"),
                      .binaries = yaml.texts("binaries"),
                      .without_cudnn = yaml.text("without_cudnn"),
                      .windows_variables = yaml.texts("windows_variables"),
                      .official = yaml.list("official", read_official),
                      .prebuilt = yaml.list("prebuilt", read_prebuilt)};
  if (const auto signs = yaml.find("signs")) framework.signs = signs->regex();
  for (const auto& [name, pairs] : yaml.entries("companions")) {
    for (const auto& [own, other] : pairs.entries())
      framework.companions[name].emplace_back(Version(own), other.version());
  }
  return framework;
}

}  // namespace

const Strings& fix_kinds() {
  static const Strings kinds{"setting", "prebuilt", "driver", "build", "ask", "none"};
  return kinds;
}

Knowledge Knowledge::load(const CatalogFolders& folders) {
  const Yaml symptoms =
      folders.load("toolchains/knowledge/symptoms.yaml").only({"schema", "clues", "symptoms"});
  const Yaml frameworks =
      folders.load("toolchains/knowledge/frameworks.yaml").only({"schema", "frameworks"});
  Knowledge knowledge{.symptoms = symptoms.list("symptoms", read_symptom),
                      .frameworks = frameworks.list("frameworks", read_framework)};
  const Strings clues{"driver", "capability", "windows", "wsl",       "python",
                      "glibc",  "toolkit",    "version", "cuda",      "archs",
                      "oldest", "newest",     "cudnn",   "unofficial"};
  const Yaml patterns = symptoms["clues"].only(clues);
  for (const auto& name : clues) knowledge.clues[name] = patterns.list(name, &Yaml::regex);
  return knowledge;
}

}  // namespace oldgpu
