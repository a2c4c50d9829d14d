#include "find/release.hpp"

#include <tuple>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/regex.hpp"
#include "catalog/catalog.hpp"
#include "catalog/yaml.hpp"

namespace oldgpu {
namespace {

constexpr std::string_view tables_folder = "toolchains/knowledge/releases";

std::optional<Range> range_at(const Yaml& yaml, const std::string& key) {
  const auto value = yaml.find(key);
  return value ? std::optional(value->range()) : std::nullopt;
}

System read_system(const Yaml& yaml) { return static_cast<System>(yaml.index_in(system_names())); }

ReleaseRule read_rule(const Yaml& yaml) {
  yaml.only({"version", "cuda", "sm", "os", "refuse", "note", "extras", "with", "takes_cudnn"});
  const auto system = yaml.find("os");
  return {.version = range_at(yaml, "version").value_or(Range()),
          .cuda = range_at(yaml, "cuda").value_or(Range()),
          .sm = range_at(yaml, "sm").value_or(Range()),
          .system = system ? std::optional(read_system(*system)) : std::nullopt,
          .refuse = yaml.text("refuse"),
          .note = yaml.text("note"),
          .extras = yaml.text("extras"),
          .with = yaml.texts("with"),
          .takes_cudnn = range_at(yaml, "takes_cudnn")};
}

/// A row stands for each version that it lists, on each system that it lists.
void read_row(const Yaml& row, ReleaseTable& table) {
  row.only({"measured", "inferred", "docs", "unknown", "os", "name", "variant", "cuda", "sm", "ptx",
            "cudnn", "takes_cudnn", "python", "glibc", "install"});
  const auto ptx = row.find("ptx");
  ReadyMade release{.distribution = row.find("name") ? row.text("name") : table.package,
                    .variant = row.text("variant"),
                    .cuda = row.version("cuda"),
                    .sm = row.list("sm", &Yaml::arch),
                    .ptx = ptx ? std::optional(ptx->arch()) : std::nullopt,
                    .cudnn = row.version("cudnn"),
                    .takes_cudnn = range_at(row, "takes_cudnn"),
                    .python = range_at(row, "python").value_or(Range()),
                    .install = row.text("install")};
  using enum ReadyMade::Source;
  for (const Yaml& system : row["os"].one_or_more()) {
    release.system = read_system(system);
    release.glibc = release.system == System::Linux ? row.version("glibc") : std::nullopt;
    for (const ReadyMade::Source source : {Measured, Inferred, Documented, Unknown}) {
      release.source = source;
      for (const std::string& spelling : row.texts(name_of(source))) {
        const auto version = release_version(spelling);
        if (!version) throw row.error(fmt::format("'{}' is not a release's version", spelling));
        release.spelling = spelling;
        release.version = *version;
        (source == Unknown ? table.unknown : table.releases).push_back(release);
      }
    }
  }
}

ReleaseTable read_table(const Yaml& yaml) {
  yaml.only({"schema", "index", "without_cudnn", "companions", "rules", "documented", "checked",
             "scanned"});
  ReleaseTable table{.package = yaml.file().stem().string(),
                     .checked = yaml.text("checked"),
                     .index = yaml.text("index"),
                     .without_cudnn = yaml.text("without_cudnn"),
                     .companions = yaml.texts("companions"),
                     .rules = yaml.list("rules", read_rule)};
  for (const char* key : {"scanned", "documented"}) {
    for (const Yaml& row : yaml.list(key, std::identity())) read_row(row, table);
  }
  std::ranges::stable_sort(table.releases, std::greater(), [](const ReadyMade& release) {
    return std::tuple<const Version&, const std::string&, bool, bool,
                      const std::optional<Version>&>(release.version, release.spelling,
                                                     release.install.empty(),
                                                     release.variant.empty(), release.cuda);
  });
  return table;
}

}  // namespace

const Strings& system_names() {
  static const Strings names{"linux", "windows"};
  return names;
}

const std::string& name_of(ReadyMade::Source source) {
  static const Strings names{"measured", "inferred", "docs", "unknown"};
  return names.at(static_cast<std::size_t>(source));
}

const ReadyMade* ReleaseTable::installed(const Version& version, const std::optional<Version>& cuda,
                                         System system) const {
  const ReadyMade* nearest = nullptr;
  const auto distance = [&](const ReadyMade& release) {
    return std::abs(release.version[2] - version[2]);
  };
  for (const ReadyMade& release : releases) {
    const bool is_that_build =
        cuda ? release.cuda && cuda->starts_with(*release.cuda) : release.variant.empty();
    if (release.system != system || !is_that_build || !release.install.empty()) continue;
    if (release.version[0] != version[0] || release.version[1] != version[1]) continue;
    if (nearest == nullptr || distance(release) < distance(*nearest)) nearest = &release;
  }
  return nearest;
}

std::optional<ReleaseTable> load_release_table(const CatalogFolders& folders,
                                               const std::string& package) {
  const auto file = [&](const std::string& name) {
    return fmt::format("{}/{}.yaml", tables_folder, name);
  };
  const std::string name = package_name(package);
  if (const auto yaml = folders.find(file(name))) return read_table(*yaml);
  const Yaml aliases = folders.load(file("_aliases"));
  const auto real_name = aliases.only({"schema", "aliases"})["aliases"].find(name);
  if (!real_name) return std::nullopt;
  return read_table(folders.load(file(real_name->parse(package_name))));
}

std::string package_name(const std::string& text) {
  static const Regex valid(R"(\A[A-Za-z0-9](?:[\w.-]{0,126}[A-Za-z0-9])?\z)");
  static const Regex separators("[-_.]+");
  if (valid.matches(text)) return separators.replace_all(lower(text), "-");
  throw Error(Fault::Input, "'{}' is not the name of a package", text)
      .with_hint("give the name that `pip install` takes");
}

std::optional<Version> release_version(const std::string& spelling) {
  static const Regex final_release(R"(\A([\d.]*\d)(?:\.post\d+)?\z)");
  const auto match = final_release.find(spelling);
  return match ? Version::try_parse((*match)[1]) : std::nullopt;
}

}  // namespace oldgpu
