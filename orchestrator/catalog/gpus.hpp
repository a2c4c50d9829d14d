#pragma once

#include <string>
#include <vector>

#include "cuda/arch.hpp"

namespace oldgpu {

/// One name of one PCI device. A name can have several devices, and a device several names.
struct Card {
  std::string name;
  std::string pci_id;  ///< Four hexadecimal digits; the vendor is 10de.
  std::string chip;
  Arch arch;
};

class CatalogFolders;
std::vector<Card> load_cards(const CatalogFolders& folders);

}  // namespace oldgpu
