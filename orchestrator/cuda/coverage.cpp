#include "cuda/coverage.hpp"

#include <array>

#include "base/lists.hpp"

namespace oldgpu {

bool is_tegra(Arch arch) { return has(std::array{32, 53, 62, 72, 87, 101, 110}, arch.number); }

bool fits(const Image& image, Arch gpu) {
  const bool is_loadable = image.kind == Image::Kind::Cubin || image.kind == Image::Kind::Ptx;
  if (!is_loadable || image.arch > gpu) return false;
  if (image.arch == gpu) return true;
  if (image.scope == Image::Scope::Chip) return false;
  if (image.kind == Image::Kind::Ptx && image.scope == Image::Scope::Normal) return true;
  // Tegra chips and desktop ones do not take each other's cubins.
  return image.arch.major() == gpu.major() && !is_tegra(gpu) && !is_tegra(image.arch);
}

std::string Device::why_dropped() const {
  return fmt::format("driver {} has dropped {}; the last that runs it is {}",
                     driver.value_or(Version()), arch, last_driver.value_or(Version()));
}

bool cubins_cover(const Archs& cubins, Arch gpu) {
  return std::ranges::any_of(cubins,
                             [&](Arch arch) { return fits({Image::Kind::Cubin, arch}, gpu); });
}

Coverage coverage(const std::vector<Image>& images, const Device& device) {
  Coverage best = Coverage::None;
  for (const Image& image : images) {
    if (!fits(image, device.arch)) continue;
    if (image.kind == Image::Kind::Cubin) return Coverage::Native;
    best = std::max(best, image.ptx_isa <= device.newest_ptx ? Coverage::Ptx : Coverage::PtxTooNew);
  }
  return best;
}

}  // namespace oldgpu
