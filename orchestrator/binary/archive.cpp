#include "binary/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "binary/binary.hpp"

namespace oldgpu {
namespace {

constexpr std::size_t block_size = 1 << 18;
/// Ten times the largest toolkit.
constexpr std::uint64_t unpack_limit = std::uint64_t{64} << 30;

std::string reason(archive* handle) {
  const char* text = archive_error_string(handle);
  return text != nullptr ? text : "it ends too early";
}

/// Writes entries below one folder, and never through a link.
class Unpacker {
 public:
  Unpacker(const fs::path& folder, Placement place) : place_(std::move(place)) {
    fs::create_directories(folder);
    folder_ = fs::canonical(folder);
  }

  void unpack(ArchiveReader& reader) {
    while (const auto entry = reader.next()) {
      if (is_package_payload(reader.name(), entry->path)) {
        ArchiveReader payload(reader.entry_stream(), reader.name() + "/" + entry->path,
                              reader.allowance());
        unpack(payload);
      } else if (!reader.name().ends_with(".deb") && !reader.name().ends_with(".conda")) {
        write(reader, *entry);
      }
    }
  }

 private:
  std::optional<fs::path> destination(const ArchiveReader& reader, const std::string& path) const {
    const auto refuse = [&] {
      return Error(Fault::Input, "{} holds '{}', which leads outside its folder", reader.name(),
                   path);
    };
    if (!stays_inside(path)) throw refuse();
    const fs::path clean = fs::path(path).lexically_normal();
    const auto placed = place_ ? place_(clean) : clean;
    if (!placed) return std::nullopt;
    fs::path full = (folder_ / *placed).lexically_normal();
    if (!stays_inside(fs::weakly_canonical(full.parent_path()).lexically_relative(folder_)))
      throw refuse();
    return full;
  }

  void write(ArchiveReader& reader, const ArchiveReader::Entry& entry) {
    const auto path = destination(reader, entry.path);
    if (!path) return;
    if (archive_entry_filetype(reader.raw_entry()) == AE_IFDIR) {
      fs::create_directories(*path);
      return;
    }
    fs::create_directories(path->parent_path());
    fs::remove(*path);
    if (const char* original = archive_entry_hardlink(reader.raw_entry())) {
      const auto target = destination(reader, original);
      if (!target)
        throw Error(Fault::Input, "{} needs {}, which was left out", entry.path, original);
      fs::create_hard_link(*target, *path);
    } else if (entry.symlink) {
      fs::create_symlink(*entry.symlink, *path);
    } else if (entry.is_file) {
      write_contents(reader, *path);
    }
  }

  void write_contents(ArchiveReader& reader, const fs::path& path) {
    const Fd fd = open_to_write(path);
    const bool runs = (archive_entry_perm(reader.raw_entry()) & 0100) != 0;
    fs::permissions(path, static_cast<fs::perms>(runs ? 0755 : 0644));
    for (auto block = reader.read(); !block.empty(); block = reader.read()) {
      written_ += block.size();
      if (written_ > unpack_limit) {
        throw Error(Fault::Input, "{} unpacks to more than {}", reader.name(),
                    human_size(unpack_limit));
      }
      write_all(fd, block, path);
    }
  }

  fs::path folder_;
  Placement place_;
  std::uint64_t written_ = 0;
};

/// A runfile is a makeself script with a tar archive after it. The script is never run: it says
/// how many lines long it is.
std::uint64_t runfile_payload(const FileBytes& bytes, const fs::path& file) {
  const std::string script = bytes.read(0, std::min<std::uint64_t>(bytes.size(), 1 << 20));
  const auto length = Regex(R"re(^skip="(\d{1,5})"|head -n (\d{1,5}) "\$[01]")re").find(script);
  if (!length) throw Error(Fault::Input, "{} is not a makeself runfile", file.string());
  std::size_t offset = 0;
  for (int lines = std::stoi((*length)[1] + (*length)[2]); lines > 0; --lines)
    offset = script.find('\n', offset) + 1;
  return offset;
}

void choose_format(archive* writer, ArchiveFormat format) {
  if (format == ArchiveFormat::Zip) {
    archive_write_set_format_zip(writer);
    return;
  }
  archive_write_set_format_pax_restricted(writer);
  if (format == ArchiveFormat::TarGz) {
    archive_write_add_filter_gzip(writer);
    archive_write_set_filter_option(writer, "gzip", "timestamp", nullptr);
  }
}

}  // namespace

Allowance::Allowance(const fs::path& file) : file_(file.string()), limit_(std::uint64_t{1} << 30) {
  constexpr std::uint64_t ratio = 200;  // The best that xz does on NVIDIA's libraries is 10.
  if (fs::is_regular_file(file)) limit_ = std::max(limit_, ratio * fs::file_size(file));
}

void Allowance::spend(std::uint64_t bytes) const {
  if (bytes > limit_ - *spent_) {
    throw Error(Fault::Input, "{} unpacks to more than {}, which no real archive of its size does",
                file_, human_size(limit_));
  }
  *spent_ += bytes;
}

ArchiveReader::ArchiveReader(std::string name, Allowance allowance, Accept accept)
    : name_(std::move(name)),
      allowance_(std::move(allowance)),
      buffer_(block_size, '\0'),
      archive_(archive_read_new(), archive_read_free) {
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd,
                             archive_read_support_format_tar, archive_read_support_format_ar}) {
    support(archive_.get());
  }
  if (accept == Accept::AnyStream) archive_read_support_format_raw(archive_.get());
}

