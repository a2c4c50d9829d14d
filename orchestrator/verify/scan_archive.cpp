#include <elf.h>

#include <mutex>

#include "base/lists.hpp"
#include "sys/parallel.hpp"
#include "verify/scan.hpp"
#include "verify/stream.hpp"

namespace oldgpu {
namespace {

constexpr std::size_t passes_limit = 6;
constexpr std::size_t nesting_limit = 4;

/// An entry's index in each of the archives around it. Names will not do: a static archive repeats
/// them.
using Place = std::vector<std::size_t>;

struct Member {
  std::string path;  ///< For a member of a static archive, the archive's.
  std::optional<Binary> binary;
  std::vector<Fatbin> fatbins;
  std::vector<ByteRange> missed;  ///< Tables that had gone by before their place was known.
  bool holds_nvidia_code = false;
  bool done = false;
};

/// An ELF file's header says early on where its other tables are.
void keep_elf_tables(KeptStream& stream) {
  constexpr std::uint64_t margin = 1 << 20;
  const std::string_view start = stream.peek(4096);
  if (!start.starts_with("\177ELF") || start.size() < sizeof(Elf64_Ehdr)) return;
  const auto header = load<Elf64_Ehdr>(start, 0);
  stream.keep({header.e_shoff - std::min(header.e_shoff, margin), 2 * margin});
  for (std::uint64_t i = 0; i < header.e_phnum && header.e_phoff < start.size(); ++i) {
    const std::uint64_t offset = header.e_phoff + i * sizeof(Elf64_Phdr);
    if (offset + sizeof(Elf64_Phdr) > start.size()) break;
    const auto segment = load<Elf64_Phdr>(start, offset);
    if (segment.p_type == PT_DYNAMIC) stream.keep({segment.p_offset, margin});
  }
}

class ArchiveScanner {
 public:
  explicit ArchiveScanner(fs::path path) : path_(std::move(path)) {}

  std::vector<ScannedFile> scan() {
    // A zip file's entries can be skipped for nothing, so several readers can share them out.
    const bool is_zip = FileBytes(path_).read_name(0, 2) == "PK";
    const std::size_t readers =
        is_zip ? std::clamp(std::thread::hardware_concurrency(), 1U, 3U) : 1;
    for (std::size_t pass = 0; pass == 0 || !unfinished_.empty(); ++pass) {
      if (pass == passes_limit)
        throw Error(Fault::Input, "{} holds a binary whose tables are scattered", path_.string());
      again_ = std::exchange(unfinished_, {});
      next_unclaimed_ = 0;
      parallel_for(readers, readers, [&](std::size_t /*reader*/) {
        ArchiveReader reader(path_);
        walk(reader, path_, {});
      });
    }
    return results();
  }

 private:
  /// Whether this pass, and this reader, should look at the entry.
  bool claim(const Place& place) {
    const std::lock_guard held(mutex_);
    if (place.size() == 1 && place[0] < next_unclaimed_) return false;
    if (place.size() == 1) next_unclaimed_ = place[0] + 1;
    return again_.empty() || std::ranges::any_of(again_, [&](const Place& inner) {
             return inner.size() >= place.size() &&
                    std::equal(place.begin(), place.end(), inner.begin());
           });
  }

  void walk(ArchiveReader& reader, const std::string& path, Place place) {
    if (place.size() == nesting_limit) throw Error(Fault::Input, "{} is nested too deeply", path);
    place.push_back(0);
    for (; const auto entry = reader.next(); ++place.back()) {
      if (!entry->is_file || !claim(place)) continue;
      const std::string entry_path = (fs::path(path) / entry->path).lexically_normal();
      if (is_package_payload(reader.name(), entry->path)) {
        ArchiveReader payload(reader.entry_stream(), entry_path, reader.allowance());
        walk(payload, path, place);
      } else {
        read_entry(reader, path.ends_with(".a") ? path : entry_path, place);
      }
    }
  }

  void read_entry(ArchiveReader& reader, const std::string& path, const Place& place) {
    Member member = take(place);
    KeptStream stream(reader.entry_stream(), member.missed);
    const std::string_view start = stream.peek(8);
    if (start.starts_with("!<arch>\n") && path.ends_with(".a")) {
      ArchiveReader inner([&] { return stream.take_block(); }, path, reader.allowance());
      walk(inner, path, place);
    }
    if (stream.position() > 0 || !starts_like_binary(start)) return;

    member.path = path;
    keep_elf_tables(stream);
    member.fatbins = find_fatbins(stream);
    stream.finish();
    try {
      member.binary = read_binary(stream);
      member.holds_nvidia_code =
          member.binary && exports_nvidia_api(stream, *member.binary, member.fatbins);
      member.done = true;
    } catch (const NotKept& missing) {
      // Tables come in clusters, so take the neighbourhood too.
      constexpr std::uint64_t margin = 4 << 20;
      member.missed.push_back({missing.range.offset - std::min(missing.range.offset, margin),
                               missing.range.size + 2 * margin});
    } catch (const Error& cause) {
      throw damaged_file(path, cause);
    }
    const std::lock_guard held(mutex_);
    if (!member.done) unfinished_.push_back(place);
    members_[place] = std::move(member);
  }

  Member take(const Place& place) {
    const std::lock_guard held(mutex_);
    const auto node = members_.extract(place);
    return node ? std::move(node.mapped()) : Member();
  }

  std::vector<ScannedFile> results() const {
    std::vector<ScannedFile> files;
    for (const auto& [place, member] : members_) {
      if (!member.binary) continue;
      if (files.empty() || files.back().path != member.path)
        files.push_back({.path = member.path, .holds_nvidia_code = member.holds_nvidia_code});
      try {
        files.back().add(*member.binary, member.fatbins);
      } catch (const Error& cause) {
        throw damaged_file(member.path, cause);
      }
    }
    std::ranges::stable_sort(files, {}, &ScannedFile::path);
    return files;
  }

  fs::path path_;
  std::mutex mutex_;
  std::map<Place, Member> members_;
  std::vector<Place> unfinished_;
  std::vector<Place> again_;
  std::size_t next_unclaimed_ = 0;
};

}  // namespace

std::vector<ScannedFile> scan_archive(const fs::path& path) { return ArchiveScanner(path).scan(); }

}  // namespace oldgpu
