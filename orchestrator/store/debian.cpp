#include "store/debian.hpp"

#include "base/lists.hpp"
#include "base/redact.hpp"
#include "net/download.hpp"
#include "sys/hash.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

constexpr const char* apt_helper = "/usr/lib/apt/apt-helper";

/// The mirrors of Debian's main archive that apt is set up for. Asking needs no index and no root.
Strings apt_mirrors() {
  Strings mirrors;
  if (!find_program("apt-get") || !fs::exists(apt_helper)) return mirrors;
  const auto note = [&](std::string_view line) {
    if (line.ends_with("/debian/")) add_once(mirrors, std::string(line));
  };
  run({.argv = {"apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"}},
      {.on_line = note});
  return mirrors;
}

}  // namespace

void check_download(const fs::path& file, const std::string& sha256, const std::string& name) {
  const std::string actual = sha256_of_file(file);
  if (actual == sha256) return;
  const auto size = fs::file_size(file);
  fs::remove(file);
  throw Error(Fault::Download, "{} is not the pinned file", redact(name))
      .with_notes({"expected SHA-256 " + sha256,
                   fmt::format("received SHA-256 {} ({} bytes)", actual, size)})
      .with_hint("a proxy's login page looks like this; so does a damaged mirror");
}

void download_checked(const std::string& url, const std::string& sha256, const fs::path& file) {
  const bool resumed = fs::exists(file);
  download(url, file);
  if (resumed && sha256_of_file(file) != sha256) {  // The earlier part may be the bad one.
    fs::remove(file);
    download(url, file);
  }
  check_download(file, sha256, url);
}

void download_from_debian(const std::string& name, const std::string& sha256,
                          const std::string& archive, const fs::path& file) {
  const std::string path = "pool/" + name;
  if (const auto mirror = environment_value("OLDGPU_DEBIAN_MIRROR")) {
    download_checked(*mirror + (mirror->ends_with('/') ? "" : "/") + path, sha256, file);
    return;
  }
  Strings failures;
  static const Strings mirrors = apt_mirrors();  // Asking takes half a second.
  for (const auto& mirror : mirrors) {
    try {
      run_or_throw({.argv = {apt_helper, "-qq", "-o", "Acquire::Retries=3", "download-file",
                             mirror + path, file}},
                   Fault::Download, "apt's mirror does not serve it");
      check_download(file, sha256, mirror + path);
      return;
    } catch (const Error& error) {
      failures.emplace_back(error.what());
      append(failures, error.notes);
    }
  }
  try {
    download_checked(archive + path, sha256, file);
  } catch (const Error& error) {
    failures.emplace_back(error.what());
    throw Error(error.fault, "cannot download Debian's {}", name)
        .with_notes(failures)
        .with_hint("set OLDGPU_DEBIAN_MIRROR to a mirror that has it");
  }
}

}  // namespace oldgpu
