#pragma once

#include "catalog/catalog.hpp"

namespace oldgpu {

/// Reads the additions that the toolkit's file lists. They may be in any of `folders`, so that a
/// user can copy that file alone.
Toolkit with_additions(Toolkit toolkit, const Yaml& yaml, const CatalogFolders& folders);

}  // namespace oldgpu
