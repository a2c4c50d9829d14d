#include "find/pip.hpp"

#include "base/lists.hpp"
#include "base/redact.hpp"
#include "base/regex.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

Strings wheel_flags(const ReleaseQuery& query) {
  constexpr int newest_glibc = 45;
  Strings flags{"--only-binary=:all:"};
  if (query.python) flags.push_back("--python-version=" + query.python->str());
  if (query.system == System::Windows) {
    flags.emplace_back("--platform=win_amd64");
    return flags;
  }
  for (int minor = query.glibc ? (*query.glibc)[1] : newest_glibc; minor >= 5; --minor)
    flags.push_back(fmt::format("--platform=manylinux_2_{}_x86_64", minor));
  append(flags, {"--platform=manylinux2014_x86_64", "--platform=linux_x86_64"});
  return flags;
}

fs::path users_pip() {
  for (const char* name : {"pip3", "pip"}) {
    if (auto program = find_program(name)) return *program;
  }
  throw Error(Fault::Environment, "scanning a package's releases needs pip, and PATH has none")
      .with_hint("activate the Python environment that the package is for");
}

}  // namespace

PipIndex::PipIndex(std::string package, const ReleaseQuery& query)
    : package_(std::move(package)),
      wanted_(fmt::format("{} and {}", system_names().at(static_cast<std::size_t>(query.system)),
                          query.python ? "Python " + query.python->str() : "pip's own Python")),
      program_(users_pip()),
      flags_(wheel_flags(query)) {}

Strings PipIndex::command(Strings words, const std::string& requirement) const {
  words.insert(words.begin(), program_.string());
  append(words, flags_);
  append(words, {"--no-cache-dir", "--no-input", "--disable-pip-version-check", requirement});
  return words;
}

Strings PipIndex::releases() const {
  std::string output;
  const Exit exit = run({.argv = command({"index", "versions"}, package_)},
                        {.on_line = [&](std::string_view line) { (output += line) += '\n'; }});
  Strings spellings;
  if (const auto listed = Regex("^Available versions: (.*)").find(output); listed && exit.ok()) {
    std::ranges::copy_if(split((*listed)[1], ", \r"), std::back_inserter(spellings),
                         [](const std::string& text) { return release_version(text).has_value(); });
  }
  if (!spellings.empty()) return spellings;
  // pip ends with the same words whether the index has nothing or could not be reached.
  const bool is_unreachable = Regex("Retrying|Could not fetch URL").matches(output);
  if (is_unreachable || (!exit.ok() && !contains(output, "No matching distribution"))) {
    throw Error(Fault::Download, "pip cannot list the releases of {}", package_)
        .with_notes(split(redact(output), "\n"));
  }
  throw Error(Fault::Input, "pip finds no wheel of {} for {}", package_, wanted_)
      .with_hint("check the name, or give another Python with --python");
}

fs::path PipIndex::download(const std::string& spelling, const fs::path& folder) const {
  const std::string requirement = package_ + "==" + spelling;
  Command pip{.argv = command({"download", "--no-deps", "--dest", folder.string()}, requirement),
              .env = current_environment()};
  (*pip.env)["TMPDIR"] = folder.parent_path().string();  // The usual one may be small.
  run_or_throw(pip, Fault::Download, "pip cannot download " + requirement);
  const std::vector<fs::path> files = list_files(folder);
  if (files.size() != 1) throw Error(Fault::Download, "pip left no wheel for {}", requirement);
  return folder / files.front();
}

}  // namespace oldgpu
