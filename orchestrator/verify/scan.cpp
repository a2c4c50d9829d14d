#include "verify/scan.hpp"

#include <sys/stat.h>

#include <set>
#include <span>

#include "base/lists.hpp"
#include "sys/parallel.hpp"

namespace oldgpu {
namespace {

/// Windows cuts section names to eight letters. A stripped file's segments have no name.
bool is_fatbin_section(const Section& section) {
  return section.name.starts_with(".nv_fatb") || section.name.starts_with("__nv_rel") ||
         section.name.empty();
}

/// A module that cannot be read must not go uncounted: the rest might pass without it.
void check_whole(const Section& section, std::span<const Fatbin> fatbins, bool is_elf) {
  const std::uint64_t most_padding = is_elf ? 256 : UINT64_MAX;  // Windows' linker pads freely.
  std::uint64_t position = section.offset;
  const auto refuse = [&] {
    return Error(Fault::Input, "the fatbin at byte {} does not add up", position);
  };
  for (const Fatbin& fatbin : fatbins) {
    if (fatbin.damaged || fatbin.offset - position > most_padding) throw refuse();
    position = fatbin.end;
  }
  if (section.offset + section.size - position > most_padding) throw refuse();
}

void count_into(std::vector<ModuleGroup>& groups, std::vector<Image> images) {
  constexpr std::size_t groups_limit = 10'000;
  std::ranges::sort(images);
  images.erase(std::ranges::unique(images).begin(), images.end());
  const auto same = std::ranges::find(groups, images, &ModuleGroup::images);
  if (same != groups.end()) {
    ++same->count;
  } else if (groups.size() < groups_limit) {
    groups.push_back({std::move(images), 1});
  } else {
    throw Error(Fault::Input, "its fatbins have more than {} different sets of targets",
                groups_limit);
  }
}

/// `sections` are in order. Where they overlap, the bytes are read once.
std::vector<Fatbin> fatbins_in(const Bytes& bytes, const std::vector<Section>& sections) {
  std::vector<std::uint64_t> ends{0};
  for (const Section& section : sections)
    ends.push_back(std::max({ends.back(), section.offset, section.offset + section.size}));
  std::vector<std::vector<Fatbin>> found(sections.size());
  const bool is_large = bytes.size() > 32 << 20;
  parallel_for(sections.size(), is_large ? 3 : 1, [&](std::size_t i) {
    const std::uint64_t start = std::max(ends[i], sections[i].offset);
    RangeCursor cursor(bytes, start, ends[i + 1] - start);
    found[i] = find_fatbins(cursor);
  });
  std::vector<Fatbin> fatbins;
  for (const auto& more : found) append(fatbins, more);
  return fatbins;
}

std::string first_bytes(const Bytes& bytes) {
  return bytes.read(0, std::min<std::uint64_t>(bytes.size(), 8));
}

std::vector<ScannedFile> scan_folder(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    std::error_code broken_link;
    if (entry.is_regular_file(broken_link)) paths.push_back(entry.path());
  }
  // Real files before the links to them, so that each library is read once, under its own name.
  std::ranges::sort(paths);
  std::ranges::stable_partition(paths, [](const fs::path& path) { return !fs::is_symlink(path); });

  std::vector<ScannedFile> files;
  std::set<std::pair<dev_t, ino_t>> seen;
  for (const fs::path& path : paths) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !seen.emplace(status.st_dev, status.st_ino).second)
      continue;
    const FileBytes bytes(path);
    const bool is_package =
        path.extension() == ".whl" && path.parent_path() == (folder / "x").parent_path();
    if (is_package || first_bytes(bytes) == "!<arch>\n") {
      append(files, scan_archive(path));
    } else if (auto file = scan_binary(bytes, path)) {
      files.push_back(std::move(*file));
    }
  }
  return files;
}

}  // namespace

void ScannedFile::add(const Binary& binary, const std::vector<Fatbin>& fatbins) {
  for (const Section& section : binary.sections) {
    const auto first = std::ranges::lower_bound(fatbins, section.offset, {}, &Fatbin::offset);
    const auto last =
        std::ranges::lower_bound(fatbins, section.offset + section.size, {}, &Fatbin::offset);
    if (is_fatbin_section(section) && !section.name.empty())
      check_whole(section, {first, last}, binary.is_elf);
    for (auto fatbin = first; fatbin != last; ++fatbin) {
      // Other data can look like a header by chance.
      if (fatbin->damaged || fatbin->images.empty()) continue;
      count_into(is_fatbin_section(section) ? modules : elsewhere, fatbin->images);
      toolkit = std::max(toolkit, fatbin->toolkit);
    }
  }
  soname = binary.soname;
  needed = binary.needed;
  if (binary.symbol_needs.contains("GLIBC")) glibc = binary.symbol_needs.at("GLIBC");
}

bool exports_nvidia_api(const Bytes& bytes, const Binary& binary,
                        const std::vector<Fatbin>& fatbins) {
  // It matters only where modules differ, so most files are spared the reading.
  if (std::ranges::adjacent_find(fatbins, std::not_equal_to(), &Fatbin::images) == fatbins.end())
    return false;
  constexpr int more_than_stubs = 20;  // Frameworks define a few such names themselves.
  return count_exports(bytes, binary,
                       {"cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse", "npp"}) >
         more_than_stubs;
}

Error damaged_file(const std::string& path, const Error& cause) {
  return {Fault::Input, "{} is damaged: {}", path, cause.what()};
}

std::optional<ScannedFile> scan_binary(const Bytes& bytes, const std::string& path) try {
  auto binary = read_binary(bytes);
  if (!binary) return std::nullopt;
  std::ranges::sort(binary->sections, {}, &Section::offset);
  const std::vector<Fatbin> fatbins = fatbins_in(bytes, binary->sections);
  ScannedFile file{.path = path, .holds_nvidia_code = exports_nvidia_api(bytes, *binary, fatbins)};
  file.add(*binary, fatbins);
  return file;
} catch (const Error& cause) {
  throw damaged_file(path, cause);
}

std::vector<ScannedFile> scan(const fs::path& path) {
  if (fs::is_directory(path)) return scan_folder(path);
  if (fs::exists(path) && !fs::is_regular_file(path))
    throw Error(Fault::Input, "{} is not a file or folder", path.string());
  const FileBytes bytes(path);
  if (bytes.size() == 0) throw Error(Fault::Input, "{} is empty", path.string());
  if (!starts_like_binary(first_bytes(bytes))) return scan_archive(path);
  if (auto file = scan_binary(bytes, path)) return {*file};
  throw Error(Fault::Input, "{} is not a 64-bit program or library, or is cut short",
              path.string());
}

}  // namespace oldgpu
