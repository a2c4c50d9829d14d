#include "pipeline/context.hpp"

#include "sys/process.hpp"

namespace oldgpu {

fs::path built_in_catalog() {
  const fs::path folder = own_executable().parent_path();
  const fs::path in_build_folder = folder / "share/oldgpu";
  return fs::weakly_canonical(fs::exists(in_build_folder) ? in_build_folder
                                                          : folder / "../share/oldgpu");
}

Context::Context(std::vector<fs::path> folders, Load load)
    : folders_(std::move(folders)), catalog_(load(folders_)) {}

const GpuNames& Context::gpu_names() const {
  if (!gpu_names_) gpu_names_.emplace(load_cards(folders_), catalog_.generations);
  return *gpu_names_;
}

const Graphics& Context::graphics(std::chrono::seconds patience) const {
  if (!graphics_) graphics_ = read_graphics(gpu_names(), patience);
  return *graphics_;
}

}  // namespace oldgpu
