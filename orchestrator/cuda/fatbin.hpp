#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.hpp"
#include "cuda/arch.hpp"

namespace oldgpu {

/// One compiled form of a module.
struct Image {
  enum class Kind : std::uint8_t { Cubin, Ptx, Other };
  /// sm_90a runs on that chip alone; sm_100f on its family.
  enum class Scope : std::uint8_t { Normal, Chip, Family };

  Kind kind = Kind::Other;
  Arch arch;
  Scope scope = Scope::Normal;
  int ptx_isa = 0;  ///< 78 is PTX 7.8.

  auto operator<=>(const Image&) const = default;
};

/// All the images of one compiled source file.
struct Fatbin {
  std::uint64_t offset = 0;
  std::uint64_t end = 0;
  std::vector<Image> images;
  int toolkit = 0;       ///< The CUDA release that made it, 118 for 11.8; 0 if not known.
  bool damaged = false;  ///< It starts like a fatbin, but its entries do not add up.
};

/// Finds every fatbin from the cursor's position to its end, reading only their headers.
std::vector<Fatbin> find_fatbins(Cursor& cursor);

}  // namespace oldgpu
