#include "pipeline/by_hash.hpp"

#include "base/lists.hpp"
#include "base/redact.hpp"
#include "store/folders.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

std::optional<std::string> text_if_hashed(const fs::path& file, const std::string& hash) {
  constexpr std::uint64_t largest = 256 << 20;
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable) || fs::file_size(file) > largest) return std::nullopt;
  try {
    std::string bytes = read_file(file);
    if (sha256(bytes) == hash) return bytes;
    bytes = decode_text(bytes);
    return sha256(bytes) == hash ? std::optional(bytes) : std::nullopt;
  } catch (const Error&) {  // Unreadable or binary, so not the one.
    return std::nullopt;
  }
}

/// Where a file that has moved or changed may still be.
std::vector<fs::path> haystacks(const std::string& hash, const Order& order) {
  const Cache cache = order.settings.cache();
  std::vector<fs::path> folders{cache.downloads() / hash};
  for (const fs::path& catalog : order.context->folders().paths())
    append(folders, {catalog / "patches", catalog / "recipes", catalog / "toolchains"});
  std::error_code no_cache;
  for (const fs::path& build : fs::directory_iterator(cache.work(), no_cache))
    folders.push_back(build / "recipe");
  std::erase_if(folders,
                [&](const fs::path& folder) { return !fs::is_directory(folder, no_cache); });
  return folders;
}

Strings words_of(const Plan& plan) {
  Strings words;
  for (const Build& build : plan.builds) {
    for (const auto& variable : build.env) words.push_back(variable.second);
    for (const Step& step : build.steps) append(words, step.run);
    for (const Check& check : build.checks) append(words, check.run);
    append(words, build.check_packages);
  }
  return words;
}

std::vector<Piece> pieces_of(const Catalog& catalog) {
  std::vector<Piece> pieces = catalog.common.helpers.pieces;
  for (const Compiler& compiler : catalog.compilers) append(pieces, compiler.tree.pieces);
  for (const Cudnn& cudnn : catalog.cudnns) append(pieces, cudnn.origin.tree.pieces);
  for (const Toolkit& toolkit : catalog.toolkits) {
    for (const Origin& origin : toolkit.origins) append(pieces, origin.tree.pieces);
  }
  for (const Recipe& recipe : catalog.recipes) {
    for (const auto& library : recipe.libraries) append(pieces, library.value);
    for (const Release& release : recipe.releases) {
      for (const Origin& origin : release.origins) append(pieces, origin.tree.pieces);
    }
  }
  return pieces;
}

bool take_if_hashed(Piece& piece, const fs::path& folder, const FolderRules& rules) {
  const std::string hash = FolderListing::of(folder, rules).sha256();
  // Release 0.1 hashed neither empty folders nor what links lead to.
  if (hash != piece.pin && sha256_of_tree(folder) != piece.pin) return false;
  piece.local = folder;
  piece.pin = hash;
  return true;
}

std::optional<Rejection> locate_folder(Piece& piece, const std::vector<Piece>& known,
                                       const Order& order) {
  const FolderRules rules = order.settings.folder_rules();
  const bool is_users = piece.name == "--source";
  if (const auto& source = order.request.source; source && is_users) {
    if (take_if_hashed(piece, *source, rules)) return std::nullopt;
    return Rejection{source->string(), "is not the source that the lock file pins"};
  }
  for (const Piece& other : known) {
    if (other.kind == Piece::Kind::Folder && take_if_hashed(piece, other.local, rules))
      return std::nullopt;
  }
  if (fs::exists(folder_copy(order.settings.cache(), piece.pin))) return std::nullopt;
  return Rejection{is_users ? "the source" : "the folder " + piece.name,
                   fmt::format("no folder here has its hash, {}{}", piece.pin,
                               is_users ? "; give it with --source" : "")};
}

}  // namespace

std::optional<std::string> text_by_hash(const std::string& name, const std::string& hash,
                                        const Order& order, const Plan* ours) {
  for (const auto& word : ours != nullptr && contains(name, "***") ? words_of(*ours) : Strings()) {
    if (redact(word) == name && sha256(word).starts_with(hash)) return word;
  }
  for (const fs::path& catalog : order.context->folders().paths()) {
    if (auto text = stays_inside(name) ? text_if_hashed(catalog / name, hash) : std::nullopt)
      return text;
  }
  for (const fs::path& folder : haystacks(hash, order)) {
    for (const fs::path& file : list_files(folder)) {
      if (auto text = text_if_hashed(folder / file, hash)) return text;
    }
  }
  return std::nullopt;
}

std::vector<Rejection> locate_pieces(Plan& plan, const Order& order) {
  const std::vector<Piece> known = pieces_of(order.context->catalog());
  std::vector<Rejection> missing;
  for (Tree* tree : plan.trees()) {
    for (Piece& piece : tree->pieces) {
      if (!piece.local.empty()) continue;
      if (piece.kind == Piece::Kind::Folder) {
        if (const auto lost = locate_folder(piece, known, order)) missing.push_back(*lost);
        continue;
      }
      for (const Piece& other : known) {
        const bool is_same = other.pin == piece.pin ||
                             (other.is_pinned_by_tag() && redact(other.name) == piece.name);
        if (is_same && other.kind == piece.kind && other.name != piece.name)
          piece.mirror = other.name;
      }
    }
  }
  return missing;
}

}  // namespace oldgpu
