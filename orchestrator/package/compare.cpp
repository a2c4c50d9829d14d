#include "package/compare.hpp"

#include "base/lists.hpp"
#include "binary/archive.hpp"
#include "plan/keys.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

KeyParts entry_hashes(const fs::path& archive) {
  KeyParts hashes;
  ArchiveReader reader(archive);
  while (const auto entry = reader.next()) {
    hashes[archive.filename() / entry->path] =
        entry->symlink.value_or("") + sha256_of_stream(reader.entry_stream());
  }
  return hashes;
}

}  // namespace

Strings differing_files(const fs::path& first, const fs::path& second) {
  if (sha256_of_file(first) == sha256_of_file(second)) return {};
  const Strings names = changed_parts(entry_hashes(first), entry_hashes(second));
  return names.empty() ? Strings{second.filename().string() + " (only in order or permissions)"}
                       : names;
}

}  // namespace oldgpu
