#include "catalog/additions.hpp"

#include <memory>
#include <utility>

#include "base/lists.hpp"
#include "catalog/yaml.hpp"

namespace oldgpu {
namespace {

/// `name` is a folder under toolchains/, with addition.yaml and the files that its command uses.
Addition read_addition(const Yaml& name, const CatalogFolders& folders) {
  if (!stays_inside(name.text())) throw name.error("expected a folder under toolchains/");
  const Yaml yaml = folders.load("toolchains/" + name.text() + "/addition.yaml");
  const fs::path folder = yaml.file().parent_path();
  yaml.only({"schema", "when", "component", "run"});
  Addition addition{.name = folder.filename().string(),
                    .component = yaml.text("component"),
                    .run = yaml.texts("run")};
  if (const auto when = yaml.find("when")) when->only({"cuda", "sm"});
  for (const auto& [key, range] : yaml.entries("when")) addition.when[key] = range.range();
  for (const fs::path& file : list_files(folder)) {
    if (file != "addition.yaml" && *file.begin() != "__pycache__")
      addition.files[file.generic_string()] = read_catalog_file(yaml, file.generic_string());
  }
  return addition;
}

}  // namespace

Toolkit with_additions(Toolkit toolkit, const Yaml& yaml, const CatalogFolders& folders) {
  const auto read = [&](const Yaml& name) { return read_addition(name, folders); };
  toolkit.additions = yaml.list("additions", read);
  if (toolkit.lowered) {
    Toolkit lowered = *toolkit.lowered;
    // Its own come first, since the others may need its nvcc.
    lowered.additions = yaml["lowered"].list("additions", read);
    append(lowered.additions, toolkit.additions);
    toolkit.lowered = std::make_shared<const Toolkit>(std::move(lowered));
  }
  return toolkit;
}

}  // namespace oldgpu
