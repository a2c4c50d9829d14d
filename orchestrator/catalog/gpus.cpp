#include "catalog/gpus.hpp"

#include "catalog/catalog.hpp"
#include "catalog/yaml.hpp"

namespace oldgpu {

std::vector<Card> load_cards(const CatalogFolders& folders) {
  std::vector<Card> cards;
  for (const Yaml& chip :
       folders.load("toolchains/knowledge/gpus.yaml").only({"schema", "chips"})["chips"].items()) {
    chip.only({"chip", "sm", "cards"});
    const Arch arch = chip["sm"].arch();
    for (const auto& [id, names] : chip["cards"].entries()) {
      for (const Yaml& name : names.items())
        cards.push_back({name.text(), lower(id), chip["chip"].text(), arch});
    }
  }
  return cards;
}

}  // namespace oldgpu
