#include "store/cache.hpp"

#include "base/regex.hpp"
#include "sys/disk.hpp"
#include "sys/hash.hpp"
#include "sys/process.hpp"

namespace oldgpu {

Cache::Cache(const fs::path& home) : root_(fs::weakly_canonical(fs::absolute(home)) / "v1") {}

fs::path Cache::default_home() {
  if (const auto home = environment_value("OLDGPU_HOME")) return *home;
  if (const auto caches = environment_value("XDG_CACHE_HOME")) return fs::path(*caches) / "oldgpu";
  if (const auto home = environment_value("HOME")) return fs::path(*home) / ".cache" / "oldgpu";
  throw Error(Fault::Environment, "there is no folder for the cache").with_hint("set OLDGPU_HOME");
}

std::vector<Cache::Area> Cache::areas() const {
  return {{downloads(), "packages and sources as they were fetched", true},
          {pieces(), "those, unpacked", true},
          {trees(), "toolkits, compilers and tools", true},
          {ccache(), "compiled objects", true},
          {results(), "finished artifacts", true},
          {work(), "build folders and their logs", false},
          {scratch(), "temporary files", false}};
}

void Cache::discard(const fs::path& entry) const {
  if (!fs::exists(entry)) return;
  const fs::path doomed = entry.string() + ".partial";
  const Lock held = lock(entry, entry.filename().string());
  remove_tree(doomed);
  if (fs::exists(entry)) fs::rename(entry, doomed);
  remove_tree(doomed);
}

Lock Cache::lock(const fs::path& entry, std::string_view what) const {
  return Lock::acquire(root_ / "locks" / entry.parent_path().filename() / entry.filename(), what);
}

fs::path Cache::make_once(const fs::path& entry, std::string_view what,
                          const std::function<void(const fs::path&)>& fill) const {
  if (fs::exists(entry)) return entry;
  const Lock held = lock(entry, what);
  if (fs::exists(entry)) return entry;
  const fs::path partial = entry.string() + ".partial";
  remove_tree(partial);
  fs::create_directories(partial);
  try {
    fill(partial);
  } catch (...) {
    remove_tree(partial);  // The fault may be a full disk.
    throw;
  }
  publish(partial, entry);
  return entry;
}

std::string entry_name(const std::string& label, const std::string& identity) {
  static const Regex awkward(R"([^\w.+-]+)");
  return awkward.replace_all(label.substr(0, 60), "-") + "-" + sha256(identity).substr(0, 16);
}

}  // namespace oldgpu
