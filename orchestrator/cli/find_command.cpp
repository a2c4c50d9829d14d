#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/target_flags.hpp"
#include "find/json.hpp"
#include "find/live.hpp"
#include "find/question.hpp"
#include "find/requirement.hpp"
#include "host/python_env.hpp"
#include "store/cache.hpp"

namespace oldgpu {
namespace {

constexpr System own_system =
    fs::path::preferred_separator == '/' ? System::Linux : System::Windows;

void print_offer(const ReleaseOffer& offer, const std::string& where) {
  const Strings sources{"its files were scanned",
                        "the releases before and after it were scanned, and agree",
                        "read in upstream's docs, not scanned"};
  const ReadyMade& release = offer.release;
  fmt::print("{} {} runs on {}{}\n\n  {}\n\n", release.distribution, release.label(), where,
             offer.warning.empty() ? "" : ", in part", offer.command);
  if (!offer.warning.empty()) fmt::print("but: {}\n", offer.warning);
  Strings needs;
  if (offer.driver) needs.push_back(fmt::format("driver {} or newer", *offer.driver));
  if (release.cuda) needs.push_back(fmt::format("CUDA {}", *release.cuda));
  if (offer.cudnn) needs.push_back(fmt::format("cuDNN {}", *offer.cudnn));
  if (release.python.describe() != "any") needs.push_back("Python " + release.python.describe());
  if (release.glibc) needs.push_back(fmt::format("glibc {} or newer", *release.glibc));
  fmt::print("needs: {}\n", join(needs, ", "));
  for (const auto& note : offer.notes) fmt::print("note: {}\n", note);
  fmt::print("evidence: {}; nothing was run\n",
             sources.at(static_cast<std::size_t>(release.source)));
}

/// One line for each run of releases that fail alike.
void print_passed_over(const std::string& heading, const std::vector<PassedOver>& releases) {
  std::vector<Strings> rows;
  for (auto first = releases.begin(); first != releases.end();) {
    const auto end = std::find_if(first, releases.end(), [&](const PassedOver& next) {
      return next.reason != first->reason;
    });
    rows.push_back({(end - first > 1 ? std::prev(end)->version + " to " : "") + first->version,
                    first->reason});
    first = end;
  }
  if (!rows.empty()) fmt::print("\n{}:\n{}", heading, table(rows, "  "));
}

struct FindCommand {
  std::string package;
  TargetFlags where;
  std::string os;
  std::string glibc;
  bool offline = false;

  void declare(const Flags& flags) {
    flags.word("package", package, "As pip knows it, with a pin if you have one: 'NAME>=2,<3'");
    where.declare(flags);
    flags.choice("--os", os, system_names(), "The system with the GPU (default: this one)");
    flags.text("--glibc", glibc, "VERSION", "Its C library, on Linux");
    flags.toggle("--offline", offline, "Scan nothing: answer only from the tables");
  }

  ReleaseQuery query(const Context& context) const;
  ReleaseAnswer scan(const std::string& name, const ReleaseQuery& query,
                     const Context& context) const;
  int run(const Globals& globals) const;
};

ReleaseQuery FindCommand::query(const Context& context) const {
  System system = own_system;
  if (!os.empty()) system = os == "linux" ? System::Linux : System::Windows;
  Request request = where.read(context);
  where.limit_driver(request, system, context);
  ReleaseQuery query = query_for(request, system);
  query.glibc = version_flag(glibc, "--glibc");
  const bool is_this_machine = where.sm.empty() && where.gpus.empty() && system == own_system;
  if (is_this_machine && !query.glibc) query.glibc = glibc_version();
  if (is_this_machine && !query.python)
    query.python = PythonEnv::active().value_or(PythonEnv()).version;
  return query;
}

ReleaseAnswer FindCommand::scan(const std::string& name, const ReleaseQuery& query,
                                const Context& context) const {
  if (offline) {
    throw Error(Fault::Input, "there is no table of the releases of {}, and --offline is set", name)
        .with_hint("without --offline, its wheels are fetched through pip and scanned");
  }
  spdlog::info("There is no table for {}, so its wheels are fetched and scanned.", name);
  const Cache cache(Cache::default_home());
  const auto held = cache.use();
  return scan_releases(name, query, context.catalog(), context.folders(), cache.scratch(),
                       [](const std::string& line) { spdlog::info("{}", line); });
}

int FindCommand::run(const Globals& globals) const {
  const auto wanted = parse_requirement(package);
  if (!wanted) {
    throw Error(Fault::Input, "'{}' is not a package", package)
        .with_hint("write it like NAME, NAME==2.8 or 'NAME>=2.1,<3'");
  }
  const Context context = globals.context(Catalog::load_hardware);
  ReleaseQuery asked = query(context);
  asked.versions = wanted->versions;
  const auto cuda = pinned_cuda(*wanted);
  if (cuda && !asked.cuda.contains(*cuda))
    throw Error(Fault::Input, "{} is for CUDA {}, and --cuda names another", wanted->text, *cuda);
  if (cuda) asked.cuda = Range(cuda->str());
  const auto known = table_for(wanted->package, context.folders());
  const ReleaseAnswer answer =
      known ? find_release(*known, asked, context.catalog(), context.folders())
            : scan(wanted->package, asked, context);
  if (globals.json) {
    fmt::print("{}", dump(to_json(answer)));
    return answer.runs() ? Yes : No;
  }

  const bool is_unknown = known && std::ranges::all_of(answer.newer, [](const PassedOver& release) {
                            return release.source == ReadyMade::Source::Unknown;
                          });
  std::string place = arch_names(asked.gpus);
  if (!answer.driver_problem.empty()) {
    fmt::print("Nothing runs as it is: {}.\n", answer.driver_problem);
    place += " with its last driver";
  } else if (asked.driver) {
    place += " with driver " + asked.driver->str();
  }
  place += asked.system == System::Linux ? ", on Linux" : ", on Windows";
  if (asked.python) place += " with Python " + asked.python->str();
  if (answer.offer) {
    print_offer(*answer.offer, place);
  } else if (is_unknown) {
    fmt::print("The table cannot say whether {} runs on {}\n", wanted->text, place);
  } else {
    fmt::print("No {}release of {} runs on {}\n", known ? "known " : "", wanted->text, place);
  }
  print_passed_over(answer.offer ? "Newer releases" : "Releases", answer.newer);
  if (known && !known->checked.empty())
    fmt::print("\nThe table has the releases up to {}.\n", known->checked);
  if (!answer.offer && cuda) {
    fmt::print("next: ask without the +cu part, since a build for another CUDA may run\n");
  } else if (!answer.offer) {
    fmt::print("next: {}\n",
               is_unknown
                   ? "ask without the pin, or download that wheel and run `oldgpu verify` on it"
                   : "`oldgpu doctor` says whether a wheel can be retargeted; `oldgpu list` shows "
                     "what can be built with --sm " +
                         arch_list(asked.gpus));
  }
  return answer.runs() ? Yes : No;
}

}  // namespace

void add_find(Parser& parser) {
  parser.add<FindCommand>({"find", "Name the newest ready-made release that runs on a GPU",
                           "find PACKAGE --gpu 'Tesla K80'"});
}

}  // namespace oldgpu
