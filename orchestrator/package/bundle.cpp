#include "package/bundle.hpp"

#include <algorithm>

#include "binary/archive.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

constexpr std::string_view check_sums = R"sh(set -eu
here=$(cd "$(dirname "$0")" && pwd)
if ! (cd "$here" && sha256sum --check --quiet SHA256SUMS); then
  echo "error: the bundle is damaged, so nothing was done; copy it again" >&2
  exit 2
fi
)sh";

constexpr std::string_view install_wheels = R"sh(
python=${1:-python3}
if [ "$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')" != "$wanted" ]; then
  echo "error: these wheels are for Python $wanted; give that interpreter as the argument" >&2
  exit 2
fi
# With the bundle's own pip, since an old one does not know these wheels' tags.
for pip in "$here"/wheels/pip-*.whl; do :; done
set --
for wheel in "$here"/wheels/*.whl; do
  [ "$wheel" = "$pip" ] || set -- "$@" "$wheel"
done
"$python" "$pip/pip" install --no-index --no-deps --disable-pip-version-check "$@"
)sh";

constexpr std::string_view unpack_and_probe = R"sh(
for tarball in "$here"/tarballs/*.tar.gz; do
  [ ! -f "$tarball" ] || tar -xzf "$tarball" --skip-old-files
done
echo "Installed. Checking the GPU:"
"$here/$probe" || { echo "It is installed, but no GPU passed the probe." >&2; exit 1; }
)sh";

constexpr std::string_view run_build = R"sh(
export OLDGPU_HOME="${OLDGPU_HOME:-$here/cache}"
mkdir -p "$OLDGPU_HOME/v1/downloads" "$OLDGPU_HOME/v1/scratch/arriving"
for entry in "$here"/downloads/*; do
  name=${entry##*/}
  case $name in
    wheels-*) cp -rn "$entry" "$OLDGPU_HOME/v1/downloads/" || : ;;
    *) if [ ! -e "$OLDGPU_HOME/v1/downloads/$name" ]; then # It must appear whole.
         cp -r "$entry" "$OLDGPU_HOME/v1/scratch/arriving/"
         mv "$OLDGPU_HOME/v1/scratch/arriving/$name" "$OLDGPU_HOME/v1/downloads/"
       fi ;;
  esac
done
exec "$here/oldgpu/bin/oldgpu" build --offline --lock "$here/plan.lock.json")sh";

}  // namespace

std::string install_script(const std::optional<Version>& python, const std::string& probe) {
  return fmt::format(
      "#!/bin/sh\n# Usage: install.sh [PYTHON]. Installs the wheels, unpacks any tarballs here, "
      "and checks the GPU.\n"
      "{}probe={}\nwanted={}\n{}{}",
      check_sums, shell_line({probe}), python.value_or(Version()), python ? install_wheels : "",
      unpack_and_probe);
}

std::string build_script(const std::vector<std::pair<std::string, std::string>>& folder_flags) {
  std::string script =
      fmt::format("#!/bin/sh\n# Builds with no network. Arguments go to `oldgpu build`.\n{}{}",
                  check_sums, run_build);
  for (const auto& [flag, folder] : folder_flags)
    script += fmt::format(R"( {} "$here"/{})", flag, shell_line({folder}));
  return script + " \"$@\"\n";
}

fs::path seal_bundle(const fs::path& folder) {
  write_file(folder / "bundle.json", "{\"schema\": 1}\n");
  std::string sums;
  for (const fs::path& name : list_files(folder)) {
    if (fs::is_symlink(folder / name)) continue;
    // sha256sum marks a line whose name has escapes.
    const std::string escaped = replace_all(replace_all(name.string(), "\\", "\\\\"), "\n", "\\n");
    sums += fmt::format("{}{}  {}\n", escaped == name.string() ? "" : "\\",
                        sha256_of_file(folder / name), escaped);
  }
  write_file(folder / "SHA256SUMS", sums);

  // If a copy breaks off, what it has can still say so.
  std::vector<fs::path> names = list_files(folder);
  std::ranges::stable_partition(names, [](const fs::path& name) {
    return name == "SHA256SUMS" || (!name.has_parent_path() && name.extension() == ".sh");
  });
  for (fs::path& name : names) name = folder.filename() / name;
  fs::path file = folder.string() + ".tar";
  pack(file, ArchiveFormat::Tar, folder.parent_path(), names);
  return file;
}

}  // namespace oldgpu
