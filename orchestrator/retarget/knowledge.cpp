#include "retarget/knowledge.hpp"

#include "base/placeholders.hpp"
#include "binary/wheel.hpp"
#include "catalog/yaml.hpp"

namespace oldgpu {
namespace {

SelfEdit read_self_edit(const Yaml& yaml) {
  yaml.only({"file", "when", "replace", "text"});
  yaml["text"].parse(
      [](const std::string& text) { return bind_all(text, {{"version", ""}, {"code", ""}}); });
  return {
      yaml["file"].text(),
      static_cast<SelfEdit::When>(yaml["when"].index_in({"renamed", "rewritten", "without_cudnn"})),
      yaml.text("replace"), yaml["text"].text()};
}

}  // namespace

RetargetKnowledge RetargetKnowledge::load(const CatalogFolders& folders) {
  const Yaml file = folders.load("toolchains/knowledge/retarget.yaml");
  file.only({"schema", "tuned_on_host", "packages"});
  return {file.list("tuned_on_host",
                    [](const Yaml& yaml) {
                      yaml.only({"library", "kernels", "differs_from"});
                      return HostTuning{yaml["library"].text(), yaml["kernels"].regex(),
                                        yaml["differs_from"].arch()};
                    }),
          file.list("packages", [](const Yaml& yaml) {
            yaml.only({"name", "recipe", "without_cudnn", "edits"});
            return KnownPackage{canonical_project(yaml["name"].text()), yaml.text("recipe"),
                                yaml.text("without_cudnn"), yaml.list("edits", read_self_edit)};
          })};
}

KnownPackage RetargetKnowledge::package(const std::string& name) const {
  const KnownPackage* known = find_by(packages, &KnownPackage::name, canonical_project(name));
  return known != nullptr ? *known : KnownPackage{.name = canonical_project(name)};
}

}  // namespace oldgpu
