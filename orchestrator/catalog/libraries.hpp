#pragma once

#include <string>
#include <vector>

#include "catalog/tree.hpp"

namespace oldgpu {

/// A library that is pinned once, in toolchains/libraries/NAME.yaml, for any recipe to name.
struct Library {
  std::string name;
  std::vector<Piece> pieces;
};

Library read_library(const Yaml& yaml);

/// The pieces of one entry in a recipe's `libraries`: those of the library that it names, or its
/// own.
std::vector<Piece> library_pieces(const Yaml& entry, const std::vector<Library>& libraries);

}  // namespace oldgpu
