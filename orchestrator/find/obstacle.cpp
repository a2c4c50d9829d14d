#include "find/obstacle.hpp"

#include "base/lists.hpp"
#include "catalog/catalog.hpp"
#include "catalog/yaml.hpp"

namespace oldgpu {
namespace {

using Why = ReleaseObstacle::Kind;

bool needs_ptx(const ReadyMade& release, const Archs& gpus) {
  return std::ranges::any_of(gpus, [&](Arch gpu) { return !cubins_cover(release.sm, gpu); });
}

std::optional<ReleaseObstacle> missing_code(const ReadyMade& release, Arch gpu) {
  if (cubins_cover(release.sm, gpu) || (release.ptx && *release.ptx <= gpu)) return std::nullopt;
  Archs built = release.sm;
  if (release.ptx) built.push_back(*release.ptx);
  if (built.empty()) return ReleaseObstacle{Why::Code, fmt::format("it has no code for {}", gpu)};
  built = sorted_archs(built);
  std::string others = "it has " + arch_names(built);
  if (gpu < built.front()) others = "its code starts at " + built.front().name();
  if (gpu > built.back()) others = "its code ends at " + built.back().name();
  return ReleaseObstacle{Why::Code, fmt::format("it has no code for {}; {}", gpu, others)};
}

std::optional<ReleaseObstacle> driver_too_old(const ReadyMade& release, const Version& cuda,
                                              const ReleaseQuery& query, const Catalog& hardware,
                                              const Drivers& drivers) {
  for (const Device& device : devices_of(query, hardware)) {
    if (!device.driver) continue;
    // A GPU's last driver is known by its number for Linux.
    const bool is_given = device.driver == query.driver;
    const auto needed = driver_for(release, query.gpus, is_given ? drivers : hardware.drivers);
    if (needed ? std::is_lteq(needed->compare_to_bound(*device.driver))
               : as_number(cuda) <= device.newest_toolkit) {
      continue;
    }
    const auto named = driver_for(release, query.gpus, drivers);
    return ReleaseObstacle{
        Why::Driver,
        fmt::format("its CUDA {} {} needs {}, {}", cuda,
                    needs_ptx(release, query.gpus) ? "PTX" : "code",
                    named ? fmt::format("driver {} or newer", *named) : "a newer driver",
                    is_given ? fmt::format("not {}", *device.driver)
                             : fmt::format("and the last branch for {} is {}", device.arch,
                                           (*device.driver)[0]))};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Device> devices_of(const ReleaseQuery& query, const Catalog& hardware) {
  return collect(query.gpus, [&](Arch gpu) {
    const Device device = hardware.device(gpu, query.driver);
    return device.is_dropped ? hardware.device(gpu, std::nullopt) : device;
  });
}

std::vector<ReleaseRule> rules_for(const ReleaseTable& table, const ReadyMade& release,
                                   const Archs& gpus) {
  std::vector<ReleaseRule> rules;
  std::ranges::copy_if(table.rules, std::back_inserter(rules), [&](const ReleaseRule& rule) {
    return rule.version.contains(release.version) &&
           rule.cuda.contains(release.cuda.value_or(Version())) &&
           rule.system.value_or(release.system) == release.system &&
           std::ranges::any_of(gpus, [&](Arch gpu) { return rule.sm.contains(gpu.as_version()); });
  });
  return rules;
}

Drivers drivers_on(System system, const Catalog& hardware, const CatalogFolders& folders) {
  Drivers drivers = hardware.drivers;
  if (system == System::Linux) return drivers;
  const Yaml file = folders.load("toolchains/knowledge/releases/_windows_drivers.yaml");
  const Yaml numbers = file.only({"schema", "drivers"})["drivers"];
  for (DriverRelease& release : drivers.releases)
    release.driver = numbers.version(release.cuda.str()).value_or(release.driver);
  return drivers;
}

std::optional<Version> driver_for(const ReadyMade& release, const Archs& gpus,
                                  const Drivers& drivers) {
  if (!release.cuda) return std::nullopt;
  if (!needs_ptx(release, gpus)) return drivers.oldest_for(*release.cuda);
  for (const DriverRelease& known : drivers.releases) {
    if (known.cuda >= *release.cuda) return known.driver;
  }
  return drivers.releases.back().driver;  // It takes a newer one still.
}

std::optional<ReleaseObstacle> obstacle_to(const ReadyMade& release,
                                           const std::vector<ReleaseRule>& rules,
                                           const ReleaseQuery& query, const Catalog& hardware,
                                           const Drivers& drivers) {
  if (release.system != query.system) {
    return ReleaseObstacle{Why::Platform, query.system == System::Windows
                                              ? "it has no build for Windows"
                                              : "it has no build for Linux"};
  }
  if (!release.cuda) return ReleaseObstacle{Why::Platform, "it is built for the CPU alone"};
  for (const Arch gpu : query.gpus) {
    // Only a Tegra chip refuses the cubins of its family's first GPU.
    if (!cubins_cover({Arch{gpu.major() * 10}}, gpu))
      return ReleaseObstacle{Why::Platform,
                             fmt::format("it is for x86_64, and {} is a Jetson's", gpu)};
    if (auto obstacle = missing_code(release, gpu)) return obstacle;
  }
  for (const ReleaseRule& rule : rules) {
    if (!rule.refuse.empty()) return ReleaseObstacle{Why::Docs, rule.refuse};
  }
  if (auto obstacle = driver_too_old(release, *release.cuda, query, hardware, drivers))
    return obstacle;
  if (query.glibc && release.glibc && *query.glibc < *release.glibc)
    return ReleaseObstacle{Why::Glibc,
                           fmt::format("it needs glibc {}, not {}", *release.glibc, *query.glibc)};
  if (query.python && !release.python.contains(*query.python)) {
    return ReleaseObstacle{Why::Python, fmt::format("it is for Python {}, not {}",
                                                    release.python.describe(), *query.python)};
  }
  return std::nullopt;
}

}  // namespace oldgpu
