#pragma once

#include <optional>
#include <vector>

#include "cuda/coverage.hpp"

namespace oldgpu {

/// One image of a retargeted module, and the image that it is made from.
struct Choice {
  enum class Method : std::uint8_t { Keep, Relabel, Lower };

  std::size_t source;
  Method method;
  Image image;

  bool operator==(const Choice&) const = default;
};

/// What a module should hold for these devices, oldest first: for each, the image that the driver
/// would take, or else one that can be made. Empty if one of them cannot be served.
std::vector<Choice> choose_images(const std::vector<Image>& images,
                                  const std::vector<Device>& devices);

/// Whether any of the images must be made, not just kept.
bool makes_code(const std::vector<Choice>& choices);

}  // namespace oldgpu
