#include "catalog/libraries.hpp"

#include "catalog/yaml.hpp"

namespace oldgpu {

Library read_library(const Yaml& yaml) {
  yaml.only({"schema", "pieces"});
  return {yaml.file().stem().string(), read_tree(yaml).pieces};
}

std::vector<Piece> library_pieces(const Yaml& entry, const std::vector<Library>& libraries) {
  const auto name = entry.find("name");
  if (name.has_value() == entry.find("pieces").has_value())
    throw entry.error("a library has either a 'name' from toolchains/libraries/ or 'pieces'");
  if (!name) return read_tree(entry).pieces;
  return libraries.at(name->index_in(collect(libraries, &Library::name))).pieces;
}

}  // namespace oldgpu
