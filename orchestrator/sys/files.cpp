#include "sys/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "sys/disk.hpp"

namespace oldgpu {

Error os_error(Fault fault, std::string_view action, const fs::path& path) {
  const std::string reason = std::generic_category().message(errno);
  return {fault, "cannot {} {}: {}", action, path.string(), reason};
}

Fd& Fd::operator=(Fd&& other) noexcept {
  std::swap(fd_, other.fd_);
  return *this;
}

Fd::~Fd() {
  if (fd_ >= 0) close(fd_);
}

Fd open_to_read(const fs::path& path) {
  Fd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (fd.get() < 0) throw os_error(Fault::Input, "read", path);
  return fd;
}

Fd open_to_write(const fs::path& path, bool append) {
  Fd fd(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (append ? O_APPEND : O_TRUNC), 0666));
  if (fd.get() < 0) throw os_error(Fault::Environment, "write", path);
  return fd;
}

void write_all(const Fd& fd, std::string_view bytes, const fs::path& path) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw os_error(Fault::Environment, "write", path);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::string read_file(const fs::path& path, std::uint64_t limit) {
  const Fd fd = open_to_read(path);
  std::string bytes;
  std::array<char, 1 << 14> buffer{};
  while (const ssize_t count = read(fd.get(), buffer.data(), buffer.size())) {
    if (count < 0) throw os_error(Fault::Input, "read", path);
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
    if (bytes.size() > limit) {
      throw Error(Fault::Input, "{} is larger than the limit of {}", path.string(),
                  human_size(limit));
    }
  }
  return bytes;
}

std::string read_text(const fs::path& path, std::uint64_t limit) {
  const std::string bytes = read_file(path, limit);
  try {
    return decode_text(bytes);
  } catch (Error& error) {
    error.location = path.string();
    throw;
  }
}

void write_file(const fs::path& path, std::string_view bytes, bool executable) {
  const TempDir beside(fs::absolute(path).parent_path());
  const Fd fd = open_to_write(beside / "file");
  write_all(fd, bytes, path);
  if (executable) fchmod(fd.get(), 0755);
  publish(beside / "file", path);
}

std::vector<fs::path> list_files(const fs::path& root) {
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
    if (entry->path().filename() == ".git") {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() || entry->is_regular_file()) {
      files.push_back(entry->path().lexically_relative(root));
    }
  }
  std::ranges::sort(files);
  return files;
}

void copy_tree(const fs::path& from, const fs::path& to, Copy how) {
  const auto type = fs::symlink_status(from).type();
  if (type == fs::file_type::directory) {
    // Writing through a link that an earlier layer left could reach outside the tree.
    if (fs::is_symlink(to)) fs::remove(to);
    fs::create_directories(to);
    for (const auto& entry : fs::directory_iterator(from)) {
      const fs::path name = entry.path().filename();
      if (name != ".git") copy_tree(entry.path(), to / name, how);
    }
    return;
  }
  fs::create_directories(to.parent_path());
  fs::remove(to);
  if (type == fs::file_type::symlink) fs::copy_symlink(from, to);
  if (type != fs::file_type::regular) return;
  std::error_code no_link;
  if (how == Copy::HardLinks) fs::create_hard_link(from, to, no_link);
  if (how == Copy::HardLinks && !no_link) return;
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
}

void remove_tree(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (!error) return;
  for (const auto& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_directory() && !entry.is_symlink()) {
      fs::permissions(entry, fs::perms::owner_all, fs::perm_options::add);
    }
  }
  fs::remove_all(path);
}

std::uint64_t tree_size(const fs::path& root) {
  std::uint64_t size = 0;
  std::error_code error;  // Files come and go while a build runs.
  for (auto entry = fs::recursive_directory_iterator(root, error); entry != fs::end(entry);
       entry.increment(error)) {
    struct stat status{};
    if (lstat(entry->path().c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      size += static_cast<std::uint64_t>(status.st_size) / std::max<nlink_t>(status.st_nlink, 1);
    }
  }
  return size;
}

void create_shared_folder(const fs::path& folder) {
  std::error_code ignored;
  if (!folder.has_relative_path() || fs::exists(folder, ignored)) return;
  create_shared_folder(folder.parent_path());
  const fs::perms inherited = fs::status(folder.parent_path(), ignored).permissions();
  // A folder such as /tmp is open to all, but does not share what is made in it.
  const bool shares = (inherited & fs::perms::sticky_bit) == fs::perms::none &&
                      (inherited & fs::perms::group_write) != fs::perms::none;
  if (fs::create_directory(folder, ignored) && shares) fs::permissions(folder, inherited, ignored);
}

bool stays_inside(const fs::path& path) { return path.is_relative() && !has(path, fs::path("..")); }

TempDir::TempDir(const fs::path& parent) {
  std::error_code ignored;  // mkdtemp gives the reason.
  fs::create_directories(parent, ignored);
  std::string name = (fs::absolute(parent) / ".oldgpu-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw os_error(Fault::Environment, "write in", parent);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace oldgpu
