#include "sys/driver.hpp"

#include <dlfcn.h>

namespace oldgpu {

std::optional<Driver> Driver::load() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW);
  if (library == nullptr) return std::nullopt;
  return Driver(library);
}

void* Driver::find(const char* name) const { return dlsym(library_, name); }

}  // namespace oldgpu
