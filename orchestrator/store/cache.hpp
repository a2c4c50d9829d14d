#pragma once

#include <functional>
#include <string>

#include "sys/files.hpp"
#include "sys/lock.hpp"

namespace oldgpu {

/// The folder where oldgpu keeps all it downloads and builds. `areas` has the layout.
class Cache {
 public:
  explicit Cache(const fs::path& home);
  /// $OLDGPU_HOME, or `oldgpu` in the XDG cache folder.
  static fs::path default_home();

  const fs::path& root() const { return root_; }
  bool is_read_only() const;
  fs::path downloads() const { return root_ / "downloads"; }
  fs::path pieces() const { return root_ / "pieces"; }
  fs::path trees() const { return root_ / "trees"; }
  fs::path work() const { return root_ / "work"; }
  fs::path results() const { return root_ / "results"; }
  fs::path ccache() const { return root_ / "ccache"; }
  fs::path folders() const { return root_ / "folders"; }
  /// The system's temporary folder, if this cache is not ours to write in.
  fs::path scratch() const;

  struct Area {
    fs::path folder;
    std::string about;
    std::string names;  ///< A regular expression for what oldgpu puts there.
    bool is_costly;     ///< It takes a download or hours of compiling to fill again.
  };
  std::vector<Area> areas() const;

  /// Removes an entry. It is renamed first, so that no part of it is ever taken as whole.
  void discard(const fs::path& entry) const;

  /// Removes oldgpu's own entries from the areas that are not costly, or from `all`, and returns
  /// the bytes freed. Throws an environment error while another oldgpu uses the cache.
  std::uint64_t clean(bool all) const;

  /// Held by everything that uses the cache, to keep `clean` away. Nothing if it cannot be made.
  std::optional<Lock> use() const;

  Lock lock(const fs::path& entry, std::string_view what) const;

  /// Returns `entry`, first calling `fill` with an empty folder if it does not exist.
  /// The entry appears whole or not at all, and only one process makes it.
  fs::path make_once(const fs::path& entry, std::string_view what,
                     const std::function<void(const fs::path&)>& fill) const;

 private:
  fs::path use_lock_file() const { return root_ / "locks" / "cache"; }

  fs::path root_;
};

/// A file name from a label for people and the hash of `identity`.
std::string entry_name(const std::string& label, const std::string& identity);

}  // namespace oldgpu