ArchiveReader::ArchiveReader(const fs::path& file, Accept accept)
    : ArchiveReader(file.string(), Allowance(file), accept) {
  archive_read_support_format_zip_seekable(archive_.get());
  if (archive_read_open_filename(archive_.get(), file.string().c_str(), block_size) != ARCHIVE_OK)
    throw damaged();
}

ArchiveReader::ArchiveReader(ByteStream stream, std::string name, Allowance allowance,
                             Accept accept)
    : ArchiveReader(std::move(name), std::move(allowance), accept) {
  archive_read_support_format_zip_streamable(archive_.get());
  stream_ = std::move(stream);
  const auto on_read = [](archive* handle, void* self, const void** data) -> la_ssize_t {
    try {
      const std::string_view block = static_cast<ArchiveReader*>(self)->stream_();
      *data = block.data();
      return static_cast<la_ssize_t>(block.size());
    } catch (const std::exception& error) {  // It must not pass through C.
      archive_set_error(handle, EIO, "%s", error.what());
      return -1;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, on_read, nullptr) != ARCHIVE_OK)
    throw damaged();
}

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
  const int status = archive_read_next_header(archive_.get(), &entry_);
  if (status == ARCHIVE_EOF) return std::nullopt;
  const char* path =
      status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry_) : nullptr;
  if (path == nullptr) throw damaged();
  Entry entry{.path = path};
  entry.is_file =
      archive_entry_filetype(entry_) == AE_IFREG && archive_entry_hardlink(entry_) == nullptr;
  if (const char* target = archive_entry_symlink(entry_)) entry.symlink = target;
  if (archive_entry_size_is_set(entry_) != 0) entry.size = archive_entry_size(entry_);
  announced_ = entry.size.value_or(0);
  allowance_.spend(std::max<std::uint64_t>(announced_, 4096));  // Even an empty file costs a block.
  return entry;
}

std::string_view ArchiveReader::read() {
  const la_ssize_t count = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
  if (count < 0) throw damaged();
  const std::string_view block(buffer_.data(), static_cast<std::size_t>(count));
  const auto paid = std::min<std::uint64_t>(block.size(), announced_);
  announced_ -= paid;
  allowance_.spend(block.size() - paid);
  return block;
}

bool ArchiveReader::is_bare_stream() const {
  return archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW;
}

Error ArchiveReader::damaged() const {
  return {Fault::Input, "cannot read the archive {}: {}", name_, reason(archive_.get())};
}

bool starts_like_archive(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr std::size_t tar_magic = 257;
  return std::ranges::any_of(std::array{"PK\3\4"sv, "!<arch>\n"sv, "\x1F\x8B\x08"sv, "BZh"sv,
                                        "\3757zXZ\0"sv, "\x28\xB5\x2F\xFD"sv},
                             [&](std::string_view magic) { return start.starts_with(magic); }) ||
         start.substr(std::min(start.size(), tar_magic)).starts_with("ustar");
}

bool is_named_like_archive(std::string_view name) {
  static const Regex ending(R"((?i)\.(whl|zip|conda|deb|t[gx]z|tbz2?|tar(\.(gz|bz2|xz|zst))?)\z)");
  return ending.matches(name);
}

bool is_package_payload(std::string_view package_name, std::string_view entry_name) {
  return (package_name.ends_with(".deb") && entry_name.starts_with("data.tar")) ||
         (package_name.ends_with(".conda") && entry_name.starts_with("pkg-"));
}

void unpack(const fs::path& file, const fs::path& folder, const Placement& place) {
  if (file.extension() != ".run") {
    ArchiveReader reader(file);
    Unpacker(folder, place).unpack(reader);
    return;
  }
  const FileBytes bytes(file);
  const std::uint64_t start = runfile_payload(bytes, file);
  RangeCursor cursor(bytes, start, bytes.size() - start);
  const auto next_block = [&] {
    const std::string_view block = cursor.peek(block_size);
    cursor.skip(block.size());
    return block;
  };
  ArchiveReader reader(next_block, file.string(), Allowance(file));
  Unpacker(folder, place).unpack(reader);
}

void pack(const fs::path& file, ArchiveFormat format, const fs::path& root,
          const std::vector<fs::path>& names) {
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](bool ok) {
    if (!ok)
      throw Error(Fault::Environment, "cannot write {}: {}", file.string(), reason(writer.get()));
  };
  choose_format(writer.get(), format);
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  check(archive_write_open_filename(writer.get(), file.string().c_str()) == ARCHIVE_OK);

  for (const fs::path& name : names) {
    const fs::path path = root / name;
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.generic_string().c_str());
    archive_entry_set_mtime(entry.get(), fixed_epoch, 0);
    if (fs::is_symlink(path)) {
      archive_entry_set_mode(entry.get(), AE_IFLNK | 0777);
      archive_entry_set_symlink(entry.get(), fs::read_symlink(path).generic_string().c_str());
      check(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
      continue;
    }
    const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
    archive_entry_set_mode(entry.get(), AE_IFREG | (runs ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(fs::file_size(path)));
    check(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
    const FileBytes bytes(path);
    for (std::uint64_t done = 0; done < bytes.size(); done += block_size) {
      const std::string block =
          bytes.read(done, std::min<std::uint64_t>(bytes.size() - done, block_size));
      check(archive_write_data(writer.get(), block.data(), block.size()) == std::ssize(block));
    }
  }
  check(archive_write_close(writer.get()) == ARCHIVE_OK);
}

}  // namespace oldgpu
