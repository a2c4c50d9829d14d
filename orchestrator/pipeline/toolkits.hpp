#pragma once

#include <optional>
#include <string>

#include "pipeline/order.hpp"

namespace oldgpu {

/// In these, the order's request names a CUDA version and no recipe.

struct ToolkitPlace {
  Version cuda;
  std::string origin;
  std::optional<fs::path> path;  ///< Absent if it is not installed.
};

/// Installs the whole toolkit with its GCC, from the first origin that serves.
ToolkitPlace install_toolkit(Order order);

ToolkitPlace find_toolkit(const Order& order);

}  // namespace oldgpu
