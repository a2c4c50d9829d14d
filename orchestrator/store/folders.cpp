#include "store/folders.hpp"

#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <ctime>

#include "base/lists.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

std::string copy_in(const fs::path& folder, const FolderRules& rules, const Cache& cache) {
  const FolderListing listing = FolderListing::of(folder, rules);
  if (!listing.ignored.empty()) {
    const Strings names(listing.ignored.begin(), listing.ignored.end());
    spdlog::warn("left out of {}, since git ignores them: {}", folder.string(), join(names, ", "));
  }
  if (std::string hash = listing.sha256(); fs::exists(folder_copy(cache, hash))) return hash;

  const TempDir scratch(cache.scratch());
  listing.copy_to(scratch / "copy");
  std::string hash = sha256_of_tree(scratch / "copy");
  cache.make_once(folder_copy(cache, hash).parent_path(), "copying " + folder.string(),
                  [&](const fs::path& entry) {
                    copy_tree(scratch / "copy", entry / "tree", Copy::HardLinks);
                    // A private source stays so, though others may read the cache.
                    fs::permissions(entry, fs::status(folder).permissions() | fs::perms::owner_all);
                  });
  return hash;
}

}  // namespace

fs::path folder_copy(const Cache& cache, const std::string& sha256) {
  return cache.folders() / sha256 / "tree";
}

void pin_folders(Plan& plan, const FolderRules& rules, const Cache& cache) {
  for (Tree* tree : plan.trees()) {
    const bool is_installed =
        plan.toolchain.installed_toolkit && tree == &plan.toolchain.toolkit.tree;
    for (Piece& piece : tree->pieces) {
      if (piece.kind != Piece::Kind::Folder) continue;
      if (rules
              .obeys_gitignore) {  // The lock file that pinned it may have taken ignored files too.
        if (piece.local.empty()) piece.local = folder_copy(cache, piece.pin);
        piece.pin.clear();
      }
      if (piece.local.empty()) continue;
      const std::string hash =
          is_installed ? hash_of_toolkit(piece.local, cache) : copy_in(piece.local, rules, cache);
      if (!piece.pin.empty() && piece.pin != hash) {
        throw Error(Fault::Input, "{} is not what the lock file pins", piece.local.string())
            .with_notes({"locked as " + piece.pin, "found " + hash});
      }
      piece.pin = hash;
      if (!is_installed) piece.local = folder_copy(cache, hash);
    }
  }
}

std::string hash_of_toolkit(const fs::path& root, const Cache& cache) {
  const FolderListing listing = FolderListing::of(root, {.linked_bytes_limit = UINT64_MAX});
  std::string dates;
  std::time_t newest = 0;
  for (const FolderListing::Entry& entry : listing.entries) {
    struct stat status{};
    stat(entry.file.c_str(), &status);
    dates +=
        fmt::format("{}\n{}\n{} {} {}.{}\n", entry.name.string(), entry.link.string(),
                    status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    newest = std::max(newest, status.st_ctim.tv_sec);
  }
  const fs::path note = cache.scratch() / entry_name("toolkit", dates);
  const bool is_in_cache = !cache.is_read_only();
  if (is_in_cache && fs::exists(note)) return read_file(note);

  // A file that was written just now could be written again within the same tick of the clock.
  const bool is_at_rest = std::time(nullptr) - newest > 2;
  std::string hash = listing.sha256();
  if (is_in_cache && is_at_rest) write_file(note, hash);
  return hash;
}

}  // namespace oldgpu
