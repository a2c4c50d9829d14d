#include "store/bubblewrap.hpp"

#include "base/lists.hpp"

namespace oldgpu {

Strings bubblewrap_arguments(const fs::path& helpers) {
  Strings argv{helpers / "bin/bwrap",
               "--unshare-all",
               "--unshare-user",
               "--die-with-parent",
               "--hostname",
               "localhost",
               "--uid",
               "1000",
               "--gid",
               "1000",
               "--proc",
               "/proc",
               "--dev",
               "/dev"};
  for (const char* folder : {"/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc", "/sys"}) {
    if (fs::is_symlink(folder)) {
      append(argv, {"--symlink", fs::read_symlink(folder), folder});
    } else if (fs::exists(folder)) {
      append(argv, {"--ro-bind", folder, folder});
    }
  }
  for (const char* folder : {"/usr/local", "/usr/include"}) {
    if (fs::is_directory(folder) && !fs::is_symlink(folder)) append(argv, {"--tmpfs", folder});
  }
  return argv;
}

Strings confinement(const fs::path& helpers, const std::vector<fs::path>& readable,
                    const fs::path& writable) {
  Strings argv = bubblewrap_arguments(helpers);
  append(argv, {"--tmpfs", "/tmp", "--ro-bind", helpers, helpers});
  for (const fs::path& path : readable) append(argv, {"--ro-bind", path, path});
  append(argv, {"--bind", writable, writable, "--chdir", writable, "--"});
  return argv;
}

}  // namespace oldgpu
