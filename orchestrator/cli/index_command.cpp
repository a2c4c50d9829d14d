#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/target_flags.hpp"
#include "index/site.hpp"
#include "plan/json.hpp"

namespace oldgpu {
namespace {

Json index_json(const Index& index, const Address& address, const fs::path& page) {
  const auto listing_json = [](const Listing& listing) {
    return Json{{"path", listing.file->path},
                {"sha256", listing.file->sha256},
                {"proved", listing.proved},
                {"limits", listing.limits}};
  };
  const auto gpu_json = [&](const GpuIndex& one) {
    const auto install_json = [&](const Install& install) {
      return Json{{"os", lower(install.system)},
                  {"python", install.pythons},
                  {"command", install_line(one, install, address)}};
    };
    return Json{{"sm", one.gpu.digits()},
                {"url", address.url + one.path()},
                {"installs", collect(one.installs, install_json)},
                {"files", collect(one.listings, listing_json)}};
  };
  return {{"schema", 1},
          {"page", page.string()},
          {"gpus", collect(index.gpus, gpu_json)},
          {"left_out", collect(index.left_out, [](const LeftOut& one) {
             return Json{{"path", one.path}, {"reason", one.reason}};
           })}};
}

Strings describe_left_out(const Index& index) {
  return collect(index.left_out, [](const LeftOut& one) { return one.path + ": " + one.reason; });
}

void print_index(const Index& index, const Address& address, const fs::path& page) {
  for (const GpuIndex& one : index.gpus) {
    for (const Install& install : one.installs) {
      fmt::print("{} on {}:\n  {}\n", one.gpu, install.audience(),
                 install_line(one, install, address));
    }
    Strings tarballs;
    for (const Listing& listing : one.listings) {
      const ResultFile& file = *listing.file;
      if (!file.wheel) tarballs.push_back(file.path);
      if (file.manifest && file.manifest->is_partial)
        spdlog::warn("{} has idle kernels, which the page names", file.path);
    }
    if (!tarballs.empty()) fmt::print("{}, to unpack:\n  {}\n", one.gpu, join(tarballs, "\n  "));
  }
  if (!index.left_out.empty())
    fmt::print("Left out:\n  {}\n", join(describe_left_out(index), "\n  "));
  fmt::print("Wrote {}, which shows the same and what was proved.\n", page.string());
}

struct IndexCommand {
  std::string folder;
  std::string url;
  TargetFlags more;

  void declare(const Flags& flags) {
    flags.word("folder", folder, "Where the wheels are, such as out");
    flags.text("--url", url, "URL", "Where others will find the folder (default: its path here)");
    flags.list("--sm", more.sm, "LIST", "More GPUs than those that the wheels are named for");
    flags.list("--gpu", more.gpus, "NAME", "The same, by name");
  }

  int run(const Globals& globals) const;
};

int IndexCommand::run(const Globals& globals) const {
  const Context context = globals.context(Catalog::load_hardware);
  const Archs gpus = more.named(context).targets;
  const PageSettings settings{url.empty() ? Address::of_folder(folder) : Address::parse(url),
                              !url.empty(), load_cards(context.folders()),
                              read_file(built_in_catalog() / "toolchains/index.html")};
  const ResultFolder results = read_results(folder);
  const Index index = make_index(results, gpus, context.catalog());
  // An earlier index must not go on offering what is gone, so that one is emptied.
  if (index.gpus.empty() && !fs::exists(fs::path(folder) / "simple")) {
    throw Error(Fault::Proof, "{} holds nothing to offer a GPU", folder)
        .with_notes(describe_left_out(index))
        .with_hint(
            "give the --out folder of `oldgpu build` or `oldgpu retarget`, or name a GPU "
            "with --sm for other wheels");
  }
  const fs::path page = write_site(folder, index, settings);
  if (globals.json) {
    fmt::print("{}", dump(index_json(index, settings.address, page)));
  } else {
    print_index(index, settings.address, page);
  }
  const auto is_served = [&](Arch gpu) { return find_by(index.gpus, &GpuIndex::gpu, gpu); };
  for (const Arch gpu : gpus) {
    if (is_served(gpu) == nullptr) spdlog::warn("nothing in the folder is for {}", gpu);
  }
  const bool is_whole = !index.gpus.empty() && std::ranges::all_of(gpus, is_served) &&
                        std::ranges::none_of(index.left_out, &LeftOut::is_ours);
  return is_whole ? Yes : No;
}

}  // namespace

void add_index(Parser& parser) {
  parser.add<IndexCommand>({"index", "Write a pip index over a folder of results, one for each GPU",
                            "index out --url https://lab.example/wheels"});
}

}  // namespace oldgpu
