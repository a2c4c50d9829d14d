#include "find/live.hpp"

#include <map>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "catalog/catalog.hpp"
#include "find/bisect.hpp"
#include "find/obstacle.hpp"
#include "find/pip.hpp"
#include "find/requirement.hpp"
#include "verify/report.hpp"

namespace oldgpu {
namespace {

struct WheelVerdict {
  Probe probe = Probe::Dropped;
  std::string reason;
  std::optional<ReleaseOffer> offer;
};

/// The CUDA release that made a file's cubins, or else its newest PTX.
Version cuda_of(const ScannedFile& file, const Drivers& drivers) {
  if (file.toolkit > 0) return from_number(file.toolkit);
  int isa = 0;
  for (const ModuleGroup& group : file.modules) {
    for (const Image& image : group.images) isa = std::max(isa, image.ptx_isa);
  }
  for (const DriverRelease& known : drivers.releases) {
    if (as_number(known.ptx) >= isa) return known.cuda;
  }
  return drivers.releases.back().cuda;
}

/// The row that a table would have for a wheel that passed, as far as these GPUs go.
ReadyMade row_for(const Report& report, const fs::path& wheel, const Drivers& drivers) {
  ReadyMade row{.glibc = report.glibc_needed};
  for (const FileReport& file : report.files)
    row.cuda = std::max(row.cuda.value_or(Version()), cuda_of(file.file, drivers));
  for (std::size_t i = 0; i < report.devices.size(); ++i) {
    const Arch gpu = report.devices[i].arch;
    const bool is_by_ptx = std::ranges::any_of(report.files, [&](const FileReport& file) {
      return file.rule == Rule::Every && file.tallies[i].ptx > 0;
    });
    if (is_by_ptx) row.ptx = std::min(row.ptx.value_or(gpu), gpu);
    if (!is_by_ptx) row.sm.push_back(gpu);
  }
  const std::string libraries = join(report.missing, "\n");
  if (const auto cudnn = Regex(R"(cudnn\w*?(?:64_|\.so\.)(\d+))").find(libraries))
    row.takes_cudnn = Range((*cudnn)[1]);
  if (const auto tag = Regex(R"(-cp3(\d\d?)-(abi3)?)").find(wheel.filename().string()))
    row.python = Range(((*tag)[2].empty() ? "3." : ">=3.") + (*tag)[1]);
  return row;
}

class WheelJudge {
 public:
  WheelJudge(const ReleaseQuery& query, const Catalog& hardware, const CatalogFolders& folders)
      : query_(&query), hardware_(&hardware), folders_(&folders) {}

  WheelVerdict operator()(const std::string& package, const std::string& spelling,
                          const fs::path& wheel) const {
    const Report report =
        judge(scan(wheel, query_->gpus), devices_of(*query_, *hardware_), hardware_->drivers);
    if (report.files.empty()) return {Probe::NoCode, "it holds no CUDA code"};
    if (!report.passed()) {
      const Finding& problem = report.problems.front();
      return {problem.code == finding::gpu_too_new ? Probe::TooEarly : Probe::Dropped,
              problem.message};
    }
    ReadyMade row = row_for(report, wheel, hardware_->drivers);
    row.distribution = package;
    row.spelling = spelling;
    row.version = release_version(spelling).value_or(Version());
    row.system = query_->system;

    ReleaseTable table{.package = package};
    for (const PipRequirement& needed : requirements_of(wheel, query_->system)) {
      if (needed.package.starts_with("nvidia-cudnn-")) {
        row.takes_cudnn = needed.versions;
      } else if (auto rule = rule_for(needed)) {
        table.rules.push_back(std::move(*rule));
      }
    }
    table.releases = {row};
    ReleaseAnswer answer = find_release(table, *query_, *hardware_, *folders_);
    if (!answer.offer) return {Probe::Dropped, answer.newer.at(0).reason};
    return {Probe::Runs, "it runs", std::move(answer.offer)};
  }

 private:
  /// A wheel is of no use without what it requires, and pip alone may bring a build that fails.
  std::optional<ReleaseRule> rule_for(const PipRequirement& needed) const {
    const auto table = load_release_table(*folders_, needed.package);
    if (!table) return std::nullopt;
    ReleaseQuery query = *query_;
    query.versions = needed.versions;
    const auto offer = find_release(*table, query, *hardware_, *folders_).offer;
    if (!offer || !offer->warning.empty()) {
      return ReleaseRule{.refuse = fmt::format("it requires {}, of which no release runs on {}",
                                               needed.text, arch_names(query.gpus))};
    }
    return ReleaseRule{
        .note = fmt::format("it requires {}; install that first: {}", needed.text, offer->command)};
  }

  const ReleaseQuery* query_;
  const Catalog* hardware_;
  const CatalogFolders* folders_;
};

}  // namespace

ReleaseAnswer scan_releases(const std::string& package, const ReleaseQuery& query,
                            const Catalog& hardware, const CatalogFolders& folders,
                            const fs::path& scratch,
                            const std::function<void(const std::string&)>& progress) {
  const PipIndex index(package, query);
  Strings spellings = index.releases();
  std::erase_if(spellings, [&](const std::string& spelling) {
    return !query.versions.contains(release_version(spelling).value_or(Version()));
  });

  const WheelJudge judge_wheel(query, hardware, folders);
  std::map<std::size_t, WheelVerdict> verdicts;
  const auto best = first_that_runs(spellings.size(), [&](std::size_t at) {
    progress(fmt::format("fetching {} {} (release {} of {})", package, spellings[at], at + 1,
                         spellings.size()));
    const TempDir folder(scratch);
    const fs::path wheel = index.download(spellings[at], folder / "wheel");
    verdicts[at] = judge_wheel(package, spellings[at], wheel);
    progress("  " + verdicts[at].reason);
    return verdicts[at].probe;
  });

  ReleaseAnswer answer{.package = package, .offer = best ? verdicts[*best].offer : std::nullopt};
  answer.driver_problem = find_release({}, query, hardware, folders).driver_problem;
  for (std::size_t at = 0; at < best.value_or(spellings.size()); ++at) {
    const auto scanned = std::prev(verdicts.upper_bound(at));
    if (scanned->first == at) {
      answer.newer.push_back({spellings[at], scanned->second.reason});
    } else {
      answer.newer.push_back({spellings[at],
                              "not scanned; taken to be like " + spellings[scanned->first],
                              ReadyMade::Source::Inferred});
    }
  }
  return answer;
}

}  // namespace oldgpu
