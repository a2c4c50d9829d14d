#include "verify/dependencies.hpp"

#include "base/lists.hpp"

namespace oldgpu {

void Dependencies::add(const std::vector<ScannedFile>& files) {
  for (const ScannedFile& file : files) {
    present_.insert({lower(file.name()), lower(file.soname)});
    for (const auto& library : file.needed) {
      const auto name = NvidiaName::parse(library);
      if (!name || !name->has_kernels()) continue;
      // By family, since cuDNN's front library loads the rest by name.
      if (!file.nvidia) add_once(users_[name->family][name->major], file.name());
      needed_.insert(library);
    }
  }
}

Strings Dependencies::users_of(const ScannedFile& file) const {
  if (!file.nvidia || !users_.contains(file.nvidia->family)) return {};
  const auto& majors = users_.at(file.nvidia->family);
  const auto users = majors.find(file.nvidia->major);
  return users != majors.end() ? users->second : Strings();
}

bool Dependencies::is_leftover(const ScannedFile& file) const {
  return file.nvidia && users_.contains(file.nvidia->family) && users_of(file).empty();
}

Strings Dependencies::missing() const {
  Strings names;
  for (const auto& library : needed_) {
    if (!present_.contains(lower(library))) names.push_back(library);
  }
  return names;
}

}  // namespace oldgpu
