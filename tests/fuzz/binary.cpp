#include "support.hpp"
#include "verify/report.hpp"

namespace oldgpu {

/// An ELF or PE file, from its headers to the verdict.
void fuzz(std::string_view input) {
  static const Catalog catalog = Catalog::load(CatalogFolders({OLDGPU_SOURCE}));
  const auto file = scan_binary(MemoryBytes(input), "library");
  if (!file) return;
  const Report report = judge({*file}, {catalog.device({35}, std::nullopt)}, catalog.drivers);
  require(!report.passed() || !file->modules.empty() || !file->elsewhere.empty() || file->nvidia);
  dump(to_json(report));
}

}  // namespace oldgpu
