#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "plan/json.hpp"
#include "store/cache.hpp"

namespace oldgpu {
namespace {

int show_cache(const Globals& globals) {
  const Cache cache(Cache::default_home());
  Json sizes = Json::object();
  std::vector<Strings> rows;
  for (const Cache::Area& area : cache.areas()) {
    const std::uint64_t size = tree_size(area.folder);
    sizes[area.folder.filename()] = size;
    rows.push_back({area.folder.filename(), human_size(size), area.about});
  }
  if (globals.json) {
    fmt::print("{}", dump({{"schema", 1}, {"path", cache.root()}, {"bytes", sizes}}));
  } else {
    fmt::print("{}\n{}", cache.root().string(), table(rows, "  "));
  }
  return Yes;
}

struct CleanCommand {
  bool all = false;

  void declare(const Flags& flags) { flags.toggle("--all", all, "Remove those too"); }

  int run(const Globals& globals) const;
};

int CleanCommand::run(const Globals& globals) const {
  const std::uint64_t freed = Cache(Cache::default_home()).clean(all);
  fmt::print("{}", globals.json ? dump({{"schema", 1}, {"freed_bytes", freed}})
                                : fmt::format("Freed {}\n", human_size(freed)));
  return Yes;
}

}  // namespace

void add_cache(Parser& parser) {
  parser.add({"cache", "Show what the cache holds", "cache clean"}, show_cache);
  parser.add<CleanCommand>({"cache clean",
                            "Remove build folders, and keep downloads, toolchains and results",
                            "cache clean --all"});
}

}  // namespace oldgpu
